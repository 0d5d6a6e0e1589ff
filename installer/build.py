"""Builds the self-contained program, and this system's installers in dist/.

The program is made from the wheel, not the checkout, so it holds whatever the wheel holds.
"""

import os
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

from installer import linux, macos, windows
from installer.icons import draw_icons

CHECKOUT = Path(__file__).resolve().parent.parent
WORK, DIST = CHECKOUT / "build", CHECKOUT / "dist"
SYSTEM = {"win32": windows, "darwin": macos}.get(sys.platform, linux)


def unpacked_wheel() -> Path:
    hatch = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(WORK)]
    subprocess.run(hatch, cwd=CHECKOUT, check=True)
    with zipfile.ZipFile(next(WORK.glob("*.whl"))) as wheel:
        wheel.extractall(WORK / "wheel")
    return WORK / "wheel"


def freeze(wheel: Path) -> None:
    spec = str(Path(__file__).with_name("nappy.spec"))
    command = [
        sys.executable,
        "-m",
        "PyInstaller",
        "--log-level=WARN",
        "--distpath=.",
        "--workpath=work",
        spec,
    ]
    subprocess.run(command, cwd=WORK, env=os.environ | {"PYTHONPATH": str(wheel)}, check=True)


def build() -> None:
    SYSTEM.check_tools()
    for folder in (WORK, DIST):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    draw_icons(WORK / "icons")
    print("Freezing the program. This takes a few minutes.", flush=True)
    freeze(unpacked_wheel())
    subprocess.run([WORK / SYSTEM.COMMAND, "self-test"], cwd=WORK, check=True)
    SYSTEM.package(WORK, DIST, metadata.version("nappy"))
    for file in sorted(DIST.iterdir()):
        print(f"{file} ({file.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    try:
        build()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped. {error}")
