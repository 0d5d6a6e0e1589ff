"""The names that a campaign's options may choose from, besides its own sides and kinds."""

from collections.abc import Sequence

from nappy.table.tabletop import Tabletop
from nappy.table_game.pieces import UNIT_KINDS
from nappy.table_game.position import named_places


def known_names(table: Tabletop) -> dict[str, Sequence[str]]:
    return {"places": sorted(named_places(table)), "unit-kinds": UNIT_KINDS}
