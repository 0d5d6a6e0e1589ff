"""Finds the shipped maps and resources: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

MAPS = _ROOT / "maps"
RESOURCES = _ROOT / "resources"
