import pytest

from nappy.formats.imports import import_map
from nappy.formats.maps.files import board_of
from tests.foreign import as_zip


@pytest.fixture
def convert(tmp_path):
    """The map as it reads back from its file, and the remarks on it."""

    def convert(files, board=None):
        imported = import_map(as_zip(tmp_path / "source.zip", files), board)
        return board_of(imported.area_map).area_map, "\n".join(imported.remarks)

    return convert
