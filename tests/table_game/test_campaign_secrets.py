"""On joined tables, two campaigns that differ only in what a reader cannot know look the same to him.

His troops keep to West and North. The secrets are on Middle and East, on the road between them, or hidden.
"""

import json
import random
from dataclasses import dataclass

import pytest

from nappy.engine.position import Reader
from nappy.errors import NappyError
from nappy.report.export import prints
from nappy.table_game.story import moments, story_of
from tests.campaigns import ALLIES, campaign
from tests.club_tables import TABLES, link
from tests.commanders import corps, log
from tests.tables import feature, give, piece, place, road
from tests.views import differences, flat

BOXES = TABLES | {"North": (0, 48, 48, 84)}
SIDES = "French", "British", "Prussian"
FAR = 55
"""East of this, he sees nothing."""
TOWNS = {"Ash": (20, 18), "Elm": (30, 66), "Birch": (90, 18), "Cedar": (140, 18)}


@dataclass(frozen=True)
class Seat:
    reader: Reader
    us: str
    allied: bool
    options: dict

    @property
    def foe(self):
        return "British" if self.us == "French" else "French"

    @property
    def strangers(self):
        """The sides whose far troops are a secret, each with its commander there."""
        apart = self.options["fog"] == "commander" and self.reader.side is None
        sides = {self.foe: "Far foe"}
        sides |= {"Prussian": "Far third"} if apart or not self.allied or self.us == "French" else {}
        return sides | ({self.us: "Far friend"} if apart else {})


def table():
    sources = [
        feature("source", "Point", [x, 30], name=f"{side} store {x}", side=side, range=900)
        for side in SIDES
        for x in (3, 100)
    ]
    features = [
        *(road((west, south + 18), (east, south + 18)) for west, south, east, _ in BOXES.values()),
        *(place(name, *at) for name, at in TOWNS.items()),
        link("High road", (48, 18), (60, 18), length=5, turns=1),
        link("Long road", (108, 18), (120, 18), length=3, turns=2),
        link("North road", (24, 36), (24, 48), length=2, turns=1),
        link("Lane", (40, 36), (40, 48), length=2),
        *sources,
    ]
    tables = [{"name": name, "bbox": box} for name, box in BOXES.items()]
    document = {"type": "FeatureCollection", "bbox": [0, 0, 168, 84], "tables": tables, "features": features}
    return json.dumps(document).encode()


def start(seat):
    us, foe, third = seat.us, seat.foe, "Prussian"
    armies = [
        *corps("Ney", 22, 18, us),
        *corps("Soult", 36, 20, us),
        piece("Train", "supply-train", 18, 18, us, load="3 barrels", commander="Ney"),
        piece("Late", "infantry", 2, 18, us, commander="Ney", formation="Ney's corps", arrives=2),
        piece("Stragglers", "infantry", 24, 14, us, commander="Lobau", formation="Reserve"),
        piece("Picket", "infantry", 25, 19, foe, commander="Far foe", formation="Line"),
        piece("Vedette", "cavalry", 40, 18, foe, commander="Far foe", formation="Line"),
        piece("Jägers", "infantry", 26, 22, third, commander="Steinmetz", formation="Third"),
        piece("Visitor", "cavalry", 64, 30, foe, commander="Far foe", formation="Line"),
    ]
    for number, (side, name) in enumerate(seat.strangers.items()):
        armies += corps(name, 88 + 2 * number, 18, side)
        armies += [
            piece(f"{side} horse", "cavalry", 104, 16 + number, side, commander=name, formation="Line"),
            piece(f"{side} rear", "infantry", 166, 16 + number, side, commander=name, arrives=2),
        ]
    game = campaign(
        armies=armies,
        table=table(),
        alliances=ALLIES if seat.allied else [],
        objectives=[{"place": name, "points": 5, "by": by} for name in TOWNS for by in (0, 2)],
        losses=[{"points": 1}],
        exits=[{"side": side, "edge": "east", "points": 2} for side in SIDES],
        sighting=10,
        enemy_radius=0,
        **seat.options,
    )
    return give(game, "set-player", name="Ann", commanders=["Ney", "Soult"])


def note(dice, sender, to):
    return "send", {"from": sender, "to": to, "text": f"Number {dice.randrange(1000)}"}


def secrets(game, seat, dice):
    position = game.position
    far = [p for p in position.state.pieces if p.at[0] > FAR and p.name != "Visitor"]
    one = {"piece": dice.choice([p.id for p in far if p.on_table and p.kind != "commander"] or [0])}
    away = {"piece": dice.choice([p.id for p in far if p.in_transit] or [0])}
    side, commander = dice.choice(list(seat.strangers.items()))
    spot = [dice.choice((86, 90, 92, 104, 124, 140, 166)), dice.choice((16, 18, 18))]
    new = {"kind": "infantry", "side": side, "commander": dice.choice((commander, "", "New")), "at": spot}
    under_way = [m.number for m in position.state.couriers.messages if m.recipient.name.startswith("Far")]
    battles = [battle.name for battle in position.state.battles.open if battle.at[0] > FAR] or ["none"]
    return [
        ("add", new | {"formation": dice.choice(("", "Line", "Reserve", "Third"))}),
        ("add", {"kind": "commander", "side": seat.foe, "at": [dice.randint(18, 30), 16], "hidden": True}),
        *[("move", one | {"to": spot})] * 3,
        *[("move", {"piece": "Visitor", "to": [dice.randint(62, 70), 30]})] * _is_far(game, "Visitor"),
        *[("leave", one | {"exit": "Long road"})] * 2,
        *((f"{word}-force", away) for word in ("hold", "hurry")),
        (dice.choice(("lose", "remove", "hide", "force-march", "exit", "open-battle")), one),
        ("morale-check", one | {"passed": False}),
        ("roll-rally", one | {"die": 9}),
        ("enter", {"piece": f"{side} rear"}),
        ("edit", one | {"commander": dice.choice(("", "New"))}),
        ("open-battle", {"at": "Birch"}),
        ("battle-result", {"battle": dice.choice(battles), "winner": None, "lost": [one["piece"]]}),
        ("call-off-battle", {"battle": dice.choice(battles)}),
        note(dice, commander, dice.choice(list(seat.strangers.values()))),
        (
            f"{dice.choice(('hold', 'release', 'hurry', 'lose'))}-message",
            {"message": dice.choice([0, *under_way])},
        ),
        ("set-player", {"name": dice.choice("XYZ"), "commanders": [commander]}),
    ]


def _is_far(game, name):
    return game.position.piece(name).at[0] > FAR


def open_orders(game, seat, dice):
    names = "Ney's foot", "Soult's foot", "Train", "Stragglers", "Picket", "Vedette", "Jägers"
    near = [p for p in game.position.state.pieces if p.name in names and p.at[0] < FAR]
    one = {"piece": dice.choice(sorted(p.name for p in near))}
    spot = [dice.randint(18, 34), dice.choice((16, 18, 18, 22, 66))]
    battle = {"battle": next((b.name for b in game.position.state.battles.open if b.at[0] < FAR), "none")}
    table = {"table": dice.choice(list(BOXES))} if seat.options.get("own_pace") else {}
    return [
        *[("move", one | {"to": spot})] * 3,
        ("leave", one | {"exit": dice.choice(("North road", "Lane"))}),
        *[("leave", {"piece": "Vedette", "exit": "High road"})] * any(p.name == "Vedette" for p in near),
        *[("move", {"piece": "Visitor", "to": [44, 18]})] * _is_far(game, "Visitor"),
        (f"{dice.choice(('hold', 'hurry', 'recall'))}-force", one),
        ("add", {"kind": "infantry", "side": seat.us, "commander": "Ney", "at": spot}),
        ("add", {"kind": "infantry", "side": seat.foe, "commander": "Far foe", "at": spot}),
        ("drop", {"piece": "Train"}),
        ("enter", {"piece": "Late"}),
        ("morale-check", one | {"passed": False}),
        ("roll-rally", one | {"die": 9}),
        *[("open-battle", {"at": "Ash"})] * 2,
        ("battle-result", battle | {"winner": seat.us, "lost": [one["piece"]] * dice.randrange(2)}),
        note(dice, "Ney", dice.choice(list(seat.strangers.values()))),
        note(dice, *dice.sample(("Ney", "Soult"), 2)),
        ("check-supply", table),
        *[("next-turn", table)] * 3,
        ("next-turn", {}),
    ]


def tried(game, order, fields):
    try:
        return give(game, order, **fields, overrule=True)
    except NappyError:
        return game


def view_and_log(game, reader):
    known = game.read_by(reader)
    return [known.standing(), [(known.tell(entry), entry.dice, entry.turn) for entry in known.log()]]


def on_paper(game, reader):
    known = game.read_by(reader)
    return {
        "bulletin": game.rules.bulletin(known.position),
        "roster": game.roster(reader),
        "map": flat(game.scene(reader)),
        "turn 1": flat(game.at_end_of(1).summary("Turn summary", reader)),
        "story": flat(story_of(game, reader, list(moments(game, reader)))),
        **{title: flat(make(known, reader)) for title, make in prints(game.rules).items()},
    }


def play(seat, seed, steps):
    games = [start(seat)] * 2
    own_dice = [random.Random(f"{seed} {which}") for which in "ab"]
    for step in range(steps):
        for which, dice in enumerate(own_dice):
            game = games[which]
            for _ in range(dice.randrange(2 + 2 * which)):
                game = tried(game, *dice.choice(secrets(game, seat, dice)))
            games[which] = game
        shared = random.Random(f"{seed} {step}")
        order = shared.choice(open_orders(games[0], seat, shared))
        games = [tried(game, *order) for game in games]
        if step % 5 == 4:
            assert not differences(*(view_and_log(game, seat.reader) for game in games)), f"step {step}"
    return games


SEATS = {
    "commander": Seat(Reader(commander="Ney"), "French", True, {"fog": "commander", "own_pace": True}),
    "allied player": Seat(Reader(player="Ann"), "British", True, {"fog": "commander", "own_pace": True}),
    "three at war": Seat(Reader(commander="Ney"), "British", False, {"fog": "commander"}),
    "player, fog by side": Seat(Reader(player="Ann"), "French", False, {"fog": "side"}),
    "side": Seat(Reader("French"), "French", True, {"fog": "commander", "own_pace": True}),
    "allied side": Seat(Reader("British"), "British", True, {"fog": "side", "own_pace": True}),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SEATS)
def test_secrets_change_nothing_that_a_reader_is_given(name, qapp):
    seat = SEATS[name]
    games = play(seat, name, 30)
    assert not differences(*(on_paper(game, seat.reader) for game in games))
    assert games[0].standing()["pieces"] != games[1].standing()["pieces"]
    assert len(games[0].read_by(seat.reader).log()) > 15


def watched(x):
    """A British horseman on the road at that `x`, and French troops who can see the exit of the High road."""
    armies = *corps("Ney", 44, 20), piece("Horse", "cavalry", x, 18, "British")
    return campaign(armies=armies, table=table(), sighting=10, sides=[{"name": side} for side in SIDES])


def test_an_enemy_seen_to_leave_stays_in_the_log_whatever_becomes_of_him():
    left = give(watched(46), "leave", piece="Horse", exit="High road")
    arrived = give(left, "hurry-force", piece="Horse")
    assert "Horse left West" in log(left, side="French")[-1]
    for game in (arrived, *(give(arrived, word, piece="Horse") for word in ("hide", "lose", "remove"))):
        assert log(game, side="French") == log(left, side="French")


def test_an_enemy_who_came_by_a_link_unseen_is_seen_to_fall():
    game = give(give(watched(62), "leave", piece="Horse", exit="High road"), "hurry-force", piece="Horse")
    assert log(give(game, "lose", piece="Horse"), side="French")[-1] == "Horse was destroyed."
