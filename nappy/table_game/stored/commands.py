from msgspec import Struct


class CommandsRecord(Struct, frozen=True, kw_only=True):
    pass
