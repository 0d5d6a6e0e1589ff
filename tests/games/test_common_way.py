"""A column is measured by one route, and each piece still pays what its own would cost."""

import pytest

from nappy.table_game.orders.common_way import CommonWay
from tests.club_tables import SHORT_CUT, club_game, corps, link, unit
from tests.tables import give

LINKS = link("Lane", (48, 18), (60, 18), length=5), SHORT_CUT


def test_a_stretch_is_given_only_forwards_along_the_way_and_at_the_same_prices():
    position = club_game(*corps(44, 42, 40), features=LINKS).position
    way = CommonWay(position, [(piece, [(125.0, 18.0)]) for piece in position.state.pieces])
    ground = position.pathfinder()
    for start, end, cost, links in [(42, 45, 3, 0), (42, 62, 13, 1), (48, 120, 56, 2), (70, 125, 46, 1)]:
        route = way.between(ground, (start, 18), (end, 18))
        assert (route.cost, len(route.links)) == (pytest.approx(cost), links)
        assert (route.path[0], route.path[-1]) == ((start, 18), (end, 18))
    assert way.between(ground, (45, 18), (42, 18)) is None
    assert way.between(ground, (42, 18.1), (45, 18)) is None
    assert way.between(position.pathfinder(wagons=True), (42, 18), (45, 18)) is None


def test_each_piece_of_a_column_pays_for_its_own_cheapest_route():
    game = club_game(*corps(44, 42, 40, 38), unit("Stray", 41, 22, formation="I Corps"), features=LINKS)
    after = give(game, "march", formation="I Corps", to=[62, 18]).position
    for old, new in zip(game.position.state.pieces, after.state.pieces, strict=True):
        assert new.moved == pytest.approx(game.position.pathfinder().route(old.at, new.at).cost)
