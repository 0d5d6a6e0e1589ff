"""A few hundred orders chosen at random, sensible or not, must never break what always holds."""

import random
from collections import Counter

import pytest

from nappy import catalog
from nappy.engine.history import plain
from nappy.engine.order import Redo, Undo
from nappy.engine.position import Reader
from nappy.errors import NappyError
from nappy.formats.saves.archive import save_game
from tests.tables import enemy, game_of, give, patch, piece, place, river, road

SIZE = (72, 36)


def small_campaign(seed):
    corps = [
        piece(f"Unit {n}", kind, 4 + n, 18, formation="I Corps", commander="Davout")
        for n, kind in enumerate(["infantry"] * 3 + ["cavalry", "commander"])
    ]
    return game_of(
        *corps,
        piece("Train", "supply-train", 0, 18, load="2 barrels, 2 urns"),
        *(piece(f"Empty {n}", "supply-train", 0, 18, load="empty") for n in range(3)),
        piece("Boats", "bridging-train", 18, 10),
        piece("Late", "infantry", 0, 18, status="waiting", arrives=2),
        *(enemy(f"Foe {n}", 40 + 5 * n, 20) for n in range(3)),
        roads=[road((0, 18), (72, 18)), road((30, 0), (30, 36))],
        features=[
            river(20),
            river(50, "minor-river"),
            patch("woods", 33, 5, 45, 16),
            patch("lake", 55, 24, 62, 30),
            place("Minsk", 30, 18),
            place("Vilna", 12, 18),
        ],
        size=SIZE,
        seed=seed,
    )


def any_order(dice, game):
    pieces = game.position.state.pieces

    def who(test=lambda piece: True):
        return dice.choice([piece for piece in pieces if test(piece)] or pieces).id

    spot = [round(dice.uniform(-1, SIZE[0] + 1), 2), dice.choice([18, round(dice.uniform(0, SIZE[1]), 2)])]
    carrier, boats = who(lambda piece: piece.is_carrier), who(lambda piece: piece.kind == "bridging-train")
    option = dice.choice(["enforce-moves", "ranges-touch", "russians-trace", "trains-suffer", "centimetres"])
    orders = [
        *[("move", {"piece": who(), "to": spot, "halt": dice.random() < 0.5})] * 4,
        ("march", {"formation": "I Corps", "to": spot, "halt": dice.random() < 0.5}),
        (
            "add",
            {
                "kind": dice.choice(["barrel", "urn", "infantry", "bridging-train", "supply-train"]),
                "at": spot,
            },
        ),
        ("edit", {"piece": who(), "status": "table", "at": spot}),
        ("drop", {"piece": carrier}),
        ("reload", {"piece": dice.choice([carrier, who(lambda piece: piece.name.startswith("Empty"))])}),
        ("pick-up", {"piece": carrier, "depot": who(lambda piece: piece.is_depot)}),
        ("use-up", {"piece": who(lambda piece: piece.is_depot or piece.load)}),
        ("set-up", {"piece": boats, "at": [dice.choice([20, 50]), spot[1]]}),
        ("take-down", {"piece": boats}),
        (dice.choice(["destroy-bridge", "repair-bridge"]), {"bridge": [dice.choice([20, 50]), 18]}),
        (dice.choice(["morale-check", "rally", "lose", "exit", "force-march", "confirm"]), {"piece": who()}),
        ("enter", {"piece": who(lambda piece: not piece.on_table)}),
        ("retreat", {"piece": who(), "inches": 3}),
        ("rule", {"piece": who(), "in_supply": dice.random() < 0.5}),
        ("set-options", {"options": {option: dice.random() < 0.4}}),
        ("plan-chain", {"to": [spot]}),
        (dice.choice(["follow-plan", "scrap-plan"]), {}),
        ("check-supply", {}),
        ("call-czar", {}),
        *[("next-phase", {})] * 3,
    ]
    return dice.choice(orders)


def check_invariants(game):
    position = game.position
    state = position.state
    assert plain(state) == game.history.state
    assert len(position.pieces) == len(state.pieces)
    assert all(piece.id < state.next_id or piece.added_unseen for piece in state.pieces)
    assert state.phase in state.options.phases
    for drawn in state.drawn.values():
        assert not Counter(drawn) - Counter({"barrel": 4, "urn": 8})
    for each in position.on_table():
        assert each.emplaced or position.pathfinder().passable(each.at)
        assert not state.options.overload(each)
        assert not each.has_morale or each.morale in state.options.levels
        found = position.supply.verdict(each)
        if found.basis == "measured" and found.in_supply:
            assert found.spare >= -0.02
            assert found.supplier == 0 or position.supply.verdict(position.pieces[found.supplier]).in_supply
    assert all(game.tell(entry) for entry in game.history.last.entries)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_game_keeps_its_invariants(seed, tmp_path):
    dice, game = random.Random(seed), small_campaign(seed)
    states = [game.history.state]
    while len(states) <= 200:
        name, fields = any_order(dice, game)
        try:
            after = give(game, name, overrule=name == "next-phase", **fields)
        except NappyError:
            after = game
        assert game.history.state == states[-1]
        if after is game:
            continue
        game = after
        states.append(game.history.state)
        check_invariants(game)
        assert game.apply(Undo()).history.state == states[-2]
        assert game.apply(Undo()).apply(Redo()).history.state == states[-1]
        if len(states) % 40 == 0:
            shown = game.rules.standing(game.position)
            save_game(game, tmp_path / "game.nappy")
            game = catalog.open_game(tmp_path / "game.nappy")
            assert game.history.state == states[-1]
            reopened = game.rules.standing(game.position)
            assert [p["in_supply"] for p in reopened["pieces"]] == [p["in_supply"] for p in shown["pieces"]]
    assert game.turn > 3
    assert any(state["drawn"] for state in states)
    prints = [summarise(game, Reader()) for summarise in game.rules.prints.values()]
    assert all(sheet.blocks for summary in prints for sheet in summary.sheets or [summary])
    for state in reversed(states[:-1]):
        game = game.apply(Undo())
        assert game.history.state == state
