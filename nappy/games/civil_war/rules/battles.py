"""The battles that are waiting to be fought, and their exact odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from nappy.games.civil_war.rules.position import War
from nappy.games.civil_war.rules.state import (
    ATTACK,
    CONFEDERACY,
    CORPS,
    DEFEND,
    ENEMY,
    SIDES,
    UNION,
    Force,
    Throw,
)

FLEETS_IN_A_BATTLE = 3
_FACES = range(1, 7)


@dataclass(frozen=True)
class Battle:
    area: str
    forces: Mapping[str, Sequence[Force]]
    garrison: str = ""
    """The side inside the port or capital. It always defends."""

    def stances(self, war: War) -> dict[str, str]:
        """Those chosen so far."""
        return war.state.choices.get(self.area, {}) | ({self.garrison: DEFEND} if self.garrison else {})

    def ways_to_fight(self) -> list[dict[str, str]]:
        pairs = ((ATTACK, DEFEND), (DEFEND, ATTACK), (ATTACK, ATTACK))
        ways = (dict(zip(SIDES, pair, strict=True)) for pair in pairs)
        return [way for way in ways if way.get(self.garrison) != ATTACK]


@dataclass(frozen=True)
class Odds:
    """Counts of all the ways that the dice can fall."""

    wins: Mapping[str, int]
    draws: int

    @property
    def ways(self) -> int:
        return self.draws + sum(self.wins.values())


def battles(war: War, even_blocked: bool = False) -> dict[str, Battle]:
    """In the field and at sea first, since an army that is driven off there storms nothing."""
    country, found = war.country, []
    for area in country.fields:
        found.append(Battle(area, {side: war.army(area, side) for side in SIDES}))
    for area in country.waters:
        navies = {side: sorted(war.navy(area, side), key=lambda f: len(war.cargo(f))) for side in SIDES}
        found.append(Battle(area, {side: ships[:FLEETS_IN_A_BATTLE] for side, ships in navies.items()}))
    for (town, side), outside in stormers(war, even_blocked).items():
        inside = [*war.army(town, ENEMY[side]), *war.navy(town, ENEMY[side])]
        found.append(Battle(town, {side: outside, ENEMY[side]: inside}, ENEMY[side]))
    return {b.area: b for b in found if all(b.forces.values()) and b.area not in war.results}


def stormers(war: War, even_blocked: bool = False) -> dict[tuple[str, str], list[Force]]:
    """Those that have moved against a port or a capital, by the town and their side."""
    found: dict[tuple[str, str], list[Force]] = {}
    for piece in war.on_map():
        if piece.storming and (even_blocked or not is_blocked(war, piece)):
            found.setdefault((piece.storming, piece.side), []).append(piece)
    return found


def is_blocked(war: War, piece: Force) -> bool:
    """It waits outside a town, and an enemy army in its state keeps it from going in."""
    return bool(piece.storming and piece.kind == CORPS and war.army(piece.area, ENEMY[piece.side]))


def dice_groups(war: War, pieces: Sequence[Force]) -> dict[str, list[Force]]:
    """Those whose dice count alike, so that it cannot matter which die is whose. Full strength is first."""
    groups: dict[str, list[Force]] = {}
    for piece in sorted(pieces, key=lambda piece: (piece.kind != CORPS, piece.half_strength)):
        words = (
            "fleets" if piece.kind != CORPS else "half strength" if piece.half_strength else "full strength"
        )
        groups.setdefault(words + ", cut off" * (not war.in_supply(piece)), []).append(piece)
    return groups


def throw_of(war: War, piece: Force, stance: str, face: int) -> Throw:
    if piece.kind != CORPS:
        return Throw(piece.name, face, technology=war.technology(piece))
    cut_off = not war.in_supply(piece)
    return Throw(piece.name, face, piece.half_strength, cut_off, stance == DEFEND, war.technology(piece))


def odds(war: War, battle: Battle, stances: Mapping[str, str]) -> Odds:
    north, south = (
        _totals(
            tuple(
                tuple(throw_of(war, piece, stances[side], face).score for face in _FACES)
                for piece in battle.forces[side]
            )
        )
        for side in SIDES
    )
    ways = Counter[int]()
    for ours, here in north.items():
        for theirs, there in south.items():
            ways[(ours > theirs) - (ours < theirs)] += here * there
    return Odds({UNION: ways[1], CONFEDERACY: ways[-1]}, ways[0])


@lru_cache(maxsize=64)
def _totals(dice: tuple[tuple[int, ...], ...]) -> Mapping[int, int]:
    """The number of ways to make each total, given the six scores of each die."""
    totals = Counter({0: 1})
    for scores in dice:
        before, totals = totals, Counter()
        for total, ways in before.items():
            for score in scores:
                totals[total + score] += ways
    return totals
