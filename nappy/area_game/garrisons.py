"""The pieces that a map lists in its areas' `units` notes, as an imported one does."""

import msgspec

from nappy.areas.atlas import Area
from nappy.errors import NappyError


class Garrison(msgspec.Struct):
    kind: str
    side: str = ""
    count: int = 1


def garrisons(area: Area) -> list[Garrison]:
    try:
        return msgspec.convert(area.notes.get("units", ()), list[Garrison], strict=False)
    except msgspec.ValidationError as error:
        raise NappyError('write its "units" as [{"side": "Red", "kind": "infantry", "count": 2}]') from error
