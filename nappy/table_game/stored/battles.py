from msgspec import Struct


class BattlesRecord(Struct, frozen=True, kw_only=True):
    pass
