"""The tables of an area game's panels and prints."""

from collections.abc import Iterable

from nappy.engine.summary import Band, Column, Listing, Row


def listing(
    rows: Iterable[Row | Band | tuple[object, ...]], *titles: str, figures: Iterable[str] = ()
) -> Listing:
    """Columns of words under `titles`, then columns of `figures`. An ordinary row may be just its cells."""
    columns = (*map(Column, titles), *(Column(title, numeric=True) for title in figures))
    return Listing(columns, tuple(Row(tuple(map(str, r))) if isinstance(r, tuple) else r for r in rows))
