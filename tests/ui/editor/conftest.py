import pytest

from tests.ui.editor.pen import Pen


@pytest.fixture
def pen(hands):
    """The editor, on an empty table of 6 by 4 feet."""
    pen = Pen(hands)
    pen.new_table()
    return pen
