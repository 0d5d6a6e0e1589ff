"""Finds the shipped maps, resources and manual: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

DOCS = _ROOT / "docs"
MAPS = _ROOT / "maps"
RESOURCES = _ROOT / "resources"
