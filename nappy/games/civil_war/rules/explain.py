"""Battles in words that a pupil can follow. The panel, the players' screen and the print share them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from nappy.area_game.listings import listing
from nappy.engine.summary import Band, Block, Heading, Row, Text
from nappy.engine.words import counted, listed, numbered, signed
from nappy.games.civil_war.rules.battles import Battle, battles, is_blocked, odds
from nappy.games.civil_war.rules.position import CivilWarPosition
from nappy.games.civil_war.rules.state import (
    ADJECTIVE,
    ATTACK,
    CORPS,
    DEFENCE_BONUS,
    DEFEND,
    ENEMY,
    SIDES,
    CivilWarPiece,
    Result,
    Throw,
)

_MOST_WAYS_SHOWN = 6**4


def named(pieces: Iterable[CivilWarPiece]) -> str:
    return numbered(piece.name for piece in pieces)


def tally(pieces: Sequence[CivilWarPiece]) -> str:
    kinds = [piece.kind for piece in pieces]
    return listed([counted(kinds.count(kind), kind) for kind in dict.fromkeys(kinds)])


def in_view(war: CivilWarPosition, picked: str) -> Battle | Result | None:
    """The one that is picked; or else the one being chosen for, the last fought, or the first."""
    waiting = battles(war)
    known: dict[str, Battle | Result] = {**waiting, **war.results}
    areas = (picked, *reversed(war.state.choices), *reversed(war.results), *waiting)
    return next((known[area] for area in areas if area in known), None)


def told(war: CivilWarPosition, battle: Battle | Result) -> list[Block]:
    blocks = _before(war, battle) if isinstance(battle, Battle) else _after(war, battle)
    towns = dict.fromkeys(piece.storming for piece in war.in_area(battle.area) if is_blocked(war, piece))
    blocked = (Text(f"There is no assault on {town} while both armies are here.") for town in towns)
    return [Heading(f"Battle of {battle.area}"), *blocks, *blocked]


def _before(war: CivilWarPosition, battle: Battle) -> Iterator[Block]:
    stances = battle.stances(war)
    shown = len(stances) == len(SIDES)
    for side in SIDES:
        chosen = f" It {stances[side]}s." if shown or side == battle.garrison else ""
        yield Text(f"{side}: {_strength(war, battle.forces[side])}.{chosen}")
    rows: list[Row | Band] = []
    for way in [stances] if shown else battle.ways_to_fight():
        chances = odds(war, battle, way)
        counts = (chances.wins[SIDES[0]], chances.draws, chances.wins[SIDES[1]])
        rows += [Band(_who_attacks(way)), Row(tuple(chance(count, chances.ways) for count in counts))]
    yield listing(rows, figures=("Union wins", "Draw", "Confederacy wins"))
    if not shown:
        on_land = any(piece.kind == CORPS for pieces in battle.forces.values() for piece in pieces)
        bonus = f"A defending corps adds {DEFENCE_BONUS} to its die." if on_land else "Beaten fleets sink."
        yield Text(f"{bonus} If both defend, there is no battle.", quiet=True)


def _strength(war: CivilWarPosition, pieces: Sequence[CivilWarPiece]) -> str:
    weak, bonus = sum(piece.half_strength for piece in pieces), war.technology(pieces[0])
    notes = (
        (weak, f"{'all' if weak == len(pieces) > 1 else weak} at half strength"),
        (not all(map(war.in_supply, pieces)), "cut off"),
        (bonus, f"{signed(bonus)} a die for technology"),
    )
    return ", ".join((tally(pieces), *(words for applies, words in notes if applies)))


def _who_attacks(stances: Mapping[str, str]) -> str:
    attackers = [side for side in SIDES if stances[side] == ATTACK]
    return "Both attack" if len(attackers) > 1 else f"{attackers[0]} attacks, {ENEMY[attackers[0]]} defends"


def chance(count: int, ways: int) -> str:
    """Never 0% or 100% for what is only nearly so."""
    share = round(100 * count / ways, 1)
    percent = "<0.1%" if count and not share else ">99.9%" if share == 100 and count < ways else f"{share:g}%"
    return f"{percent}\n{count}/{ways}" if ways <= _MOST_WAYS_SHOWN and 0 < count < ways else percent


def _after(war: CivilWarPosition, result: Result) -> Iterator[Block]:
    if not result.throws:
        yield Text("Both sides defended, so there was no battle.")
        return
    rows: list[Row | Band] = []
    for side in SIDES:
        rows.append(Row((f"{side} {result.stances[side]}s", str(result.total(side))), side == result.winner))
        rows.append(Row((_sums(result.throws[side]), "")))
    yield listing(rows, "", figures=[""])
    yield Text(" ".join(_outcome(war, result)))
    caused = [c for c in war.state.morale if (c.turn, c.battle) == (result.turn, result.area)]
    for side in SIDES:
        if changes := [change for change in caused if change.side == side]:
            reasons = (f"{c.reason} ({signed(c.points)})" if changes[1:] else c.reason for c in changes)
            yield Text(f"{side} morale {signed(sum(c.points for c in changes))}. {'. '.join(reasons)}.")


def _sums(throws: Sequence[Throw]) -> str:
    """Each step from the dice to the total, in the order that the rules take them."""
    scores = [throw.face for throw in throws]
    steps = [f"Rolled {_added(scores)}"]
    halved = [throw.face for throw in throws if throw.half_strength]
    if 0 < len(halved) < len(throws):
        full = [throw.face for throw in throws if not throw.half_strength]
        steps = [f"Full strength rolled {_added(full)}", f"Half strength rolled {_added(halved)}"]
        throws = sorted(throws, key=lambda throw: throw.half_strength)
    if any(throw.half_strength for throw in throws):
        scores = [Throw("", throw.face, throw.half_strength).score for throw in throws]
        steps.append(f"Half strength makes it {_added(scores)}")
    if any(throw.cut_off for throw in throws):
        scores = [Throw("", throw.face, throw.half_strength, throw.cut_off).score for throw in throws]
        steps.append(f"Cut off, 1 less each: {_added(scores)}")
    total = sum(scores)
    if dug_in := sum(throw.dug_in for throw in throws):
        bonus = DEFENCE_BONUS * dug_in
        steps.append(f"Dug in, +{DEFENCE_BONUS} a corps: {_added([total, bonus])}")
        total += bonus
    if technology := sum(throw.score for throw in throws) - total:
        steps.append(f"Technology: {signed(technology)}")
    return "\n".join(steps)


def _added(scores: Sequence[int]) -> str:
    return " + ".join(map(str, scores)) + (f" = {sum(scores)}" if len(scores) > 1 else "")


def _outcome(war: CivilWarPosition, result: Result) -> Iterator[str]:
    high, low = sorted(map(result.total, SIDES), reverse=True)
    winner, area = result.winner, result.area
    yield f"The {winner} wins, {high} to {low}." if winner else f"It is a draw at {high} each."
    for names, fate in (
        (result.sunk, "Sunk"),
        (result.destroyed, "Destroyed"),
        (() if result.trapped and winner else result.halved, "At half strength until winter"),
    ):
        if names:
            yield f"{fate}: {numbered(names)}."
    if result.trapped:
        yield f"The {ADJECTIVE[result.retreats]} army has nowhere to retreat, and is destroyed."
    elif result.retreats:
        yield f"The {result.retreats} must retreat{'' if winner else ', as the invader'}."
    elif winner and result.halved:
        stays = "stays outside" if area in war.country.towns else "may stay"
        yield f"The {ENEMY[winner]} {stays}." if result.stances[winner] == DEFEND else "Nobody retreats."
    if result.taken:
        yield f"The {winner} takes {area}."
    elif result.entered:
        yield f"The {winner} enters {area}."
