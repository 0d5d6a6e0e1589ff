"""All that one side is given of a game, in a form that compares."""

from dataclasses import fields, is_dataclass

from shapely.geometry.base import BaseGeometry

from nappy.areas.area_map import AreaMap
from nappy.engine.changes import compare
from nappy.engine.position import Reader
from nappy.table.tabletop import Tabletop


def flat(value):
    if isinstance(value, BaseGeometry):
        return value.wkb
    if isinstance(value, Tabletop | AreaMap):
        return None
    if is_dataclass(value):
        # A marker's id is for the mouse, and is never drawn.
        return [flat(getattr(value, f.name)) for f in fields(value) if f.name not in ("id", "ids")]
    return [flat(item) for item in value] if isinstance(value, tuple | list) else value


def differences(one, other):
    """Only the parts that differ, which is all that a failure need show."""
    return [(change.path, change.old, change.new) for change in compare(one, other)]


def view_and_log(game, side):
    known = game.seen_by(side)
    return [known.standing(), [(known.tell(entry), entry.dice) for entry in known.log()]]


def everything_for(game, side):
    reader = Reader(side)
    return [
        *view_and_log(game, side),
        game.rules.bulletin(game.seen_by(side).position),
        game.roster(reader),
        flat(game.scene(reader)),
        *(flat(game.summary(kind, reader)) for kind in game.rules.prints),
        flat(game.at_end_of(1).summary("Turn summary", reader)),
    ]
