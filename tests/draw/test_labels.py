from dataclasses import replace
from itertools import combinations

import pytest
from shapely import LineString

from nappy.draw.common.lettering import Style, shortened, text_width, wrapped
from nappy.draw.common.view import View
from nappy.draw.table.labels import Labelling
from nappy.draw.table.names import set_names, steady_names
from nappy.engine.scene import Marker, Note, Scene
from nappy.table.tabletop import Place, Road, Tabletop

ZOOMS = [(0, 0, 144, 168), (0, 75, 100, 135), (5, 100, 40, 120)]


def collisions(labels):
    boxes = [(label, box) for label in labels for box in label.boxes()]
    return [
        (one.words.text, other.words.text)
        for (one, a), (other, b) in combinations(boxes, 2)
        if one is not other and a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]


def texts(labels):
    return sorted(label.words.text for label in labels)


def corps(**changes):
    names = ("Morand", "Friant", "Gudin")
    markers = [Marker(n, (8 + 2 * n, 10), "infantry", 0, name, "I Corps") for n, name in enumerate(names)]
    markers[0] = replace(markers[0], **changes)
    return Scene(Tabletop(20, 20), markers=tuple(markers))


@pytest.mark.parametrize("bounds", ZOOMS)
def test_no_label_or_place_name_touches_another(campaign, bounds):
    view = View.fitting(bounds, 1000, 700)
    names = steady_names(campaign.tabletop, view)
    labels = Labelling(campaign, view, names).labels
    assert len(names) > 5 and len(labels) > 10
    assert collisions(names + labels) == []


def test_more_names_appear_on_zooming_in(campaign):
    far, near = (set_names(campaign.tabletop, View.fitting(ZOOMS[0], size, size)) for size in (700, 2000))
    assert "Smolensk" in texts(far)
    assert len(far) < len(near)
    assert {place.name for place in campaign.tabletop.places} <= set(texts(near))


def test_names_stay_put_in_a_pan(campaign):
    view = View.fitting(ZOOMS[1], 1000, 700)
    before, after = (
        next(name for name in steady_names(campaign.tabletop, each) if name.words.text == "Vilna")
        for each in (view, view.panned(-330, 40))
    )
    assert (after.x, after.y) == pytest.approx((before.x - 330, before.y + 40))


def test_a_name_keeps_off_the_road():
    road = Road(LineString([(10, 10), (20, 10)]))
    tabletop = Tabletop(20, 20, roads=(road,), places=(Place("Vilna", "town", (10, 10)),))
    [name] = set_names(tabletop, View(20, 0, 20, 400, 400))
    [(_, top, right, bottom)] = name.boxes()
    assert right < 200 or bottom < 200 or top > 200


def test_a_corps_has_one_label_from_afar_and_each_piece_its_own_close_up():
    assert texts(Labelling(corps(), View(8, 0, 20, 400, 400), []).labels) == ["I Corps"]
    assert texts(Labelling(corps(), View(30, 0, 20, 600, 600), []).labels) == ["Friant", "Gudin", "Morand"]


def test_a_selected_piece_shows_its_own_label_from_afar():
    assert texts(Labelling(corps(selected=True), View(8, 0, 20, 400, 400), []).labels) == [
        "I Corps",
        "Morand",
    ]


def test_a_heap_of_selected_pieces_and_notes_are_all_labelled():
    heap = tuple(Marker(n, (10, 10), "infantry", 0, f"Division {n}", selected=True) for n in range(16))
    scene = Scene(Tabletop(20, 20), markers=heap, notes=(Note((10, 10), "Out by 2.3″", "warning"),))
    labels = Labelling(scene, View(30, 0, 20, 600, 600), []).labels
    assert len(labels) == 17
    assert collisions(labels) == []


@pytest.mark.parametrize(
    "text", ["by road through Kovno and Vilna, then across country", "Ж" * 90, "a\tb\n\nc"]
)
def test_wrapping_fits_the_width_and_loses_no_letter(text):
    lines = wrapped(text, Style(11), 80)
    assert all(text_width(line, Style(11)) <= 80 for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


@pytest.mark.parametrize("word", ["Saint-Cyr", "6-4-2", "I/II", "<b>Far</b>", "1812\u201313", "Dokhturoff"])
@pytest.mark.parametrize("style", [Style(11), Style(15, serif=True, italic=True)])
def test_a_word_stays_whole_and_on_its_line_if_it_just_fits(word, style):
    width = text_width(f"Corps {word}", style)
    assert wrapped(f"Corps {word} marches", style, width + 0.1) == [f"Corps {word}", "marches"]
    assert wrapped(f"Corps {word}", style, width - 1) == ["Corps", word]


def test_shortening_marks_the_cut():
    short = shortened("Imperial Headquarters " * 50, Style(11), 90)
    assert short.startswith("Imperial") and short.endswith("…")
    assert text_width(short, Style(11)) <= 90
