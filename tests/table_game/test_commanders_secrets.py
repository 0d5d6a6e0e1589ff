"""Two games that differ only in what a commander cannot know give him the same view, log and prints."""

import random

import pytest

from nappy import catalog
from nappy.engine.position import Reader
from nappy.errors import NappyError
from tests.commanders import corps, known, letters, log, shown
from tests.tables import enemy, game_of, give, piece, place
from tests.views import differences, flat

NEAR, FAR = (4, 26), (64, 84)
"""The stretches of the road where Ney's troops keep, and where things happen that they cannot see."""


def start(fog):
    return game_of(
        *corps("Ney", 10),
        *corps("Oudinot", 12, 32),
        piece("Train", "supply-train", 8, load="3 barrels", commander="Ney"),
        piece("Stragglers", "infantry", 14, 33, commander="Murat", formation="Reserve"),
        enemy("Picket", 16, 44, commander="Platov", formation="Cossacks"),
        *corps("Murat", 70),
        *corps("Davout", 80, 44),
        piece("Wagons", "supply-train", 66, load="3 barrels", commander="Murat"),
        *corps("Platov", 76, 50, "Russian"),
        features=[place("Vilna", 20, 36), place("Minsk", 74, 36), place("Orsha", 80, 40)],
        fog=fog,
        sighting=14,
        edge_range="unlimited",
        enemy_radius=0.5,
    )


def tried(game, order, fields):
    try:
        return give(game, order, **fields, overrule=True)
    except NappyError:
        return game


def spot(dice, stretch):
    return [dice.randint(*stretch), dice.choice((32, 36, 36, 40))]


def note(dice, sender, to):
    return "send", {"from": sender, "to": to, "text": f"Number {dice.randrange(1000)}"}


def secret_post(game, dice):
    waiting = [m.number for m in game.position.state.couriers.messages if m.recipient.name != "Ney"] or [0]
    word = dice.choice(("hold", "release", "hurry", "lose"))
    return [
        note(dice, "Murat", "Davout"),
        note(dice, "Platov", "Murat"),
        (f"{word}-message", {"message": dice.choice(waiting)}),
        ("set-player", {"name": dice.choice("XYZ"), "commanders": [dice.choice(("Murat", "Platov"))]}),
    ]


def secret_moves(game, dice):
    far = [p.id for p in game.position.on_table() if p.at[0] > 50 and p.kind != "commander"] or [0]
    side, commander = dice.choice([("French", "Murat"), ("French", ""), ("Russian", "Platov")])
    new = {"kind": "infantry", "side": side, "commander": commander, "at": spot(dice, FAR)}
    return [
        ("add", new),
        ("add", new | {"formation": "Reserve" if side == "French" else "Cossacks"}),
        ("add", {"kind": "cavalry", "side": "Russian", "at": [dice.randint(*NEAR), 28], "hidden": True}),
        *[("move", {"piece": dice.choice(far), "to": spot(dice, FAR)})] * 2,
        (dice.choice(("lose", "remove", "hide", "force-march")), {"piece": dice.choice(far)}),
        ("drop", {"piece": "Wagons"}),
        ("plan-chain", {"to": ["Minsk"]}),
        ("open-battle", {"piece": "Davout's foot"}),
        ("battle-result", {"winner": side}),
    ]


def open_orders(dice):
    mover = dice.choice(("Ney's foot", "Train", "Stragglers", "Oudinot's foot"))
    return [
        *[("move", {"piece": mover, "to": spot(dice, NEAR)})] * 2,
        ("move", {"formation": dice.choice(("Reserve", "Cossacks")), "by": [dice.choice((-1, 1)), 0]}),
        ("add", {"kind": "infantry", "side": "French", "commander": "Ney", "at": spot(dice, NEAR)}),
        ("add", {"kind": "infantry", "side": "French", "commander": "Murat", "at": spot(dice, NEAR)}),
        ("drop", {"piece": "Train"}),
        note(dice, "Ney", "Murat"),
        note(dice, "Oudinot", "Ney"),
        note(dice, "referee", "Ney"),
        *[("next-turn", {})] * 2,
    ]


def view_and_log(game):
    ney = known(game, "Ney")
    return [ney.standing(), [(ney.tell(entry), entry.dice, entry.turn) for entry in ney.log()]]


def prints(game):
    reader = Reader(commander="Ney")
    return [
        game.rules.bulletin(game.read_by(reader).position),
        game.roster(reader),
        flat(game.scene(reader)),
        *(flat(game.summary(kind, reader)) for kind in game.rules.prints),
        flat(game.at_end_of(1).summary("Turn summary", reader)),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "fog", "seed"),
    [
        ("russia-1812", "commander", 1),
        ("russia-1812", "commander", 2),
        ("russia-1812", "side", 1),
        ("tabletop", "commander", 3),
        ("tabletop", "commander", 4),
    ],
)
def test_secrets_change_nothing_that_a_commander_is_given(rules, fog, seed, monkeypatch):
    monkeypatch.setattr("tests.tables.RULES", catalog.find_rules(rules))
    games = [start(fog)] * 2
    own_dice = [random.Random(f"{seed} {which}") for which in "ab"]
    for step in range(30):
        for which, dice in enumerate(own_dice):
            game = games[which]
            for _ in range(dice.randrange(1 + 2 * which)):
                secrets = secret_post(game, dice) + (secret_moves(game, dice) if fog == "commander" else [])
                game = tried(game, *dice.choice(secrets))
            shared = random.Random(f"{seed} {step}")
            games[which] = tried(game, *shared.choice(open_orders(shared)))
        assert not differences(*map(view_and_log, games)), f"step {step}"
    assert not differences(*map(prints, games))
    assert shown(games[0], "Murat") != shown(games[1], "Murat")
    assert letters(games[0], "Ney") and len(log(games[0], "Ney")) > 10
