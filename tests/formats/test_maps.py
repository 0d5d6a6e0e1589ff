from dataclasses import fields, replace

import pytest

from nappy import catalog
from nappy.errors import NappyError
from nappy.formats.maps.features import picture_name
from nappy.formats.maps.files import board_of, load_board, save_map
from nappy.formats.maps.tables import read_tabletop
from nappy.plane import Caption, Underlay
from nappy.shipped import MAPS
from nappy.table.tabletop import Section
from tests.tables import HIGHWAY, geojson, patch, place, river

FILES = [path for scenario in catalog.scenarios() for path in (scenario.map, *scenario.other_maps)]
SHIPPED = [path.relative_to(MAPS).with_suffix("").as_posix() for path in FILES]
SHIPPED_TABLES = [stem for stem in SHIPPED if stem.startswith(("russia-1812/", "belgium-1815/"))]
SHIPPED_ATLASES = [stem for stem in SHIPPED if stem not in SHIPPED_TABLES]
PICTURE = Underlay(b"\x89PNG not decoded here", (0, 0, 144, 72))
FEATURES = (
    HIGHWAY,
    river(40.123456789, width=2, name="Niemen"),
    patch("sand", 1, 1, 9, 9, cost=3),
    patch("ford", 39, 1, 42, 3),
    place('<b>"Вильна"</b>', 5, 36, points=3, objective=True),
)
TABLE = replace(
    read_tabletop(geojson(*FEATURES)),
    name="=Our table",
    credit="The club",
    captions=(Caption("Литва", (9, 9), 15),),
    sections=(Section("North table", (0, 36, 144, 72)),),
    edges={"French": "south"},
    underlay=PICTURE,
)


def facts(table):
    picture = table.underlay and (table.underlay.data, table.underlay.bounds)
    kept = {name: getattr(table, name) for name in table.__dataclass_fields__}
    return kept | {"underlay": picture, "notes": [place.notes for place in table.places]}


def test_a_saved_map_comes_back_the_same(tmp_path):
    save_map(TABLE, tmp_path / "ours.geojson")
    board = load_board(tmp_path / "ours.geojson")
    assert facts(board.tabletop) == facts(TABLE)
    assert board.digest == board_of(board.tabletop).digest


@pytest.mark.slow
@pytest.mark.parametrize("stem", SHIPPED_ATLASES)
def test_a_shipped_area_map_is_unchanged_by_saving(stem):
    before = load_board(MAPS / f"{stem}.geojson").map
    after = board_of(before).map
    assert all(getattr(after, f.name) == getattr(before, f.name) for f in fields(before) if f.name != "areas")
    for a, b in zip(after.areas, before.areas, strict=True):
        assert a.shape.equals(b.shape) and replace(a, shape=b.shape) == b


@pytest.mark.parametrize("stem", SHIPPED_TABLES)
def test_a_shipped_table_is_unchanged_by_saving(stem):
    before = load_board(MAPS / f"{stem}.geojson").tabletop
    after = board_of(before).tabletop
    assert facts(after) | {"terrain": ()} == facts(before) | {"terrain": ()}
    assert all(a.shape.equals(b.shape) for a, b in zip(after.terrain, before.terrain, strict=True))


def test_a_missing_picture_is_named(tmp_path):
    save_map(TABLE, tmp_path / "ours.geojson")
    (tmp_path / picture_name(PICTURE)).unlink()
    with pytest.raises(NappyError, match=rf"ours\.geojson: picture: .*{picture_name(PICTURE)}"):
        load_board(tmp_path / "ours.geojson")


def test_a_picture_must_be_beside_its_map(tmp_path):
    save_map(TABLE, path := tmp_path / "ours.geojson")
    path.write_bytes(path.read_bytes().replace(b'"picture-', b'"../picture-'))
    with pytest.raises(NappyError, match="in the same folder as the map"):
        load_board(path)


def test_a_map_past_a_limit_is_not_written(tmp_path):
    with pytest.raises(NappyError, match="past the limit of 150,000"):
        save_map(replace(TABLE, width=5000), tmp_path / "ours.geojson")
    assert not list(tmp_path.iterdir())
