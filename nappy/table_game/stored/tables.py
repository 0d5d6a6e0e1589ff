from msgspec import Struct, field


class TablesRecord(Struct, frozen=True, kw_only=True):
    ahead: dict[str, int] = field(default_factory=dict)
    """By how many turns each table leads the slowest."""
