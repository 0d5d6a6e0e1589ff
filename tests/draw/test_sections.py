import pytest

from nappy.draw.common.view import SCALE_BREADTH, View
from nappy.draw.table.ground import paint_ground
from nappy.draw.table.margins import paint_scales
from nappy.draw.table.names import steady_names
from nappy.draw.table.sections import own_spans, square_labels, square_of
from nappy.table.tabletop import Section, Tabletop

WEST, EAST = Section("<b>Неман</b>", (0, 0, 30, 48)), Section("Vilna", (30, 0, 72, 48))
ABREAST = Tabletop(72, 48, sections=(WEST, EAST))
STAGGERED = Tabletop(72, 96, sections=(WEST, EAST, Section("Riga", (12, 48, 72, 96))))
VIEW = View.fitting((0, 0, 72, 48), 800, 560, 40)


def test_each_table_is_outlined_and_named_in_its_own_corner(greys):
    names = {name.words.text: (name.x, name.y) for name in steady_names(ABREAST, VIEW)}
    for section in ABREAST.sections:
        assert names[section.name] == pytest.approx(VIEW.pixel(section.bounds[:2]), abs=60)
    x, y = map(round, VIEW.pixel((30, 20)))
    assert greys(paint_ground, ABREAST, VIEW)[y, x] < 90


def test_scales_count_from_each_tables_corner(greys):
    assert own_spans(ABREAST, VIEW) == ([(0, 30), (30, 72)], [(0, 48)])
    moved = Tabletop(72, 48, sections=(Section("Vilna", (0, 0, 42, 48)),))
    east = round(VIEW.pixel((31, 0))[0])
    ours = greys(paint_scales, ABREAST, VIEW)[-SCALE_BREADTH:, east:]
    alone = greys(paint_scales, moved, VIEW.panned(30 * VIEW.scale, 0))[-SCALE_BREADTH:, east:]
    assert (ours == alone).all()


def test_staggered_tables_share_the_maps_scales_until_one_is_looked_at_alone():
    assert own_spans(STAGGERED, View.fitting((0, 0, 72, 96), 600, 800)) is None
    assert own_spans(STAGGERED, View.fitting((12, 48, 72, 96), 600, 480)) == ([(12, 72)], [(48, 96)])


@pytest.mark.parametrize(
    ("at", "square"), [((30, 0), "A1"), ((41.9, 12), "A2"), ((42, 11.9), "B1"), ((72, 48), "D4")]
)
def test_squares_count_from_the_tables_corner(at, square):
    assert square_of(at, EAST) == square


def test_letters_go_on_past_z():
    assert square_of((12 * 27, 0), Section("", (0, 0, 400, 48))) == "AB1"


def test_every_square_is_labelled_where_it_lies():
    labels = list(square_labels(ABREAST, VIEW))
    assert len(labels) == (3 + 4) * 4
    for label in labels:
        at = VIEW.left + label.x / VIEW.scale, VIEW.top - label.y / VIEW.scale
        assert label.words.text == square_of(at, WEST if WEST.holds(at) else EAST)


def test_an_aisle_in_view_does_not_take_away_a_tables_own_scales():
    hall = Tabletop(100, 48, sections=(WEST, Section("Vilna", (58, 0, 100, 48))))
    assert own_spans(hall, View.fitting((36, 0, 100, 48), 640, 480)) == ([(58, 100)], [(0, 48)])
