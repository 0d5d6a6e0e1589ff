"""Each limit, tried at its very edge and just past it, by a process whose memory and time are capped."""

import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

from tests.benchmarks.process import measured
from tests.benchmarks.row import Row
from tests.tables import HIGHWAY, feature, geojson, patch, place

AT_THE_LIMIT, PAST_IT = (4, 300), (1, 10)
"""Gigabytes, and seconds of the processor."""
NAPPY = ("-m", "nappy")
ROSTER = "name,side,kind,x,y\n"


def started(folder, map, pieces=1):
    (folder / "map.geojson").write_bytes(map)
    rows = (f"Unit {n},French,infantry,{1 + n % 100 * 1.4},{1 + n // 100 * 0.7}\n" for n in range(pieces))
    (folder / "pieces.csv").write_text(ROSTER + "".join(rows))
    files = "--map", folder / "map.geojson", "--pieces", folder / "pieces.csv"
    game = folder / "game.nappy"
    return [(*NAPPY, "new", "russia-1812", game, *files), (*NAPPY, "report", game, folder / "summary.pdf")]


def table(folder, more):
    return started(folder, geojson(HIGHWAY, patch("woods", 50, 50, 200, 200), size=(500, 300 + more)))


def features(folder, more):
    corners = [(3 + n % 160 * 3.1, 40 + n // 160 * 2) for n in range(19_999 + more)]
    items = (
        place(f"P{n}", x, y, "village") if n % 2 else patch("woods", x, y, x + 1, y + 1)
        for n, (x, y) in enumerate(corners)
    )
    return started(folder, geojson(HIGHWAY, *items, size=(500, 300)))


def ring(x, y, radius, points):
    turns = (math.tau * n / (points - 1) for n in range(points - 1))
    path = [(round(x + radius * math.cos(t), 5), round(y + radius * math.sin(t), 5)) for t in turns]
    return [[*path, path[0]]]


def points(folder, more):
    woods = (
        feature("woods", "Polygon", ring(12 + n % 20 * 24, 20 + n // 20 * 28, 8, 10_000)) for n in range(200)
    )
    return started(folder, geojson(*woods, *[place("One more", 1, 1)] * more, size=(500, 300)))


def areas(folder, more):
    shapes = (ring(5 + n % 200 * 10, 5 + n // 200 * 10, 5, 100) for n in range(20_000 + more))
    items = (feature("area", "Polygon", shape, name=f"A{n}") for n, shape in enumerate(shapes))
    (folder / "map.geojson").write_bytes(geojson(*items, size=(2000, 1010)))
    return [reading("nappy.formats.maps.files", "load_board(path)", folder / "map.geojson")]


def pieces(folder, more):
    return started(folder, geojson(HIGHWAY), 10_000 + more)


def picture(folder, more):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    packer, height = zlib.compressobj(1), 20_000 + more
    pixels = b"".join(packer.compress(bytes(1 + 3 * 20_000)) for _ in range(height)) + packer.flush()
    head = b"IHDR" + struct.pack(">IIBBBBB", 20_000, height, 8, 2, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(b"IDAT" + pixels) + chunk(b"IEND")
    (folder / "scan.png").write_bytes(png)
    map = json.loads(geojson(HIGHWAY)) | {"picture": {"file": "scan.png", "bbox": [0, 0, 144, 72]}}
    return [
        *started(folder, json.dumps(map).encode()),
        reading("nappy.draw.common.photo", "read_photo(path.read_bytes())", folder / "scan.png"),
    ]


def save(folder, more):
    subprocess.run([sys.executable, *started(folder, geojson(HIGHWAY))[0]], check=True, capture_output=True)
    with (
        zipfile.ZipFile(folder / "game.nappy") as old,
        zipfile.ZipFile(folder / "big.nappy", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        padding = 2_000_000_000 + more - sum(member.file_size for member in old.infolist())
        for name in old.namelist():
            with new.open(name, "w") as file:
                file.write(old.read(name))
                for start in range(0, padding if name == "game.json" else 0, 10**7):
                    file.write(b" " * min(10**7, padding - start))
    return [(*NAPPY, "show", folder / "big.nappy")]


def reading(module, call, path):
    """For what no command reads on its own."""
    script = (
        f"import pathlib, sys, nappy; from {module} import *; path = pathlib.Path(sys.argv[1])\n"
        f"try: {call}\nexcept nappy.NappyError as error: sys.exit(str(error))"
    )
    return "-c", script, path


LIMITS = {
    "a table of 150,000 square inches": table,
    "20,000 features": features,
    "2,000,000 points": points,
    "20,000 areas with 2,000,000 points": areas,
    "10,000 pieces": pieces,
    "a picture of 400 megapixels": picture,
    "a save of 2 GB unpacked": save,
}


def tried(name, more):
    caps = PAST_IT if more else AT_THE_LIMIT
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NAPPY_HOME"] = folder
        commands = LIMITS[name](Path(folder), more)
        results = [measured(*command, caps=caps) for command in commands[: 1 if more else None]]
    status, complaint, *_ = next((result for result in results if result.status), results[0])
    refused = "past the limit" in complaint and complaint.count("\n") == 1
    seconds = max(result.processor_seconds for result in results)
    figure = f"{seconds:.1f} s, {max(result.gigabytes for result in results):.2f} GB"
    met = refused if more else not status
    return Row(
        f"{name}, and one more: refused" if more else name,
        figure if met else f"{figure}; status {status}: {complaint.strip()[-200:]!r}",
        f"{caps[1]} s, {caps[0]} GB",
        met,
    )


def rows():
    return (tried(name, more) for name in LIMITS for more in (0, 1))
