from msgspec import Struct


class CouriersRecord(Struct, frozen=True, kw_only=True):
    pass
