"""Files from other programs and other countries, through the commands and the API."""

import json
from pathlib import Path

import pytest
from pytest import approx

import nappy
from nappy import catalog
from nappy.cli import main
from nappy.formats.maps.files import read_board
from nappy.formats.saves.archive import save_game
from tests.tables import HIGHWAY, feature, geojson, patch, place, river, road


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, fails=False):
        if not fails:
            main(line.split())
            return capsys.readouterr().out
        with pytest.raises(SystemExit):
            main(line.split())
        (complaint,) = capsys.readouterr().err.splitlines()
        return complaint

    return run


def names(path):
    return [piece["name"] for piece in nappy.open_game(path).show()["pieces"]]


def map_with(town, encoding):
    text = json.dumps(json.loads(geojson(HIGHWAY, place(town, 30, 36))), ensure_ascii=False)
    return text.encode(encoding)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zajączek", "cp1250"),
        ("Šiaulių", "cp1257"),
        ("Paşa", "cp1254"),
        ("Υψηλάντης", "cp1253"),
        ("Платов", "cp1251"),
        ("Général", "cp1252"),
        ("Ney", "utf-16-le"),
    ],
)
def test_an_encoding_is_never_guessed(run, name, encoding):
    Path("r.csv").write_bytes(f"name,side,kind\n{name},French,infantry\n".encode(encoding))
    Path("m.geojson").write_bytes(map_with("Łódź", "utf-8"))
    new = "new russia-1812 g.nappy --pieces r.csv --map m.geojson"
    assert "--encoding" in run(new, fails=True)
    assert not Path("g.nappy").exists()
    run(f"{new} --encoding {encoding}")
    assert names("g.nappy") == [name]
    assert nappy.measure("g.nappy", "Łódź", (40, 36))["cost"] == approx(10)
    game = nappy.new_game("russia-1812", pieces="r.csv", encoding=encoding)
    assert game.show()["pieces"][0]["name"] == name


@pytest.mark.slow
def test_orders_maps_and_routes_take_an_encoding(run):
    Path("m.geojson").write_bytes(map_with("Łódź", "cp1250"))
    Path("r.csv").write_bytes("x0,y0,x1,y1,od\n30,36,42,36,Łódź\n".encode("cp1250"))
    orders = '{"order":"set-map","file":"m.geojson"}\n{"order":"add","kind":"urn","name":"Żyto","at":"Łódź"}'
    Path("o.jsonl").write_bytes(orders.encode("cp1250"))
    run("new russia-1812-niemen g.nappy")
    assert "o.jsonl: line 2: the text is not UTF-8" in run("play g.nappy o.jsonl", fails=True)
    run("play g.nappy o.jsonl --encoding windows-1250")
    assert names("g.nappy")[-1] == "Żyto"
    assert nappy.measure("m.geojson", "Łódź", (40, 36), encoding="cp1250")["cost"] == approx(10)
    assert json.loads(run("measure m.geojson --routes r.csv --encoding cp1250"))[0]["cost"] == approx(12)


@pytest.mark.parametrize("name", ["polish", "hex", "rot13"])
def test_an_encoding_must_be_one(run, name):
    assert f"there is no encoding {name!r}" in run(f"new civil-war g.nappy --encoding {name}", fails=True)


@pytest.mark.parametrize(
    ("town", "encoding"), [("Вильна", "cp1251"), ("Königsberg", "cp1252"), ("Łódź", "utf-16-be")]
)
def test_a_save_may_hold_a_map_that_is_not_utf8(tmp_path, town, encoding):
    save_game(catalog.blank_game(read_board(map_with(town, encoding))), tmp_path / "g.nappy")
    assert nappy.measure(tmp_path / "g.nappy", town, (40, 36))["cost"] == approx(10)


def from_a_gis(*features, **members):
    Path("m.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features, **members}))


@pytest.mark.parametrize(
    "members", [{}, {"bbox": None}, {"bbox": [1, 24, 72, 48]}, {"bbox": [1, 24, 0, 72, 48, 0]}]
)
def test_a_map_from_a_gis_keeps_its_origin_and_says_its_size(run, members):
    highway = feature("road", "MultiLineString", [[(1, 24, 0), (72, 24, 0)]])
    from_a_gis(highway, patch("hills", 60, 40, 72, 48), **members)
    assert "Took the map to be 72 × 48" in run("measure m.geojson 1,24 30,24")
    assert json.loads(run("measure m.geojson 1,24 30,24 --json"))["cost"] == approx(29)
    assert "Took the map to be 72 × 48" in run("new russia-1812 g.nappy --map m.geojson")
    assert "off the table, which is 72 by 48" in run("measure g.nappy 0,0 73,1", fails=True)
    Path("o.jsonl").write_text('{"order": "set-map", "file": "m.geojson"}')
    assert "Took the map to be 72 × 48" in run("play g.nappy o.jsonl")


def test_a_map_drawn_round_another_origin_is_refused(run):
    from_a_gis(road((-36, 0), (36, 24)), place("Kovno", -20, 5))
    assert "feature 2: it lies west or south of 0, 0" in run("measure m.geojson 1,1 2,2", fails=True)


def test_a_saved_game_is_measured_with_its_own_prices_and_bridges(run):
    tables = [{"name": "East", "bbox": [30, 0, 72, 72]}]
    Path("m.geojson").write_text(json.dumps(json.loads(geojson(HIGHWAY, river(40))) | {"tables": tables}))
    Path("r.csv").write_text("name,side,kind\n")
    game = nappy.new_game("russia-1812", map="m.geojson", pieces="r.csv", options={"open-ground": 3})
    game.save("game")
    assert nappy.measure("game", (5, 5), (5, 10))["cost"] == approx(15)
    assert json.loads(run("measure game East:5,36 45,36 --json"))["cost"] == approx(10)
    game.give({"order": "destroy-bridge", "bridge": [40, 36], "overrule": True})
    game.save("game")
    assert run("measure game 35,36 45,36") == "There is no route.\n"
    run("new civil-war c.nappy")
    assert "c.nappy: this is an area map" in run("measure c.nappy 1,1 2,2", fails=True)
