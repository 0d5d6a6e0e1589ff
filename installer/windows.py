"""The Windows installer. NSIS compiles it on any system."""

import os
import shutil
import subprocess
from pathlib import Path

COMMAND = "nappy/nappy.exe"


def _makensis() -> str | None:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def check_tools() -> None:
    if not _makensis():
        raise SystemExit("The build needs NSIS 3: winget install NSIS.NSIS")


def package(work: Path, dist: Path, version: str) -> None:
    settings = {"WORK": work, "VERSION": version, "OUT": dist / f"nappy-{version}-windows-setup.exe"}
    defines = (f"-D{name}={value}" for name, value in settings.items())
    script = Path(__file__).with_name("nappy.nsi")
    subprocess.run([str(_makensis()), "-V2", "-WX", *defines, script], check=True)
