"""The pieces that a map lists in its areas' `units` notes, as an imported one does."""

import msgspec

from nappy.areas.area_map import Area
from nappy.areas.forces import Garrison
from nappy.errors import NappyError


def garrisons(area: Area) -> list[Garrison]:
    try:
        return msgspec.convert(area.notes.get("units", ()), list[Garrison], strict=False)
    except msgspec.ValidationError as error:
        raise NappyError('write its "units" as [{"side": "Red", "kind": "infantry", "count": 2}]') from error
