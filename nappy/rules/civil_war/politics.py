"""Written proposals and alliances. The umpire chooses every consequence; the presets only suggest some."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from nappy.errors import NappyError
from nappy.game.order import Order, within
from nappy.game.words import choose, counted, listed, signed
from nappy.rules.civil_war.draft import WarDraft
from nappy.rules.civil_war.state import CONFEDERACY, CORPS, ENEMY, FLEET, SUBMARINE, UNION, Proposal
from nappy.rules.civil_war.umpire import declare

ALLIES = {"britain": "Britain", "france": "France", "cherokee": "The Cherokee Nation"}
LIMITS = {
    "morale": (-20, 20),
    "corps": (-20, 20),
    "fleets": (0, 20),
    "submarines": (0, 20),
    "land_dice": (-3, 3),
    "sea_dice": (-3, 3),
}


@dataclass(frozen=True)
class Preset:
    title: str
    advice: str
    suggests: Mapping[str, int] = field(default_factory=dict)


MOVES = {
    "free-the-slaves": Preset(
        "Free the slaves", "May add a corps, or cost one or more states.", {"corps": 1}
    ),
    "black-soldiers": Preset("Enlist Black soldiers", "May add a corps, or cost one or more.", {"corps": 1}),
    "railroad": Preset(
        "Build a railroad",
        "May add a state, and so a corps. For a state on the map, name it instead of the corps.",
        {"corps": 1},
    ),
    "britain": Preset(
        "Alliance with Britain",
        "May add 10 fleets and 2 corps. If it joins the South: South +5 morale, North −5.",
        {"fleets": 10, "corps": 2},
    ),
    "france": Preset(
        "Alliance with France",
        "May add 3 fleets and 2 corps. Joining gives +2 morale.",
        {"fleets": 3, "corps": 2},
    ),
    "cherokee": Preset(
        "Alliance with the Cherokee",
        "May add a corps. Joining gives +2 morale, and opens their land.",
        {"corps": 1},
    ),
    "settlement": Preset("Negotiate a settlement", "May win the game, or lose it."),
    "technology": Preset(
        "New technology",
        "It must have been used in the war. Both sides already have whatever one soldier carries. "
        "A bonus on the dice lasts for the rest of the war.",
    ),
    "other": Preset("Another move", "Ships, or any political or domestic decision."),
}


class Propose(Order, frozen=True, kw_only=True):
    side: str
    move: str = "other"
    text: str = ""
    granted: bool = True
    morale: int = 0
    corps: int = 0
    fleets: int = 0
    submarines: int = 0
    land_dice: int = 0
    """Added to each die of the side's corps for the rest of the war."""
    sea_dice: int = 0
    gains: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()
    winner: str | None = None

    def carry_out(self, draft: WarDraft) -> None:
        war = draft.position
        side, move = war.side_called(self.side), choose(self.move, MOVES, "political move")
        draft.only_in_winter("Political moves and new technology are proposed")
        for name, (least, most) in LIMITS.items():
            within(name, getattr(self, name), least, most)
        gains, loses = _states(draft, self.gains, side), _states(draft, self.loses, ENEMY[side])
        proposal = Proposal(
            turn=war.state.turn,
            side=side,
            move=move,
            text=" ".join(self.text.split()),
            granted=self.granted,
            consequences=tuple(self._in_words(gains, loses)),
            land_dice=self.land_dice,
            sea_dice=self.sea_dice,
        )
        draft.change(proposals=(*war.state.proposals, proposal))
        draft.note("proposed", side=side, what=subject(proposal), ruling=ruling(proposal))
        ally = move if self.granted and move in ALLIES else "none"
        if ally in ALLIES:
            _join(draft, ally, side)
        draft.shift_morale(side, self.morale, MOVES[move].title if move != "other" else subject(proposal))
        draft.raise_forces(side, CORPS, self.corps, ally if self.corps > 0 else "none")
        draft.raise_forces(side, FLEET, self.fleets, ally)
        draft.raise_forces(side, SUBMARINE, self.submarines, ally)
        for states, taker in ((gains, side), (loses, ENEMY[side])):
            for state in states:
                draft.capture(state, taker)
        if self.winner is not None:
            declare(draft, self.winner)

    def _in_words(self, gains: list[str], loses: list[str]) -> Iterator[str]:
        phrases = (
            (self.morale, f"{signed(self.morale)} morale"),
            (self.corps, f"{signed(self.corps)} corps"),
            (self.fleets, f"+{counted(self.fleets, FLEET)}"),
            (self.submarines, f"+{counted(self.submarines, SUBMARINE)}"),
            (self.land_dice, f"{signed(self.land_dice)} on each corps' die"),
            (self.sea_dice, f"{signed(self.sea_dice)} on each fleet's die"),
            (gains, f"gains {listed(gains)}"),
            (loses, f"loses {listed(loses)}"),
            (self.winner is not None, "the war ends"),
        )
        return (words for given, words in phrases if given)


def subject(proposal: Proposal) -> str:
    title = MOVES.get(proposal.move, MOVES["other"]).title
    return (
        f"{title}: {proposal.text}" if proposal.text and proposal.move != "other" else proposal.text or title
    )


def ruling(proposal: Proposal) -> str:
    return "; ".join(("Granted" if proposal.granted else "Refused", *proposal.consequences))


def _states(draft: WarDraft, names: Iterable[str], taker: str) -> list[str]:
    areas = list(dict.fromkeys(map(draft.area, names)))
    for area in areas:
        if area not in draft.position.country.states:
            raise NappyError(f"{area} is not a state")
        if draft.position.owner(area) == taker:
            raise NappyError(f"the {taker} already holds {area}")
    return areas


def _join(draft: WarDraft, ally: str, side: str) -> None:
    allies = draft.position.state.allies
    if ally in allies:
        raise NappyError(f"{ALLIES[ally]} is already an ally of the {allies[ally]}")
    draft.change(allies=allies | {ally: side})
    draft.note("allied", ally=ALLIES[ally], side=side)
    if ally != "britain":
        draft.shift_morale(side, 2, f"{ALLIES[ally]} joined")
    elif side == CONFEDERACY:
        for each, points in ((CONFEDERACY, 5), (UNION, -5)):
            draft.shift_morale(each, points, "Britain joined the South")
    for area in draft.position.country.neutral if ally == "cherokee" else ():
        draft.set_control(area, side)


class EndAlliance(Order, frozen=True, kw_only=True):
    """The ally takes its forces home. Any corps aboard its fleets wait to be placed again."""

    ally: str

    def carry_out(self, draft: WarDraft) -> None:
        war, ally = draft.position, choose(self.ally, ALLIES, "possible ally")
        if (side := war.state.allies.get(ally)) is None:
            raise NappyError(f"{ALLIES[ally]} is nobody's ally")
        draft.change(allies={name: friend for name, friend in war.state.allies.items() if name != ally})
        draft.note("unallied", ally=ALLIES[ally], side=side)
        draft.shift_morale(side, -3, f"{ALLIES[ally]} left the war")
        lent = [piece for piece in war.pieces.values() if piece.ally == ally]
        for corps in (corps for piece in lent for corps in war.cargo(piece)):
            draft.put(corps)
        draft.remove(lent)
        for area in war.country.neutral if ally == "cherokee" else ():
            if war.owner(area) == side:
                draft.set_control(area, "")
