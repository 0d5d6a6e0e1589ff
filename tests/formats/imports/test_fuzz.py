"""Whatever is done to a source, it gives a map that reads back, or a refusal."""

import re

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from nappy.errors import NappyError
from nappy.formats.imports import import_map
from nappy.formats.maps.files import board_of
from tests.foreign import board, hexes, picture, tag, triplea, vassal, zipped, zone
from tests.fuzzing import fuzz

SPOTS = tag("RegionGrid", *(tag("Region", name="Box", originx=x, originy=260) for x in (30, 60)))
ZONES = tag(
    "ZonedGrid",
    hexes(
        "ObliqueHexGridNumbering", hOff=1, vLeading=1, sep="", hType="N", vDescend="true", hDescend="false"
    ),
    zone("Box", 0, 0, 80, 100),
    zone("Pile", 40, 50, 120, 150),
    zone("Inset", 240, 0, 400, 150, hexes(sideways=True, vOff=3)),
    zone("Track", 240, 200, 400, 300, tag("SquareGrid", tag("SquareGridNumbering", hOff=1), dx=40, y0=9)),
    zone("Towns", 0, 200, 90, 300, SPOTS, locationFormat="$gridLocation$"),
)
SOURCES = {
    "triplea": triplea(),
    "vassal": vassal(board(ZONES)),
    "vassal with a GIF": vassal(board(hexes())) | {"images/map.png": picture(kind="GIF")},
    "vassal with a JPEG": vassal(board(hexes())) | {"images/map.png": picture(kind="JPEG")},
    "vassal with no image": vassal(board(ZONES, image="lost.png", width="", height="")),
}
ODD = [
    "",
    " ",
    "0",
    "-1",
    "1",
    "0.001",
    "1e9",
    "nan",
    "-inf",
    "999",
    "499999",
    "9" * 30,
    "true",
    "Isle",
    "A",
]
VALUES = st.sampled_from([*ODD, "&#10;", "é", "1,1;1,1", "Box"]) | st.integers(-500, 500).map(str)
VALUE = re.compile(rb'(?<==")[^"]*(?=")')
NUMBER = re.compile(rb"\d+")


def spoilt(data, content):
    if data.draw(st.integers(0, 4)) and (
        found := list(data.draw(st.sampled_from([VALUE, NUMBER])).finditer(content))
    ):
        start, end = data.draw(st.sampled_from(found)).span()
        return content[:start] + data.draw(VALUES).encode() + content[end:]
    return scratched(data, content)


def scratched(data, content):
    start = data.draw(st.sampled_from(range(len(content) + 1)))
    patch = data.draw(st.binary(min_size=1, max_size=4))
    return content[:start] + patch + content[start + data.draw(st.sampled_from([len(patch), 0, 50])) :]


def check(path, content):
    path.write_bytes(content)
    try:
        area_map = import_map(path).area_map
    except NappyError as error:
        assert str(error).startswith(f"{path}: ")
        reject()
    assert [(a.name, set(a.neighbours)) for a in board_of(area_map).area_map.areas] == [
        (a.name, set(a.neighbours)) for a in area_map.areas
    ]


@pytest.mark.parametrize("source", SOURCES)
@fuzz(10)
@given(data=st.data())
def test_spoilt_files(tmp_path_factory, source, data):
    files = {name: text.encode() if isinstance(text, str) else text for name, text in SOURCES[source].items()}
    for name in data.draw(st.lists(st.sampled_from(list(files)), min_size=1, max_size=6)):
        files[name] = spoilt(data, files[name])
    check(tmp_path_factory.getbasetemp() / "spoilt.zip", zipped(files))


@pytest.mark.parametrize("source", ["triplea", "vassal"])
@fuzz(10)
@given(data=st.data())
def test_spoilt_archives(tmp_path_factory, source, data):
    check(tmp_path_factory.getbasetemp() / "spoilt.zip", scratched(data, zipped(SOURCES[source])))
