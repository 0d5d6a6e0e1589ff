"""Who is in supply, from whom, and by how much."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

import msgspec
from shapely.geometry.base import BaseGeometry

from nappy.rules.russia_1812.pieces import FRENCH, SIDES, Piece, Ruling, enemy_of
from nappy.table.chain import EDGE, Link
from nappy.table.going import Going
from nappy.table.obstacles import Obstacles
from nappy.table.recent import Once
from nappy.table.route import Route
from nappy.table.supply_net import Post, SupplyNet
from nappy.table.tabletop import Point

if TYPE_CHECKING:
    from nappy.rules.russia_1812.position import Situation

ROUGHNESS = 0.6
"""How far above the truth an unrefined figure may be."""


class Verdict(msgspec.Struct, frozen=True, kw_only=True):
    in_supply: bool
    basis: Literal["measured", "ruling", "fed", "always", "off-table", "told"] = "measured"
    supplier: int | None = None
    """A depot's id or EDGE. Out of supply, the linked one that comes nearest; None if there is no line."""
    cost: float | None = None
    range: float | None = None
    """None if unlimited."""
    close: bool = False

    @property
    def spare(self) -> float | None:
        """Road inches to spare; negative if short."""
        return None if self.cost is None or self.range is None else self.range - self.cost


class Supply:
    def __init__(self, situation: "Situation") -> None:
        self._situation = situation
        self._goings: dict[tuple[str, str | None], Going] = {}
        self._verdicts: dict[tuple[int, bool], Verdict] = {}
        self.sides = SIDES if situation.options.russians_trace else (FRENCH,)
        """The sides that have to trace supply."""

    def obstacles(self, side: str) -> Obstacles:
        situation, options = self._situation, self._situation.options
        enemies = (
            tuple(piece.at for piece in situation.troops(enemy_of(side))) if options.enemy_radius else ()
        )
        return replace(situation.crossings, enemies=enemies, radius=options.enemy_radius)

    def going(self, side: str, depot: str | None = None) -> Going:
        """The ground as it is for that side's lines of communication, from the edge or from such a depot."""
        options = self._situation.options
        if (going := self._goings.get((side, depot))) is None:
            prices = options.prices if depot is None else options.prices_for(depot)
            survey = self._situation.board.survey
            going = self._goings[side, depot] = survey.going(prices, self.obstacles(side))
        return going

    def reach(self, side: str, depot: str, at: Point) -> BaseGeometry:
        """The range of such a depot there."""
        return self.going(side, depot).reach(at, self._situation.options.depot_kinds[depot].range)

    @Once
    def chains(self) -> dict[str, SupplyNet]:
        return {side: self._chain(side) for side in self.sides}

    def verdict(self, piece: Piece, exact: bool = False) -> Verdict:
        """Whether it is in supply is always right; ask for `exact` before showing the figure."""
        if (verdict := self._verdicts.get((piece.id, exact))) is None:
            verdict = self._verdicts[piece.id, exact] = self._as_given(piece, exact)
        return verdict

    def _as_given(self, piece: Piece, exact: bool) -> Verdict:
        verdict = self._judge(piece, exact)
        if (told := self._situation.told.get(piece.id, verdict.in_supply)) != verdict.in_supply:
            return Verdict(in_supply=told, basis="told")
        if recorded := self._situation.recorded.get(str(piece.id)):
            then = msgspec.convert(recorded, Verdict)
            if (
                then.in_supply != verdict.in_supply
                or abs((then.spare or 0) - (verdict.spare or 0)) > ROUGHNESS
            ):
                return then
        return verdict

    def in_supply(self, piece: Piece) -> bool:
        """For a past turn this is read from the record, with no measuring."""
        if piece.id in self._situation.told:
            return self._situation.told[piece.id]
        recorded = self._situation.recorded.get(str(piece.id))
        return bool(recorded["in_supply"]) if recorded else self.verdict(piece).in_supply

    def route(self, piece: Piece, exact: bool = True) -> Route | None:
        """Its line of communications, from the supplier."""
        if self.verdict(piece).supplier is None:
            return None
        return self.chains[piece.side].route(piece.id, exact=exact and not self._situation.quick)

    def probe(self, side: str, at: Point) -> Verdict:
        """The verdict on a unit that would stand there."""
        if side not in self.sides:
            return Verdict(in_supply=True, basis="always")
        return self._measured(self.chains[side].probe(at))

    def cut_off(self, side: str | None = None) -> list[Piece]:
        """The pieces that are out of supply and stand to suffer for it."""
        situation = self._situation
        return [p for p in situation.on_table(side) if situation.suffers(p) and not self.in_supply(p)]

    def _judge(self, piece: Piece, exact: bool) -> Verdict:
        if not piece.on_table:
            return Verdict(in_supply=piece.where != "lost", basis="off-table")
        if piece.side not in self.sides:
            return Verdict(in_supply=True, basis="always")
        chain = self.chains[piece.side]
        link = chain.refined(piece.id) if exact and not self._situation.quick else chain.links[piece.id]
        verdict = self._measured(link)
        if piece.ruling and _still_stands(piece.ruling, link):
            verdict = msgspec.structs.replace(
                verdict, in_supply=piece.ruling.in_supply, basis="ruling", close=False
            )
        if piece.fed and not verdict.in_supply:
            verdict = msgspec.structs.replace(verdict, in_supply=True, basis="fed", close=False)
        return verdict

    def _measured(self, link: Link) -> Verdict:
        if link.supplier is None:
            return Verdict(in_supply=link.in_supply)
        tolerance = self._situation.options.close_call
        return Verdict(
            in_supply=link.in_supply,
            supplier=link.supplier,
            cost=link.cost,
            range=link.range if math.isfinite(link.range) else None,
            close=tolerance > 0 and abs(link.spare) <= tolerance,
        )

    def _chain(self, side: str) -> SupplyNet:
        situation = self._situation
        pieces, kinds = situation.on_table(side), situation.options.depot_kinds
        units = {piece.id: piece.at for piece in pieces if not piece.is_depot}
        depots = {
            p.id: Post(p.id, p.at, kinds[p.kind].range, self.going(side, p.kind))
            for p in pieces
            if p.is_depot
        }
        unruled = [piece for piece in pieces if piece.is_depot]
        while True:
            chain = situation.board.supply_net(
                self.going(side),
                situation.edge(side),
                tuple(depots.values()),
                units,
                touch=situation.options.ranges_touch,
                exact=not situation.quick,
            )
            # A ruling on one depot changes the question for those beyond it, so they are taken one at a time.
            rulings = ((piece.id, _ruling_on(situation, piece, chain.links[piece.id])) for piece in unruled)
            id, ruled = next(((id, ruled) for id, ruled in rulings if ruled is not None), (None, None))
            if id is None:
                return chain
            depots[id] = replace(depots[id], ruled=ruled)
            unruled = [piece for piece in unruled if piece.id != id]


def _ruling_on(situation: "Situation", depot: Piece, link: Link) -> bool | None:
    """What overrides the measure on this depot: the referee's word, or in a side's view the whole table's."""
    if depot.ruling and _still_stands(depot.ruling, link):
        return depot.ruling.in_supply
    return False if link.in_supply and not situation.told.get(depot.id, True) else None


def _still_stands(ruling: Ruling, link: Link) -> bool:
    if ruling.spare is None:
        return link.supplier is None or math.isinf(link.range)
    return link.supplier is not None and abs(link.spare - ruling.spare) <= ROUGHNESS


def supplier_name(situation: "Situation", side: str, supplier: int | None) -> str:
    if supplier == EDGE:
        return situation.edge_name(side)
    return "" if supplier is None else situation.pieces[supplier].name
