import pytest
import shapely

from nappy.errors import NappyError
from nappy.formats.imports import boards_in, import_map
from tests.area_games import free_play, given, order
from tests.foreign import DUEL, GAME, POLYGONS, as_folder, as_zip, triplea

EAST = "Остмарк & Co"


def test_links_come_from_the_game_and_not_the_shapes(convert):
    area_map, _ = convert(triplea())
    assert {area.name: set(area.neighbours) for area in area_map.areas} == {
        "Westmark": {EAST, "Grey Sea"},
        EAST: {"Westmark"},
        "Grey Sea": {"Isle", "Westmark"},
        "Isle": {"Grey Sea"},
        "Hermitage": set(),
    }
    assert [area.name for area in area_map.areas if area.is_sea] == ["Grey Sea"]


def test_shapes_are_flipped_mended_and_kept_in_parts(convert):
    area_map, remarks = convert(triplea())
    assert (area_map.width, area_map.height) == (320, 200)
    assert area_map["Westmark"].shape.equals(shapely.box(0, 100, 100, 200) | shapely.box(0, 30, 20, 50))
    assert area_map[EAST].shape.is_valid and area_map[EAST].shape.area == 5000
    assert (area_map.area_at((250, 150)).name, area_map.area_at((250, 50)).name) == ("Isle", "Grey Sea")
    assert remarks == "Left out, because these polygons belong to no territory: Old Box."


def test_a_centre_is_kept_only_inside_its_shape(convert):
    area_map, _ = convert(triplea())
    assert [area_map[name].at for name in ("Westmark", "Grey Sea", "Isle")] == [(30, 180), (220, 50), None]


def test_the_opening_position_is_kept(convert):
    area_map, _ = convert(triplea())
    assert area_map.colours == {"Reds": "#aa0000", "Blue League": "#0000bb"}
    assert [area.owner for area in area_map.areas] == ["Reds", "", "", "Blue League", ""]
    assert {area.name: area.notes for area in area_map.areas if area.notes} == {
        "Westmark": {
            "income": 6,
            "capital": "Reds",
            "units": [{"side": "Reds", "kind": "infantry", "count": 3}],
        },
        "Grey Sea": {"income": 3},
        "Hermitage": {"units": [{"side": "Neutral", "kind": "militia", "count": 4}]},
    }


def test_one_attachment_may_serve_a_list_of_territories(convert):
    lists = """<variableList>
      <variable name="Small"><element name="Isle"/></variable>
      <variable name="Poor"><element name="$Small$"/><element name="Hermitage"/></variable>
      <variable name="Worth"><element name="1"/><element name="2"/></variable></variableList>
      <attachment foreach="$Poor$:$Worth$" name="territoryAttachment" attachTo="@Poor@">
      <option name="production" value="@Worth@"/></attachment></game>"""
    area_map, _ = convert(triplea(game=GAME.replace("</game>", lists)))
    assert [area_map[name].notes["income"] for name in ("Isle", "Hermitage")] == [1, 2]


def test_a_staircase_of_pixels_is_straightened(convert):
    stairs = " ".join(f"({n},{n}) ({n + 1},{n})" for n in range(150))
    area_map, _ = convert(triplea(game=DUEL, polygons=f"Isle < {stairs} (150,150) (0,150) >"))
    shape = area_map["Isle"].shape
    assert shapely.get_num_coordinates(shape) < 10
    assert shape.hausdorff_distance(shapely.Polygon([(0, 200), (150, 50), (0, 50)])) <= 1


@pytest.mark.parametrize("under", ["", "map/", "marks-master/map/", "marks\\map\\"])
def test_any_wrapping_gives_the_same_map(tmp_path, under):
    plain = import_map(as_folder(tmp_path / "plain", triplea()))
    litter = {"__MACOSX/._polygons.txt": b"\0\5", ".idea/x.xml": "<", "pom.xml": "<project/>"}
    wrapped = import_map(as_zip(tmp_path / "a.zip", triplea(under) | litter))
    assert (wrapped.area_map.areas, wrapped.remarks) == (plain.area_map.areas, plain.remarks)


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1251", "koi8-r"])
def test_a_game_may_declare_its_encoding(convert, encoding):
    game = GAME[1:].replace('"1.0"?', f'"1.0" encoding="{encoding}"?').encode(encoding)
    assert convert(triplea(game=game))[0][EAST].neighbours == ("Westmark",)


def test_without_properties_the_shapes_give_the_size(convert):
    area_map, _ = convert({"Polygons.TXT": POLYGONS, "game.xml": GAME})
    assert (area_map.width, area_map.height, area_map.colours) == (300, 200, {})


def test_the_game_with_most_territories_is_the_default(tmp_path):
    source = as_zip(tmp_path / "a.zip", triplea() | {"map/games/a.xml": DUEL, "map/games/old.xml": "<game>"})
    assert boards_in(source) == {"Two Marks": "5 territories, marks.xml", "Duel": "2 territories, a.xml"}
    assert import_map(source).remarks[0] == "Passed over, because the XML is damaged: old.xml."
    for words in (" duel", "A.xml", "a"):
        assert len(import_map(source, words).area_map.areas) == 2
    with pytest.raises(NappyError, match="no board or game called 'Dual'; did you mean 'Duel'"):
        import_map(source, "Dual")


def test_each_game_takes_the_outlines_of_its_own_map(convert):
    files = triplea("one/") | triplea("two/", DUEL, "Isle < (0,0) (8,0) (8,8) (0,8) >")
    assert convert(files, "Duel")[0]["Isle"].shape.area == 64
    assert convert(files)[0]["Isle"].shape.area == 400


def test_loose_ends_are_remarked_on(convert):
    more = """<territory name="Atlantis"/><territory name="ISLE"/><territory name="Bank"/>
      <connection t1="Isle" t2="Atlantis"/><connection t1="Isle" t2="Mu"/></map>"""
    polygons = POLYGONS + "\nISLE < (0,0) (5,0) (5,x) (5,5) >\nBank < (7,7) (7,7) (7,7) >"
    area_map, remarks = convert(triplea(game=GAME.replace("</map>", more), polygons=polygons))
    assert area_map["Isle"].neighbours == ("Grey Sea",) and area_map["Bank"].shape.area == 4
    for words in ("no outline: Atlantis.", "such territory: Mu.", "outlines of: ISLE.", "name: ISLE (2)."):
        assert words in remarks


def test_a_territory_with_only_its_name_among_the_polygons_is_left_out(convert):
    area_map, remarks = convert(triplea(polygons=POLYGONS.replace("< (100,150) (120,150) (120,170) >", "")))
    assert len(area_map.areas) == 4 and "they have no outline: Hermitage." in remarks


def with_more(xml):
    return triplea(game=GAME.replace("</game>", f"{xml}</game>"))


def attached(kind, to, foreach="", **options):
    written = "".join(f'<option name="{name}" value="{value}"/>' for name, value in options.items())
    return f'<attachment name="{kind}Attachment" attachTo="{to}" foreach="{foreach}">{written}</attachment>'


@pytest.mark.parametrize("spelling", ["isImpassable", "isImpassible"])
def test_impassable_land_and_water_stop_lines(convert, spelling):
    closed = {"Hermitage": "true", "Grey Sea": "TRUE", "Isle": "false"}
    area_map, _ = convert(
        with_more("".join(attached("territory", t, **{spelling: v}) for t, v in closed.items()))
    )
    assert area_map.impassable == {"Hermitage", "Grey Sea"}
    assert (area_map["Hermitage"].terrain, area_map["Grey Sea"].terrain) == ("impassable", "sea")
    landing = order("add", name="Foot", side="Reds", kind="infantry", at="Isle")
    position = free_play(area_map, order("set-options", options={"by-sea": "yes"}), landing).position
    assert not position.in_supply(position.piece("Foot"))


def test_variables_stand_in_values_and_an_empty_element_sets_nothing(convert):
    lists = """<variable name="Poor"><element name="Isle"/><element name="Hermitage"/></variable>
      <variable name="Two"><element name="2"/></variable>
      <variable name="Worth"><element name=""/><element name="$Two$"/></variable>
      <variable name="King"><element name="Blue League"/></variable>"""
    each = attached("territory", "@Poor@", "$Poor$:$Worth$", production="@Worth@", capital="$King$")
    area_map, _ = convert(with_more(lists + each))
    assert (area_map["Isle"].notes, area_map["Hermitage"].notes["income"]) == ({"capital": "Blue League"}, 2)
    with pytest.raises(NappyError, match=r"a foreach names '\$Poor\$', which is not one of its variables"):
        convert(with_more(each))


def test_a_second_attachment_takes_the_place_of_the_first(convert):
    notes = convert(with_more(attached("territory", "Westmark", production=1)))[0]["Westmark"].notes
    assert (notes["income"], notes.get("capital")) == (1, None)


def test_optional_players_and_held_units_come_into_free_play(convert):
    more = '<player name="Japanese" optional="true"/><player name="Pirates" optional="true"/>'
    area_map, _ = convert(with_more(more + '<heldUnits player="Reds" unitType="Zero" quantity="2"/>'))
    position = free_play(area_map).position
    assert position.sides == ("Reds", "Blue League", "Japanese", "Pirates", "Neutral")
    assert area_map.colours["Japanese"] == "#ff9900"
    assert [piece.name for piece in position.in_box("tray")] == ["Reds zero 1", "Reds zero 2"]


def test_the_games_aircraft_and_ships_take_no_land(convert):
    kinds = {"Zero": {"isAir": "true"}, "Man_O_War": {"isSea": "true"}, "Kern": {"isSea": "false"}}
    game = free_play(convert(with_more("".join(attached("unit", k, **own) for k, own in kinds.items())))[0])
    moves = (
        (order("add", name="It", side="Reds", kind=k), order("move", piece="It", to="Isle")) for k in kinds
    )
    assert [given(game, *two).position.owner("Isle") for two in moves] == [
        "Blue League",
        "Blue League",
        "Reds",
    ]


def test_alliances_take_effect_as_the_opening_relationships_leave_them(convert):
    league = "".join(
        f'<alliance player="{side}" alliance="A"/>' for side in ("Reds", "Blue League", "Greens")
    )
    area_map, _ = convert(with_more(league))
    position = free_play(
        area_map, order("add", name="Ally", side="Greens", kind="infantry", at=EAST)
    ).position
    assert [pact.sides for pact in position.state.options.alliances] == [("Reds", "Blue League", "Greens")]
    assert position.supply(position.piece("Ally")).way == (EAST, "Westmark")
    politics = """<relationship type="Truce" player1="Reds" player2="Greens"/>
      <relationship type="Pact" player1="Reds" player2="Greys"/>"""
    types = (
        attached("relationshipType", n, archeType=t) for n, t in (("Truce", "neutral"), ("Pact", "allied"))
    )
    position = free_play(convert(with_more(league + politics + "".join(types)))[0]).position
    assert [position.friendly("Reds", side) for side in ("Blue League", "Greens", "Greys")] == [
        True,
        False,
        True,
    ]
    assert position.friendly("Greens", "Blue League") and not position.friendly("Greys", "Blue League")


def test_the_maps_own_list_names_its_games_and_puts_them_first(tmp_path):
    files = triplea() | {"map/games/a.xml": DUEL}
    listing = "map_name: Marks\ngames:\n- {game_name: 1941, file_name: a.xml}\n"
    source = as_zip(tmp_path / "a.zip", files | {"map.yml": listing})
    assert list(boards_in(source)) == ["1941", "Two Marks"]
    assert import_map(source, "Duel").area_map.name == "1941"
    damaged = import_map(as_zip(tmp_path / "b.zip", files | {"map.yml": "games: ["}))
    assert damaged.area_map.name == "Two Marks" and "not a list of games: map.yml." in damaged.remarks[0]
