"""`nappy import`, and all that it refuses."""

import json
import random
import stat
import struct
import zipfile
import zlib

import pytest

from nappy.cli import main
from nappy.formats.maps import features
from tests.foreign import (
    DUEL,
    GAME,
    POLYGONS,
    as_folder,
    as_zip,
    board,
    hexes,
    picture,
    tag,
    triplea,
    vassal,
    zipped,
    zone,
)

MODULE = vassal(board(hexes()))


@pytest.fixture
def refusal(tmp_path, capsys):
    """The one line of complaint, having checked that nothing was written."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def refusal(source, out="map.geojson"):
        before = files()
        with pytest.raises(SystemExit) as stop:
            main(["import", str(source), str(tmp_path / out)])
        (complaint,) = capsys.readouterr().err.splitlines()
        assert stop.value.code == 1 and files() == before
        return complaint

    return refusal


def test_it_writes_the_map_and_its_image_and_says_what_it_made(tmp_path, capsys):
    out = tmp_path / "map.geojson"
    main(["import", str(as_zip(tmp_path / "a.vmod", MODULE)), str(out)])
    assert "65 hexes, 163 links and a picture of 400 × 300 pixels." in capsys.readouterr().out
    document = json.loads(out.read_bytes())
    first = document["features"][0]["properties"]
    assert (first["kind"], first["name"], first["neighbours"]) == ("area", "0101", ["0102", "0201", "0200"])
    assert (tmp_path / document["picture"]["file"]).read_bytes() == MODULE["images/map.png"]


def test_a_different_map_is_replaced_only_on_request(tmp_path, capsys, refusal):
    source, out = as_folder(tmp_path / "marks", triplea() | {"duel.xml": DUEL}), tmp_path / "map.geojson"
    for _ in range(2):
        main(["import", str(source), str(out), "--board", "Duel"])
    assert "add --replace" in refusal(source)
    main(["import", str(source), str(out), "--replace"])
    made, remark, others = capsys.readouterr().out.splitlines()
    assert made.endswith("5 areas (1 water) and 3 links.") and "Old Box" in remark and '"Duel"' in others


def test_no_image_is_left_when_the_map_cannot_be_written(tmp_path, refusal):
    (tmp_path / "taken").mkdir()
    assert "taken" in refusal(as_zip(tmp_path / "a.vmod", MODULE), "taken")


def claiming(size, content):
    """A module whose last file is said to be of that size, with the checksum to match."""
    data = bytearray(zipped(MODULE | {"images/spare.png": content}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 16, zlib.crc32(content[:size]))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    return data


def vast_png():
    data = bytearray(picture())
    struct.pack_into(">II", data, 16, 20_001, 20_000)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    return bytes(data)


def link_to(target):
    member = zipfile.ZipInfo("images/link")
    member.external_attr = stat.S_IFLNK << 16
    return {member: target}


def scribble():
    dice = random.Random(1)
    return " ".join(f"({dice.randrange(999)},{dice.randrange(999)})" for _ in range(1500))


def with_entity(entity):
    return GAME.replace('SYSTEM "game.dtd"', f"[<!ENTITY a {entity}>]").replace("Two Marks", "&a;")


DOUBLING = "".join(
    f'<variable name="v{n + 1}"><element name="$v{n}$"/><element name="$v{n}$"/></variable>'
    for n in range(60)
)
CROWD = "".join(f'<territory name="{n}"/>' for n in range(20_001))
BAD = {
    "empty": (b"", "not a folder, a zip"),
    "cut short": (zipped(MODULE)[:-30], "damaged"),
    "bit rot": (zipped(MODULE | {"a": "notes"}, zipfile.ZIP_STORED).replace(b"notes", b"nates"), "damaged"),
    "no map": ({"readme.txt": "hello"}, "neither"),
    "packed twice": ({"game.vmod": zipped(MODULE)}, "import game.vmod"),
    "bzip2": (zipped(MODULE, zipfile.ZIP_BZIP2), "unusual way"),
    "climbing": (MODULE | {"images/../../evil.png": ""}, "leads outside"),
    "climbing on Windows": (triplea() | {"..\\evil": ""}, "leads outside"),
    "absolute": (triplea() | {"/evil": ""}, "leads outside"),
    "on a drive": (triplea() | {"C:evil": ""}, "leads outside"),
    "linked out": (MODULE | link_to("../../secret"), "leads outside"),
    "image outside": (vassal(board(hexes(), image="../../secret.png")), "leads outside"),
    "vast": (claiming(2_000_000_001, b"x"), "limit of 2 GB"),
    "lying": (claiming(10, bytes(5_000_000)), "false size"),
    "vast image": (
        vassal(board()) | {"images/map.png": vast_png()},
        "no image that Nappy can show: it is past the limit of 400 megapixels",
    ),
    "half a PNG": (MODULE | {"images/map.png": picture()[:-40]}, "map.png: the image is damaged"),
    "half a JPEG": (MODULE | {"images/map.png": picture(kind="JPEG")[:-400]}, "the image is damaged"),
    "entity": (
        triplea(game=with_entity('"aaaa"')) | {"duel.xml": DUEL},
        "marks.xml: the XML declares an entity",
    ),
    "outside entity": (triplea(game=with_entity('SYSTEM "centers.txt"')), "declares an entity"),
    "entity in a module": ({"buildFile": '<!DOCTYPE a [<!ENTITY % a "b">]><a/>'}, "declares an entity"),
    "half the XML": (triplea(game=GAME[:400]), "marks.xml: the XML is damaged"),
    "no game": ({"polygons.txt": POLYGONS}, "no game file"),
    "half a line": (triplea(polygons=POLYGONS[:130]), "polygons.txt: line 2: expected a name"),
    "another map's outlines": (triplea(polygons="Mu < (0,0) (1,1) (0,1) >"), "no outline for any"),
    "far point": (triplea(polygons="Isle < (0,0) (1,1) (0,99999999) >"), "Isle: a point is more than"),
    "scribble": (triplea(polygons=f"Isle < {scribble()} >"), "Isle: the outline crosses itself too often"),
    "odd income": (triplea(game=GAME.replace('"6"', '"six"')), "Westmark: its production, 'six'"),
    "doubling lists": (
        triplea(game=GAME.replace("<map>", DOUBLING + "<map>")),
        "variables are past the limit",
    ),
    "too many areas": (triplea(game=f"<game>{CROWD}</game>"), "limit of 20,000 areas"),
    "too many hexes": (vassal(board(hexes(), image="", width=9000, height=9000)), "limit of 20,000 hexes"),
    "too many squares": (vassal(board(tag("SquareGrid", dx=1, dy=1))), "limit of 20,000 areas"),
    "heaped zones": (
        vassal(board(tag("ZonedGrid", *[zone("A", 0, 0, 9, 9)] * 1500))),
        "on top of each other",
    ),
    "no pitch": (vassal(board(tag("HexGrid", dx=0))), "board 'Main': HexGrid: dx=0"),
    "not a number": (vassal(board(tag("HexGrid", dy="NaN"))), "dy='NaN' is not a usable number"),
    "nested": ({"buildFile": "<Board>" * 200}, "too deeply nested"),
    "too many polygons": (triplea(polygons="Isle " + "<>" * 100_001), "limit of 100,000 polygons"),
    "no board": (vassal(), "has no board"),
    "bare board": (vassal(board(image="lost.png")), "no grid or zones"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_archive_is_refused(tmp_path, refusal, case):
    content, cause = BAD[case]
    (tmp_path / "bad.zip").write_bytes(zipped(content) if isinstance(content, dict) else content)
    complaint = refusal(tmp_path / "bad.zip")
    assert "bad.zip: " in complaint and cause in complaint


def test_points_are_counted_after_simplifying(tmp_path, refusal, monkeypatch):
    monkeypatch.setattr(features, "MOST_POINTS", 50)

    def edged(depth):
        edge = " ".join(f"({n * 4},{n % 2 * depth})" for n in range(100))
        return as_zip(tmp_path / "a.zip", triplea(game=DUEL, polygons=f"Isle < {edge} (400,90) (0,90) >"))

    assert "limit of 50 points" in refusal(edged(9))
    main(["import", str(edged(0)), str(tmp_path / "map.geojson")])


def test_a_link_out_of_a_folder_is_not_followed(tmp_path, refusal):
    source = as_folder(tmp_path / "module", MODULE)
    (source / "images/map.png").rename(tmp_path / "private.png")
    (source / "images/map.png").symlink_to(tmp_path / "private.png")
    assert "leads outside the folder" in refusal(source)
    assert "nowhere: No such file" in refusal(tmp_path / "nowhere")


def test_a_doctype_is_never_read(tmp_path, convert):
    (tmp_path / "game.dtd").write_text('<!ATTLIST territory water CDATA "true">')
    area_map, _ = convert(triplea(game=GAME.replace("game.dtd", (tmp_path / "game.dtd").as_uri())))
    assert not area_map["Isle"].is_sea


def test_the_grid_comes_in_without_an_image_that_is_too_large(convert):
    area_map, remarks = convert(vassal(board(tag("HexGrid", dy=2000))) | {"images/map.png": vast_png()})
    assert (area_map.width, area_map.height, area_map.underlay, len(area_map.areas)) == (
        20_001,
        20_000,
        None,
        120,
    )
    assert "map.png, is past the limit of 400 megapixels, so the map has no picture." in remarks
