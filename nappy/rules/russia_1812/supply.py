"""Who is in supply, from whom, and by how much."""

import math
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import msgspec

from nappy.rules.russia_1812.pieces import DEPOTS, FRENCH, SIDES, Piece, Ruling, enemy_of
from nappy.table.chain import EDGE, Chain, Depot, Link
from nappy.table.going import Going
from nappy.table.obstacles import Obstacles
from nappy.table.route import Route
from nappy.table.tabletop import Point

if TYPE_CHECKING:
    from nappy.rules.russia_1812.position import Situation

ROUGHNESS = 0.6
"""How far above the truth an unrefined figure may be."""


class Verdict(msgspec.Struct, frozen=True, kw_only=True):
    in_supply: bool
    basis: Literal["measured", "ruling", "fed", "always", "off-table"] = "measured"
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
        self.sides = SIDES if situation.options.russians_trace else (FRENCH,)
        """The sides that have to trace supply."""

    def obstacles(self, side: str) -> Obstacles:
        situation, options = self._situation, self._situation.options
        enemies = (
            tuple(piece.at for piece in situation.troops(enemy_of(side))) if options.enemy_radius else ()
        )
        return replace(situation.crossings, enemies=enemies, radius=options.enemy_radius)

    def going(self, side: str) -> Going:
        """The ground as it is for that side's lines of communication."""
        return self._situation.board.survey.going(self._situation.options.prices, self.obstacles(side))

    @cached_property
    def chains(self) -> dict[str, Chain]:
        return {side: self._chain(side) for side in self.sides}

    def verdict(self, piece: Piece, exact: bool = False) -> Verdict:
        """Whether it is in supply is always right; ask for `exact` before showing the figure."""
        verdict = self._judge(piece, exact)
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
        recorded = self._situation.recorded.get(str(piece.id))
        return bool(recorded["in_supply"]) if recorded else self.verdict(piece).in_supply

    def route(self, piece: Piece, exact: bool = True) -> Route | None:
        """Its line of communications, from the supplier."""
        if piece.side not in self.sides or not piece.on_table:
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
        link = chain.links[piece.id]
        maybe_close = abs(link.spare) <= self._situation.options.close_call + ROUGHNESS
        if (exact or maybe_close) and not self._situation.quick:
            link = chain.refined(piece.id)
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

    def _chain(self, side: str) -> Chain:
        situation = self._situation
        pieces = situation.on_table(side)
        units = {piece.id: piece.at for piece in pieces if not piece.is_depot}
        depots = {p.id: Depot(p.id, p.at, DEPOTS[p.kind].range) for p in pieces if p.is_depot}
        rulings = {piece.id: piece.ruling for piece in pieces if piece.is_depot and piece.ruling}
        while True:
            chain = situation.board.chain(
                self.going(side),
                situation.edge(side),
                tuple(depots.values()),
                units,
                touch=situation.options.ranges_touch,
                exact=not situation.quick,
            )
            # A ruling on one depot changes the question for those beyond it, so they are taken one at a time.
            ruled = next(
                (id for id, ruling in rulings.items() if _still_stands(ruling, chain.links[id])), None
            )
            if ruled is None:
                return chain
            depots[ruled] = replace(depots[ruled], ruled=rulings.pop(ruled).in_supply)


def _still_stands(ruling: Ruling, link: Link) -> bool:
    if ruling.spare is None:
        return link.supplier is None or math.isinf(link.range)
    return link.supplier is not None and abs(link.spare - ruling.spare) <= ROUGHNESS


def supplier_name(situation: "Situation", side: str, supplier: int | None) -> str:
    if supplier == EDGE:
        return "the west edge" if side == FRENCH else "the east edge"
    return "" if supplier is None else situation.pieces[supplier].name
