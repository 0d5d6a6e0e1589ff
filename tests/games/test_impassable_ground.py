"""Impassable ground, painted on the map of each game that traces through areas."""

from dataclasses import replace
from functools import partial

import pytest

from nappy import catalog
from nappy.formats.maps.files import board_of


def walled(position, names):
    area_map = position.board.area_map
    areas = (replace(area, terrain="impassable") if area.name in names else area for area in area_map.areas)
    return type(position)(position.state, board_of(replace(area_map, areas=tuple(areas))))


@pytest.mark.parametrize(
    ("id", "kind", "options"),
    [("civil-war", "corps", {"supply-from": "capital"}), ("mason-dixon", "infantry", {})],
)
def test_it_cuts_a_line(id, kind, options):
    position = catalog.new_game(id, options=options).position
    troops = partial(position.piece_type, id=0, name="", side=position.sides[0], kind=kind)
    placed = (troops(area=area.name) for area in position.area_map.areas)
    piece = next(each for each in placed if (line := position.trace(each)).in_supply and line.steps == 3)
    around = position.area_map[piece.area].neighbours
    line = walled(position, around).trace(piece)
    assert not line.in_supply and line.cut_at in around


def test_it_is_closed_in_neutrality_whoever_owns_it():
    position = catalog.new_game("neutrality").position
    land = next(area.name for area in position.area_map.areas if area.owner and not area.is_sea)
    assert (position.is_closed(land), walled(position, [land]).is_closed(land)) == (False, True)
