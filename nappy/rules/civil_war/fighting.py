"""Choosing to attack or defend, the dice, and what comes of them."""

from collections.abc import Mapping, Sequence

from msgspec import field
from msgspec.structs import replace

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.words import choose, counted
from nappy.rules.civil_war import marching
from nappy.rules.civil_war.battles import Battle, battles, is_blocked, odds, stormers, throw_of
from nappy.rules.civil_war.draft import WarDraft
from nappy.rules.civil_war.state import (
    ATTACK,
    CONFEDERACY,
    CORPS,
    DEFEND,
    ENEMY,
    SIDES,
    UNION,
    Force,
    Result,
    Throw,
)


class Choose(Order, frozen=True, kw_only=True):
    area: str
    side: str
    stance: str

    def carry_out(self, draft: WarDraft) -> None:
        battle, side = _battle_in(draft, self.area), draft.position.side_called(self.side)
        stances = _choose(draft, battle, side, self.stance)
        draft.note("chosen", side=side, area=battle.area)
        if len(stances) == 2 and ATTACK not in stances.values():
            _stand_off(draft, battle)


class Fight(Order, frozen=True, kw_only=True):
    """It may give the `stances` too. Nappy rolls any `dice` that are left out, or null.

    A side's dice are given by piece (its name or its id), or as a list in the order of its pieces.
    """

    area: str
    stances: dict[str, str] = field(default_factory=dict)
    dice: dict[str, tuple[int | None, ...] | dict[str, int | None]] = field(default_factory=dict)

    def carry_out(self, draft: WarDraft) -> None:
        battle, called = _battle_in(draft, self.area), draft.position.side_called
        for side, stance in self.stances.items():
            _choose(draft, battle, called(side), stance)
        stances = battle.stances(draft.position)
        for side in SIDES:
            if side not in stances:
                raise NappyError(f"the {side} has yet to choose whether to attack or defend in {battle.area}")
        if ATTACK not in stances.values():
            _stand_off(draft, battle)
            return
        typed = {called(side): faces for side, faces in self.dice.items()}
        throws = {side: _throw(draft, battle.forces[side], stances[side], typed.get(side)) for side in SIDES}
        result = Result(turn=draft.position.state.turn, area=battle.area, stances=stances, throws=throws)
        draft.battle = battle.area
        result = _decide(draft, battle, result)
        trapped = bool(result.retreats) and not draft.position.refuges(battle.area, result.retreats)
        _close(draft, replace(result, trapped=trapped))
        settle_retreats(draft)
        draft.battle = ""
        draft.take_undefended_states()


def _battle_in(draft: WarDraft, words: str) -> Battle:
    war, area = draft.position, draft.area(words)
    unfought = battles(war)
    if (battle := unfought.get(area) or battles(war, even_blocked=True).get(area)) is None:
        raise NappyError(f"there is no battle to fight in {area}")
    if war.state.phase != "battles":
        draft.forbid("Battles are fought in spring, summer and fall, once both sides have moved.")
    if waiting := war.retreating():
        draft.forbid(f"The beaten army in {waiting[0].area} must retreat first.")
    for piece in battle.forces[ENEMY[battle.garrison]] if battle.garrison else ():
        if piece.area in unfought:
            draft.forbid(f"The battle of {piece.area}, outside {area}, comes first.")
        elif is_blocked(war, piece):
            draft.forbid(f"The enemy army in {piece.area} blocks the assault on {area}.")
    return battle


def _choose(draft: WarDraft, battle: Battle, side: str, words: str) -> dict[str, str]:
    stance, before = choose(words, (ATTACK, DEFEND), "choice"), battle.stances(draft.position)
    if side == battle.garrison and stance != DEFEND:
        raise NappyError(f"the garrison of {battle.area} can only defend")
    if len(before) == 2 and before[side] != stance:
        draft.forbid("Both choices have been shown, so neither may change.")
    stances = before | {side: stance}
    draft.change(choices=draft.position.state.choices | {battle.area: stances})
    return stances


def _stand_off(draft: WarDraft, battle: Battle) -> None:
    draft.note("no-battle", area=battle.area)
    _close(
        draft, Result(turn=draft.position.state.turn, area=battle.area, stances=dict.fromkeys(SIDES, DEFEND))
    )


def _close(draft: WarDraft, result: Result) -> None:
    state = draft.position.state
    choices = {area: chosen for area, chosen in state.choices.items() if area != result.area}
    draft.change(results=(*state.results, result), choices=choices)
    draft.update_all([piece for piece in state.pieces if piece.storming == result.area], storming="")
    war = draft.position
    for (town, _), outside in stormers(war, even_blocked=True).items():
        blocked = [piece for piece in outside if piece.area == result.area and is_blocked(war, piece)]
        if blocked and not result.retreats:
            draft.note_on(blocked, "blocked", area=result.area, town=town)


def _throw(
    draft: WarDraft,
    pieces: Sequence[Force],
    stance: str,
    typed: Sequence[int | None] | Mapping[str, int | None] | None,
) -> tuple[Throw, ...]:
    war = draft.position
    if isinstance(typed, Mapping):
        by_id: dict[int, int | None] = {}
        for name, face in typed.items():
            if (piece := war.piece(int(name) if name.isdecimal() and len(name) < 20 else name)) not in pieces:
                raise NappyError(f"{piece.name} throws no die for the {pieces[0].side} here")
            if piece.id in by_id:
                raise NappyError(f"{piece.name} is given two dice")
            by_id[piece.id] = face
        typed = [by_id.get(piece.id) for piece in pieces]
    if typed is not None and len(typed) != len(pieces):
        wanted = "1 die" if len(pieces) == 1 else f"{len(pieces)} dice"
        raise NappyError(f"the {pieces[0].side} throws {wanted} here, not {len(typed)}")
    faces = [draft.roll(6, face) for face in typed or [None] * len(pieces)]
    return tuple(throw_of(war, piece, stance, face) for piece, face in zip(pieces, faces, strict=True))


def _decide(draft: WarDraft, battle: Battle, result: Result) -> Result:
    for side in SIDES:
        faces = tuple(throw.face for throw in result.throws[side])
        stance, total = result.stances[side], result.total(side)
        draft.note("threw", dice=faces, side=side, stance=stance, area=battle.area, total=total)
        draft.note("dice", each=[_die_told(throw) for throw in result.throws[side]])
    if result.total(UNION) == result.total(CONFEDERACY):
        return _draw(draft, battle, result)
    winner = max(SIDES, key=result.total)
    chances = odds(draft.position, battle, result.stances).wins
    return _victory(
        draft, battle, replace(result, winner=winner, upset=chances[winner] < chances[ENEMY[winner]])
    )


def _die_told(throw: Throw) -> str:
    weak = " at half strength" * throw.half_strength
    score = f" (scores {throw.score})" * (throw.score != throw.face)
    return f"{throw.name} rolled {throw.face}{weak}{score}"


def _draw(draft: WarDraft, battle: Battle, result: Result) -> Result:
    war, area = draft.position, battle.area
    draft.note("drawn", area=area)
    halved = _halve(draft, [piece for side in SIDES for piece in battle.forces[side]])
    _cheer_garrison(draft, battle)
    invader = ENEMY.get(war.owner(area), "") if area in war.country.fields else ""
    draft.update_all(battle.forces.get(invader, ()), retreating=True, storming="")
    return replace(result, halved=halved, retreats=invader)


def _victory(draft: WarDraft, battle: Battle, result: Result) -> Result:
    war, area, winner, loser = draft.position, battle.area, result.winner, ENEMY[result.winner]
    draft.note("won", side=winner, area=area)
    draft.shift_morale(loser, -1, f"Lost the battle of {area}")
    if winner == CONFEDERACY and war.atlas[area].owner == UNION:
        for side, points in ((CONFEDERACY, 3), (UNION, -5)):
            draft.shift_morale(side, points, "The South won a battle in the North")
    corps = [piece for piece in battle.forces[loser] if piece.kind == CORPS]
    ships = [piece for piece in battle.forces[loser] if piece.kind != CORPS]
    survivors = [piece for piece in corps if not piece.half_strength]
    destroyed = [piece for piece in corps if piece.half_strength] + _sink(draft, ships)
    draft.destroy(destroyed)
    halved, driven_out = _halve(draft, survivors), bool(survivors) and result.stances[loser] == DEFEND
    if driven_out:
        draft.update_all(survivors, retreating=True, storming="")
    if battle.garrison == loser:
        draft.note_on(battle.forces[winner], "entered", town=area)
        draft.enter(battle.forces[winner], area)
    elif battle.garrison:
        _cheer_garrison(draft, battle)
    elif area in war.country.fields:
        draft.capture(area, winner)
    return replace(
        result,
        halved=halved,
        destroyed=tuple(piece.name for piece in destroyed),
        sunk=tuple(piece.name for piece in ships),
        retreats=loser if driven_out else "",
        entered=battle.garrison == loser,
        taken=draft.position.owner(area) != war.owner(area),
    )


def _halve(draft: WarDraft, pieces: Sequence[Force]) -> tuple[str, ...]:
    if corps := [piece for piece in pieces if piece.kind == CORPS]:
        draft.note_on(draft.update_all(corps, half_strength=True), "halved")
    return tuple(piece.name for piece in corps)


def _sink(draft: WarDraft, ships: Sequence[Force]) -> list[Force]:
    """Gives the corps that were aboard."""
    aboard = [corps for ship in ships for corps in draft.position.cargo(ship)]
    if ships:
        draft.note_on(ships, "sunk")
        draft.remove(ships)
        draft.shift_morale(ships[0].side, -len(ships), f"Lost {counted(len(ships), 'fleet')}")
        draft.shift_morale(ships[0].side, -len(aboard), f"Sunk with {len(aboard)} corps aboard")
    return aboard


def _cheer_garrison(draft: WarDraft, battle: Battle) -> None:
    if battle.garrison and draft.position.country.capitals.get(battle.area) == battle.garrison:
        draft.shift_morale(battle.garrison, 2, f"Defended its capital, {battle.area}")


def settle_retreats(draft: WarDraft) -> None:
    """An army with one way out takes it, and one with none is destroyed. Any other waits to be told."""
    while army := draft.position.retreating():
        match draft.position.refuges(army[0].area, army[0].side):
            case []:
                draft.note_on(army, "trapped")
                draft.destroy(army)
            case [only]:
                marching.retreat(draft, army, only)
            case _:
                return


def enter_empty_towns(draft: WarDraft) -> None:
    """Those that a garrison has left since they were moved against."""
    for (town, side), outside in stormers(draft.position).items():
        if not draft.position.is_held_against(town, side):
            draft.note_on(outside, "entered", town=town)
            draft.enter(outside, town)
