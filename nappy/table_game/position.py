"""A game on its table: who is in supply, who holds each place, and what each side can see."""

from collections import Counter
from collections.abc import Container, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any, Self

import msgspec
import numpy as np
import shapely
from msgspec.structs import replace

from nappy.engine.state import Dice
from nappy.engine.summary import Block
from nappy.engine.words import counted
from nappy.errors import NappyError
from nappy.table.supply.chain import TOLERANCE
from nappy.table.tabletop import Place, Tabletop
from nappy.table_game.deployment import Deployment
from nappy.table_game.pieces import QUALITIES, TablePiece
from nappy.table_game.supply import Supply, Verdict


@lru_cache(maxsize=4)
def named_places(tabletop: Tabletop) -> dict[str, Place]:
    """A place with no name of its own goes by its position too."""
    uses = Counter(place.name for place in tabletop.places)

    def name(place: Place) -> str:
        spelled_out = f"{place.name or place.kind.title()} ({place.at[0]:g}, {place.at[1]:g})"
        return place.name if place.name and uses[place.name] == 1 else spelled_out

    return {name(place): place for place in tabletop.places}


class TablePosition(Deployment):
    """A game's subclass gives its `sides`, says who is `friendly`, and may override what comes first here."""

    kept_on_restart = (*Deployment.kept_on_restart, "broken_bridges")

    @property
    def stage(self) -> str:
        """Such as "Turn 4 · Check Supply"."""
        return (
            f"{self.turn_title(self.state.turn)} · {'Game over' if self.state.outcome else self.state.phase}"
        )

    def date_of(self, turn: int) -> str:
        """Such as "15 June 1815, 10:00", in a game that has dates."""
        return ""

    def turn_title(self, turn: int) -> str:
        return " · ".join(filter(None, (f"Turn {turn}", self.date_of(turn))))

    def side_meant(self, words: str | None, among: Sequence[str]) -> str:
        """For an order that need not name its side if only one is possible."""
        if words is None and len(among) != 1:
            raise NappyError('give the "side"')
        return among[0] if words is None else self.side_called(words)

    @property
    def colours(self) -> tuple[str, ...]:
        """Of each side, such as "#24478f". One that is missing or empty is left to the palette."""
        return ()

    def why_always_supplied(self, side: str) -> str:
        return f"The {side} side has no supply edge, and needs no supply."

    @property
    def first_holders(self) -> dict[str, str]:
        """Whose each place is until it is taken; "" for nobody's."""
        return dict.fromkeys(self.places, "")

    @property
    def points(self) -> dict[str, int]:
        """Of each side that scores."""
        return {}

    def score_figures(self) -> list[tuple[str, str]]:
        """For the head of the turn summary."""
        return [(f"{side} points", str(points)) for side, points in self.points.items()]

    def score_blocks(self) -> list[Block]:
        """For the body of a print."""
        return []

    @property
    def final_facts(self) -> dict[str, Any]:
        """For the game's own wording of the event "tally"."""
        return {}

    @property
    def score_line(self) -> str:
        return ". ".join(
            f"The {side} have {counted(number, 'point')}" for side, number in self.points.items()
        )

    @property
    def lead_side(self) -> str:
        """Whom the window shows first."""
        return next(filter(self.traces_supply, self.sides), self.sides[0])

    @property
    def places(self) -> dict[str, Place]:
        return named_places(self.board.tabletop)

    @cached_property
    def holders(self) -> dict[str, str]:
        return {place: self.state.control.get(place, side) for place, side in self.first_holders.items()}

    def claimants(self, place: str) -> tuple[str, ...]:
        """The side that everyone last knew to hold it, and then those that have taken it unseen."""
        sides = self.state.unreported.get(place, self.holders[place])
        return (sides,) if isinstance(sides, str) else sides

    def with_claim(self, place: str, side: str) -> str | tuple[str, ...]:
        """What to store in `unreported` when a side takes the place."""
        return (*self.claimants(place), side)

    def believed_holder(self, place: str, viewer: str) -> str:
        known, *takers = self.claimants(place)
        return next((side for side in takers if self.friendly(side, viewer)), known)

    @property
    def limited_sight(self) -> bool:
        return self.options.sighting != "unlimited"

    def in_play(self, piece: TablePiece) -> bool:
        return piece.on_table

    def in_sight(self, viewer: str, pieces: Sequence[TablePiece]) -> Sequence[TablePiece]:
        """Allies share their sight. A piece is common knowledge if every one of its enemies sees it."""
        if (sighting := self.options.sighting) == "unlimited":
            return pieces
        spots = np.asarray(shapely.points(np.reshape([piece.at for piece in pieces], (-1, 2))))
        seen = np.ones(len(pieces), dtype=bool)
        for side in [viewer] if viewer in self.sides else self.sides:
            eyes = shapely.MultiPoint([p.at for p in self.with_allies(side) if not p.is_depot])
            theirs = ~np.isin([piece.side for piece in pieces], self.friends(side))
            seen[theirs] &= shapely.dwithin(eyes, spots[theirs], sighting + TOLERANCE)
        return list(compress(pieces, seen))

    def also_known(self, viewer: str) -> dict[str, Any]:
        state, friends = self.state, self.friends(viewer)
        believed = {place: self.believed_holder(place, viewer) for place in state.unreported}
        return {
            "drawn": {side: load for side, load in state.drawn.items() if side in friends},
            "plans": {side: plan for side, plan in state.plans.items() if side in friends},
            "control": state.control if state.outcome else state.control | believed,
        }

    @cached_property
    def supply(self) -> Supply:
        # A copy makes no cycle, which would keep every old network in memory until the next full collection.
        return Supply(copy(self))

    def in_supply(self, piece: TablePiece) -> bool:
        return self.supply.in_supply(piece)

    def verdicts_to_record(self) -> dict[str, Any]:
        return {str(piece.id): self.supply.verdict(piece) for piece in self.on_table()}

    def check(self) -> None:
        super().check()
        state, options = self.state, self.options
        msgspec.convert(self.recorded, dict[str, Verdict])
        named: list[tuple[str, Container[str]]] = [
            (state.phase, options.phases),
            *((id, self.bridges) for id in state.broken_bridges),
        ]
        named += [(place, state.control.keys() & self.places) for place in state.unreported]
        for piece in state.pieces:
            named += [(kind, options.depot_kinds) for kind in piece.load]
            named += [(piece.morale, options.levels), (piece.quality, QUALITIES)] if piece.has_morale else []
        for word, known in named:
            if word not in known:
                raise ValueError(f"it names an unknown {word!r}")

    def restarted(self, dice: Dice) -> Self:
        """The pieces as they stand, with nothing left over from the turns played."""
        state = self.state
        pieces = tuple(
            replace(
                piece.rested(),
                hungry=False,
                ruling=None,
                arrives=max(1, piece.arrives - self.turn_at(piece.at) + 1),
            )
            for piece in state.pieces
            if piece.where not in ("lost", "exited")
        )
        return super().restarted(dice).changed(pieces=pieces, phase=self.options.phases[0])

    def without_pieces(self) -> Self:
        """Or the plans that were made for them."""
        return self.changed(pieces=(), plans={})
