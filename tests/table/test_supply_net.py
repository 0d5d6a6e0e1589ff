"""Depots with prices of their own, on an open table, where every cost is a price times a distance."""

import math
import random

import pytest
from pytest import approx

from nappy.table.prices import Prices
from nappy.table.supply.chain import EDGE, Edge
from nappy.table.supply.supply_net import PricedDepot, SupplyNet
from nappy.table.survey import Survey
from tests.table.tables import table

OPEN_TABLE = Survey(table(width=36, height=24))
WEST = Edge((0, 0), (0, 24), 6)


def depot(id, at, range, price):
    return PricedDepot(id, at, range, OPEN_TABLE.pathfinder(Prices().across_country(price)))


def traced(depots, units, touch, previous=None):
    return SupplyNet(OPEN_TABLE.pathfinder(), WEST, depots, units, touch=touch, exact=True, previous=previous)


def test_a_depot_beyond_the_edges_reach_supplies_nobody_though_it_could_reach_the_edge():
    net = traced([depot(1, (11, 12), 12, price=1)], {2: (15, 12)}, touch=True)
    assert [(link.in_supply, link.supplier) for link in net.links.values()] == [(False, EDGE)] * 2
    assert [net.refined(piece).spare for piece in (1, 2)] == approx([-4, -24], abs=0.02)


def test_a_unit_out_of_supply_is_measured_from_the_supplier_that_comes_nearest():
    net = traced([depot(1, (1, 1), 5, price=1)], {2: (16, 21)}, touch=False)
    assert (net.refined(2).supplier, net.refined(2).spare) == (1, approx(-20, abs=0.02))
    assert net.route(2).path == ((1, 1), (16, 21))
    assert net.probe((16, 21)).supplier == 1


@pytest.mark.slow
@pytest.mark.parametrize("touch", [False, True])
def test_every_piece_has_the_line_that_arithmetic_gives(touch):
    dice, net = random.Random(1), None

    def place(furthest):
        return dice.uniform(0.5, furthest), dice.uniform(1, 23)

    def offers(suppliers, at, own_range=0):
        spare = {d.id: d.range - d.pathfinder.prices.open * math.dist(d.at, at) for d in suppliers}
        return {id: left + own_range for id, left in (spare | {EDGE: WEST.range - 2 * at[0]}).items()}

    for _ in range(8):
        depots = [depot(id, place(5 * id), dice.uniform(6, 16), dice.choice([1, 2, 3])) for id in range(1, 6)]
        units = {id: place(35) for id in (10, 11, 12)}
        net, linked = traced(depots, units, touch, net), []
        for _ in depots:
            linked += [
                d
                for d in depots
                if d not in linked and max(offers(linked, d.at, d.range * touch).values()) >= 0
            ]
        assert {d.id for d in depots if net.links[d.id].in_supply} == {d.id for d in linked}
        ends = {id: offers(linked, at) for id, at in units.items()}
        ends |= {d.id: offers(linked, d.at, d.range * touch) for d in depots if d not in linked}
        for piece, spare in ends.items():
            link = net.refined(piece)
            assert (link.supplier, link.spare) == (
                max(spare, key=spare.get),
                approx(max(spare.values()), abs=0.02),
            )
            assert net.route(piece).cost == approx(link.cost)
        for d in linked:
            link = net.refined(d.id)
            assert link.spare == approx(offers(linked, d.at, d.range * touch)[link.supplier], abs=0.02)
