"""Two games that differ only in what a side cannot see give that side the same view, log and prints."""

import json
import random
import unicodedata
from dataclasses import dataclass

import pypdfium2
import pytest

from nappy import catalog
from nappy.engine.log import BOTH
from nappy.engine.position import Reader
from nappy.errors import NappyError
from nappy.report.export import export
from nappy.shipped import MAPS
from tests.area_games import free_play, given, order, squares, told
from tests.tables import enemy, game_of, piece, place
from tests.views import differences, everything_for, view_and_log


@dataclass
class Case:
    """`spots` are where the `keeper` hides pieces. Nothing there changes a verdict."""

    game: object
    viewer: str
    keeper: str
    kinds: tuple
    spots: list
    script: tuple = ()
    """Orders of the game's own, which both games are given in turn."""

    @property
    def on_table(self):
        return not isinstance(self.spots[0], str)


def table(viewer, keeper, **options):
    game = game_of(
        piece("Friant", "infantry", 20),
        piece("Murat", "cavalry", 100, 8, formation="Reserve"),
        piece("Train", "supply-train", 10, load="3 barrels"),
        enemy("Tuchkov", 100, 66, formation="Reserve"),
        features=[place("Vilna", 24, 36)],
        **options,
    )
    script = [
        order("move", piece="Friant", to=[24, 36]),
        order("drop", piece="Train"),
        order("check-supply"),
        order("plan-chain", to=["Vilna"]),
        order("drop", piece="Train"),
    ]
    spots = [[x, y] for x in range(60, 80, 4) for y in ((4, 8) if keeper == "French" else (64, 68))]
    return Case(game, viewer, keeper, ("cavalry", "infantry", "barrel"), spots, script)


def areas(game, viewer, keeper, kinds, example=None):
    lines = (MAPS / example).read_text("utf-8").splitlines() if example else []
    script = [json.loads(line) for line in lines if line.startswith("{")]
    land = [area for area in game.position.area_map.areas if not area.is_sea and area.name not in str(script)]
    spots = [area.name for area in land if area.owner == keeper] or [area.name for area in land]
    return Case(game, viewer, keeper, kinds, spots[:6], script)


def shipped(id, *rest):
    return areas(catalog.new_game(id, seed=catalog.games.EXAMPLE_SEED), *rest, f"{id}/example.jsonl")


CASES = {
    "1812, hidden Russians": lambda: table("French", "Russian"),
    "1812, hidden French": lambda: table("Russian", "French"),
    "1812, short sight": lambda: table("French", "Russian", sighting=30),
    "1812, the players' screen": lambda: table(BOTH, "Russian"),
    "free play": lambda: areas(free_play(squares("RRBB", "RRBB")), "Blue", "Red", ("infantry", "armour")),
    "neutrality": lambda: shipped("neutrality", "Germany", "Soviet Union", ("infantry", "armor")),
    "world at war": lambda: shipped("world-at-war", "Britain", "Germany", ("infantry", "armor")),
    "mason-dixon": lambda: shipped("mason-dixon", "USA", "CSA", ("infantry",)),
}


def put(case, spot):
    return {"x": spot[0], "y": spot[1]} if case.on_table else {"area": spot}


def hidden_in(game, case):
    return [p.id for p in game.position.pieces.values() if p.hidden and p.side == case.keeper]


def secret_order(game, case, dice, spared):
    new = {"kind": dice.choice(case.kinds), "side": case.keeper}
    spot, names = dice.choice(case.spots), ["Spy", f"{case.keeper} {new['kind']} {dice.randint(1, 3)}"]
    orders = [
        order("add", **new, at=spot, hidden=True),
        order("add", **new, at=spot, hidden=True, name=dice.choice(names)),
        order("add", **new, at=spot, hidden=True, **grouped(case)),
        order(
            "import-roster", rows=[{"name": dice.choice(names), "hidden": "yes", **new, **put(case, spot)}]
        ),
    ]
    if hidden := [id for id in hidden_in(game, case) if id not in spared]:
        id = dice.choice(hidden)
        orders += [
            order("move", piece=id, to=spot),
            order("edit", piece=id, name=dice.choice(names)),
            order("remove", piece=id),
            *[order(word, piece=id) for word in ("lose", "morale-check") if case.on_table],
        ]
    return dice.choice(orders)


def grouped(case):
    return {"formation": "Column"} if case.on_table else {"commander": "Column"}


def open_orders(game, case, dice, script):
    """The same in both games as far as the viewer can tell, though hidden pieces may join in."""
    new = {"kind": dice.choice(case.kinds), "side": case.keeper}
    spot, choice, step = dice.choice(case.spots), dice.randrange(9), dice.random()
    unseen = game.position.unseen_by(case.viewer)
    seen = [
        p for p in game.position.pieces.values() if p.id not in unseen and p.commander in ("Column", "Lone")
    ]
    seen += [p for p in game.position.pieces.values() if p.id not in unseen and p.formation == "Column"]
    one = [seen[int(step * len(seen))].id] if seen else []
    match choice:
        case 0:
            return [order("add", **new, at=spot, commander="Lone")]
        case 1 | 2:
            return [order("add", **new, at=spot, **grouped(case))]
        case 3 if one:
            return [order("move", pieces=[*hidden_in(game, case)[:2], *one], to=spot)]
        case 4 if one:
            return [order("hide" if step < 0.7 else "remove", pieces=one)]
        case 5 if any("Column" in (p.formation, p.commander) for p in seen):
            return [order("move", **grouped(case), to=spot)]
        case 6 if not case.script or case.on_table:
            return [order("next-turn")]
    return script


def tried(game, *orders):
    try:
        return given(game, *(each | {"overrule": True} for each in orders))
    except NappyError:
        return game


def ambush(game, case, dice):
    """A piece is added in secret, among other secrets, and comes out at a spot that both games share."""
    game = tried(
        game, order("add", kind=case.kinds[0], side=case.keeper, at=dice.choice(case.spots), hidden=True)
    )
    id = game.position.state.pieces[-1].id
    game = tried(game, secret_order(game, case, dice, spared=[id]))
    return given(game, order("edit", piece=id, at=case.spots[0]), order("hide", piece=id, on=False))


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", CASES)
def test_secrets_change_nothing_that_the_enemy_is_given(name, seed):
    case = CASES[name]()
    games, script = [case.game, case.game], iter(case.script)
    own_dice = [random.Random(f"{seed} {which}") for which in "ab"]
    for step in range(24):
        scripted = [next(script, order("next-turn"))]
        for which, dice in enumerate(own_dice):
            game = games[which]
            for _ in range(dice.randrange(1 + 2 * which)):
                game = tried(game, secret_order(game, case, dice, spared=()))
            if step % 8 == 5:
                game = ambush(game, case, dice)
            orders = open_orders(game, case, random.Random(f"{seed} {step}"), [])
            games[which] = tried(tried(game, *orders), *scripted)
        assert not differences(*(view_and_log(game, case.viewer) for game in games)), f"step {step}"
    if case.viewer != BOTH:
        assert not differences(*(everything_for(game, case.viewer) for game in games))
    assert view_and_log(games[0], case.keeper) != view_and_log(games[1], case.keeper)
    assert len(told(games[0], case.viewer)) > 5


def test_in_the_civil_war_a_generals_choice_is_the_only_secret():
    game = catalog.new_game("civil-war", seed=catalog.games.EXAMPLE_SEED)
    with pytest.raises(NappyError, match="none can be hidden"):
        given(game, order("add", kind="corps", side="Union", at="Ohio", hidden=True))
    compared = 0
    for each in shipped("civil-war", "", "", ()).script:
        battles = game.standing()["battles"] if each["order"] in ("choose", "fight") else []
        if each.get("area") in [battle["area"] for battle in battles if not battle["stances"]]:
            for chooser, viewer in (("Union", "Confederacy"), ("Confederacy", "Union")):
                a, b = (
                    given(game, order("choose", area=each["area"], side=chooser, stance=stance))
                    for stance in ("attack", "defend")
                )
                assert not differences(everything_for(a, viewer), everything_for(b, viewer))
                assert everything_for(a, chooser) != everything_for(b, chooser)
            compared += 1
        if compared == 3:
            return
        game = given(game, each)
    pytest.fail("the example has too few battles")


def russians(game, viewer=None):
    return [(p["name"], p["id"]) for p in game.seen_by(viewer).standing()["pieces"] if p["side"] == "Russian"]


def test_hidden_pieces_are_lettered_and_leave_no_gap():
    cavalry = order("add", kind="cavalry", side="Russian", at=[60, 44])
    game = given(game_of(piece("Friant", "infantry", 20)), *[cavalry | {"hidden": True}] * 2, cavalry)
    assert [name[-1] for name, _ in russians(game)] == ["A", "B", "1"]
    assert russians(game, "French") == [("Russian cavalry 1", 2)]
    game = given(game, order("hide", piece="Russian cavalry B", on=False))
    game = given(game, order("move", piece="Russian cavalry B", by=[1, 0]))
    assert [name for name, _ in russians(game, "French")] == ["Russian cavalry 1", "Russian cavalry"]
    assert told(game, "French")[-1].startswith("Russian cavalry moved")
    assert told(game, "Russian")[-1].startswith("Russian cavalry B moved")


def test_a_place_taken_in_secret_is_news_when_others_are_seen_there():
    game = game_of(piece("Friant", "infantry", 20), features=[place("Vilna", 30, 36), place("Evye", 25, 36)])
    raided = given(game, order("add", kind="cavalry", at=[30, 36], hidden=True))
    a, b = (given(each, order("move", piece="Friant", to=[30, 36])) for each in (game, raided))
    assert told(a, "Russian") == told(b, "Russian")
    assert told(b, "Russian")[-1] == "The French took Evye and Vilna."


def test_cargo_of_a_hidden_ship_leaves_no_gap():
    rows = [
        {"name": "Ship", "side": "Red", "kind": "transport", "area": "A1", "hidden": "yes"},
        {"name": "", "side": "Red", "kind": "infantry", "area": "A1", "aboard": "Ship"},
        {"name": "", "side": "Red", "kind": "infantry", "area": "B1"},
    ]
    a, b = (free_play(squares("~RB"), order("import-roster", rows=some)) for some in (rows, rows[2:]))
    assert everything_for(a, "Blue") == everything_for(b, "Blue")


def test_a_field_that_nobody_has_listed_is_secret():
    game = free_play(squares("RB"), order("add", kind="infantry", side="Red", at="A1"))
    whole = game.position
    assert type(whole.state.pieces[0]).public.count("notes") == 0 == type(whole.state).public.count("dice")
    noted = given(game, order("import-roster", rows=[{"side": "Red", "kind": "spy", "Orders": "Raid"}]))
    assert noted.seen_by("Red").position.state.pieces[-1].notes == {"Orders": "Raid"}
    assert noted.seen_by("Blue").position.state.pieces[-1].notes == {}


@pytest.mark.parametrize("ending", [".pdf", ".html", ".csv"])
def test_a_printed_file_has_no_word_of_a_hidden_piece(tmp_path, qapp, ending):
    game = game_of(piece("Friant", "infantry", 20), enemy("Griffin's rifles", 60, status="hidden"))

    def words(side):
        export(game, path := tmp_path / f"print{ending}", Reader(side))
        if ending != ".pdf":
            return path.read_text("utf-8")
        text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
        return unicodedata.normalize("NFKC", text)

    assert "Griffin" in words("Russian") and "Griffin" not in words("French")
