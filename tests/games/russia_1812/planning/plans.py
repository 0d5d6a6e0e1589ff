"""Asking for plans, and checking them without the planner's help."""

import random
from dataclasses import replace

from nappy.formats.maps.files import UseMap, board_of
from nappy.table_game.planning.review import review
from tests.tables import enemy, game_of, give, patch, piece, river, road

SMALL = (48, 18)


def train(name, x, y=36, load="4 barrels", **cells):
    return piece(name, "supply-train", x, y, load=load, **cells)


def planned(game, *to, **fields):
    return give(game, "plan-chain", to=to, **fields)


def plan_of(game, side="French"):
    return game.position.state.plans[side]


def review_of(game, side="French"):
    return review(game.position, side)


def ghosts(game, side="French"):
    return [(g.kind, round(g.at[0], 2), round(g.at[1], 2)) for g in plan_of(game, side).ghosts]


def kinds(game):
    return sorted(ghost.kind for ghost in plan_of(game).ghosts)


def put_down(game, side="French"):
    """The game with a real depot on each ghost, and a unit at each destination."""
    plan = plan_of(game, side)
    for ghost in plan.ghosts:
        game = give(game, "add", kind=ghost.kind, side=side, at=ghost.at, name=f"Ghost {ghost.number}")
    for number, destination in enumerate(plan.destinations):
        game = give(game, "add", kind="cavalry", side=side, at=destination.at, name=f"Scout {number}")
    return game


def verdicts(game, *stems):
    pieces = [each for each in game.position.on_table() if each.name.startswith(stems)]
    return [game.position.supply.verdict(each, exact=True) for each in pieces]


def assert_holds(game, side="French"):
    """By the real supply check, every link has its margin, and a wagon can get to every ghost."""
    plan, real = plan_of(game, side), put_down(game, side)
    for verdict in verdicts(real, "Ghost", "Scout"):
        assert verdict.in_supply
        assert verdict.spare is None or verdict.spare >= plan.margin - 0.02
    wagons = game.position.pathfinder(wagons=True)
    trains = [each for each in game.position.on_table(side) if each.kind == "supply-train"]
    for ghost in plan.ghosts:
        assert wagons.passable(ghost.at)
        assert not trains or any(wagons.route(each.at, ghost.at, exact=False) for each in trains)
    for depot in real.position.on_table(side) if plan.redundant else ():
        if depot.is_depot:
            assert all(v.in_supply for v in verdicts(give(real, "remove", piece=depot.id), "Scout")), (
                depot.name
            )


def assert_keeps_its_promise(game):
    """Returns the turn on which each destination is first supplied."""
    game = give(game, "set-options", options={"enforce-moves": True})
    promised = [link.turn for link in review_of(game).destinations]
    last = max(stop.turn for stop in review_of(game).schedule.stops)
    kept = [None] * len(promised)
    while game.turn <= last:
        game = give(game, "follow-plan")
        for index, aim in enumerate(plan_of(game).destinations):
            if kept[index] is None and game.position.supply.probe("French", aim.at).spare >= -0.02:
                kept[index] = game.turn
        game = give(give(game, "check-supply"), "next-turn")
    assert kept == promised
    assert not review_of(game).ghosts
    return promised


def remapped(game, **changes):
    return game.apply(UseMap(board=board_of(replace(game.position.board.tabletop, **changes))))


def small_game(seed, **options):
    """A random table with a bent road, woods, a river, an enemy and a depot; and some spots to stand on."""
    dice, (width, height) = random.Random(seed), SMALL

    def spot(west):
        return round(dice.uniform(west, width), 1), round(dice.uniform(0, height), 1)

    highway = [(x, round(dice.uniform(1, height - 1), 1)) for x in (0, 15, 30, dice.choice((36, width)))]
    features = [river(dice.randint(18, 28), dice.choice(("major-river", "minor-river")))]
    for _ in range(3):
        x, y = spot(6)
        features.append(patch("woods", x - 3, y - dice.randint(2, 5), x + 2, y + 3))
    table = {"roads": [road(*highway), road(highway[2], spot(34))], "features": features, "size": SMALL}
    pathfinder = game_of(**table).position.pathfinder()
    spots = [at for at in (spot(24) for _ in range(40)) if pathfinder.passable(at)]
    pieces = [train("Train", *highway[0], load="1 barrel, 2 urns"), enemy("Platov", *spots.pop())]
    if seed % 2:
        pieces.append(piece("Old urn", "urn", *spots.pop()))
    options = {"edge_range": 14, "stock": "2 barrels, 1 urn"} | options
    return game_of(*pieces, **table, **options), spots
