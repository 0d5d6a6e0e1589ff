"""The markers of a scene: one for each piece, or for each stack of a corps."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from nappy.engine.scene import Marker, MoraleMark, as_one
from nappy.table_game.explain import status
from nappy.table_game.options import TableOptions
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.supply import Verdict


def stack_of(piece: TablePiece, selected: frozenset[int]) -> object:
    """Pieces of one corps on one spot share a marker, unless only some of them are selected."""
    if piece.is_depot or not piece.formation:
        return piece.id
    return piece.side, piece.formation, piece.at, piece.id in selected


def morale_mark(options: TableOptions, piece: TablePiece) -> MoraleMark | None:
    """None at the level that units start with."""
    return _marks(options.levels, options.starting_level).get(piece.morale) if piece.has_morale else None


def morale_in_words(options: TableOptions, pieces: Iterable[TablePiece]) -> str:
    """Such as "4 Firm, 1 Nervous"."""
    levels = Counter(piece.morale for piece in pieces)
    return ", ".join(f"{levels[level]} {level}" for level in options.levels if levels[level])


@lru_cache(maxsize=8)
def _marks(levels: tuple[str, ...], usual: str) -> dict[str, MoraleMark]:
    marks = {}
    for rank, level in enumerate(levels, -levels.index(usual)):
        others = [other.casefold() for other in levels if other != level]
        starts = (level[:length] for length in (1, 2, 3))
        own = (start for start in starts if not any(other.startswith(start.casefold()) for other in others))
        letters = next(own, f"{-rank:+}")
        if rank:
            marks[level] = MoraleMark(
                level, letters, "good" if rank < 0 else "bad" if rank > 1 else "wary", rank
            )
    return marks


class MarkerMaker:
    """Keep one from frame to frame: most markers are as they were, and quicker found than made."""

    def __init__(self) -> None:
        self._last: dict[int, tuple[object, object, Marker]] = {}

    def markers(self, position: TablePosition, selected: frozenset[int], waits: bool) -> Iterator[Marker]:
        """With `waits`, those not yet updated this turn are marked."""
        stacks: dict[object, list[Marker]] = {}
        verdict_on, options, sides = position.supply.verdict, position.options, position.sides
        for piece in position.on_table():
            chosen = piece.id in selected
            verdict = verdict_on(piece, chosen and len(selected) == 1)
            shows = piece, options, sides, verdict.in_supply, verdict.basis, verdict.close, chosen, waits
            if (last := self._last.get(piece.id)) is None or last[0] != shows:
                marker = _marker(position, piece, verdict, chosen, waits)
                last = self._last[piece.id] = shows, stack_of(piece, selected), marker
            stacks.setdefault(last[1], []).append(last[2])
        return (stack[0] if len(stack) == 1 else as_one(stack) for stack in stacks.values())


def _marker(
    position: TablePosition, piece: TablePiece, verdict: Verdict, chosen: bool, waits: bool
) -> Marker:
    return Marker(
        piece.id,
        piece.at,
        position.symbol(piece),
        position.sides.index(piece.side),
        piece.name,
        group=piece.formation,
        status=status(piece, verdict) if piece.is_depot or position.suffers(piece) else "",
        badge=str(len(piece.load)) if piece.load else "½" if piece.halved else "",
        selected=chosen,
        hidden=piece.hidden,
        waiting=waits and not piece.updated and not piece.is_depot,
        morale=morale_mark(position.options, piece),
    )
