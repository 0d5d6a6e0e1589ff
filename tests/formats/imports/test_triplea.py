import pytest
import shapely

from nappy.errors import NappyError
from nappy.formats.imports import boards_in, import_map
from tests.foreign import DUEL, GAME, POLYGONS, as_folder, as_zip, triplea

EAST = "Остмарк & Co"


def test_links_come_from_the_game_and_not_the_shapes(convert):
    atlas, _ = convert(triplea())
    assert {area.name: set(area.neighbours) for area in atlas.areas} == {
        "Westmark": {EAST, "Grey Sea"},
        EAST: {"Westmark"},
        "Grey Sea": {"Isle", "Westmark"},
        "Isle": {"Grey Sea"},
        "Hermitage": set(),
    }
    assert [area.name for area in atlas.areas if area.is_sea] == ["Grey Sea"]


def test_shapes_are_flipped_mended_and_kept_in_parts(convert):
    atlas, remarks = convert(triplea())
    assert (atlas.width, atlas.height) == (320, 200)
    assert atlas["Westmark"].shape.equals(shapely.box(0, 100, 100, 200) | shapely.box(0, 30, 20, 50))
    assert atlas[EAST].shape.is_valid and atlas[EAST].shape.area == 5000
    assert (atlas.area_at((250, 150)).name, atlas.area_at((250, 50)).name) == ("Isle", "Grey Sea")
    assert remarks == "Left out, because these polygons belong to no territory: Old Box."


def test_a_centre_is_kept_only_inside_its_shape(convert):
    atlas, _ = convert(triplea())
    assert [atlas[name].at for name in ("Westmark", "Grey Sea", "Isle")] == [(30, 180), (220, 50), None]


def test_the_opening_position_is_kept(convert):
    atlas, _ = convert(triplea())
    assert atlas.colours == {"Reds": "#aa0000", "Blue League": "#0000bb"}
    assert [area.owner for area in atlas.areas] == ["Reds", "", "", "Blue League", ""]
    assert {area.name: area.notes for area in atlas.areas if area.notes} == {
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
    atlas, _ = convert(triplea(game=GAME.replace("</game>", lists)))
    assert [atlas[name].notes["income"] for name in ("Isle", "Hermitage")] == [1, 2]


def test_a_staircase_of_pixels_is_straightened(convert):
    stairs = " ".join(f"({n},{n}) ({n + 1},{n})" for n in range(150))
    atlas, _ = convert(triplea(game=DUEL, polygons=f"Isle < {stairs} (150,150) (0,150) >"))
    shape = atlas["Isle"].shape
    assert shapely.get_num_coordinates(shape) < 10
    assert shape.hausdorff_distance(shapely.Polygon([(0, 200), (150, 50), (0, 50)])) <= 1


@pytest.mark.parametrize("under", ["", "map/", "marks-master/map/", "marks\\map\\"])
def test_any_wrapping_gives_the_same_map(tmp_path, under):
    plain = import_map(as_folder(tmp_path / "plain", triplea()))
    litter = {"__MACOSX/._polygons.txt": b"\0\5", ".idea/x.xml": "<", "pom.xml": "<project/>"}
    wrapped = import_map(as_zip(tmp_path / "a.zip", triplea(under) | litter))
    assert (wrapped.atlas.areas, wrapped.remarks) == (plain.atlas.areas, plain.remarks)


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1251", "koi8-r"])
def test_a_game_may_declare_its_encoding(convert, encoding):
    game = GAME[1:].replace('"1.0"?', f'"1.0" encoding="{encoding}"?').encode(encoding)
    assert convert(triplea(game=game))[0][EAST].neighbours == ("Westmark",)


def test_without_properties_the_shapes_give_the_size(convert):
    atlas, _ = convert({"Polygons.TXT": POLYGONS, "game.xml": GAME})
    assert (atlas.width, atlas.height, atlas.colours) == (300, 200, {})


def test_the_game_with_most_territories_is_the_default(tmp_path):
    source = as_zip(tmp_path / "a.zip", triplea() | {"map/games/a.xml": DUEL, "map/games/old.xml": "<game>"})
    assert boards_in(source) == {"Two Marks": "5 territories, marks.xml", "Duel": "2 territories, a.xml"}
    assert import_map(source).remarks[0] == "Passed over, because the XML is damaged: old.xml."
    for words in (" duel", "A.xml", "a"):
        assert len(import_map(source, words).atlas.areas) == 2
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
    atlas, remarks = convert(triplea(game=GAME.replace("</map>", more), polygons=polygons))
    assert atlas["Isle"].neighbours == ("Grey Sea",) and atlas["Bank"].shape.area == 4
    for words in ("no outline: Atlantis.", "such territory: Mu.", "outlines of: ISLE.", "name: ISLE (2)."):
        assert words in remarks


def test_a_territory_with_only_its_name_among_the_polygons_is_left_out(convert):
    atlas, remarks = convert(triplea(polygons=POLYGONS.replace("< (100,150) (120,150) (120,170) >", "")))
    assert len(atlas.areas) == 4 and "they have no outline: Hermitage." in remarks
