import re

import pypdfium2
import pytest
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrinter

from nappy.draw.common.fonts import start_qt
from nappy.engine.summary import Band, Chart, Column, Figures, Heading, Listing, Row, Summary, Text
from nappy.errors import NappyError
from nappy.report.files import page_layout, pdf
from nappy.report.pages import Pages, print_summary

COLUMNS = (Column("Unit"), Column("Margin", numeric=True), Column("Route"))
ROUTE = "by road through Kovno and Vilna, then across country " * 4


def texts(document):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(document)]


def roster(count, route=""):
    rows = tuple(Row((f"Division {n}.", str(n), f"{route}end {n}.")) for n in range(count))
    return Summary("Turn 4", "", (Listing(COLUMNS, rows),))


def printer(path):
    start_qt()
    device = QPrinter(QPrinter.PrinterMode.HighResolution)
    device.setOutputFileName(str(path))
    return device


def test_every_text_is_searchable_and_never_markup(summary_saying, wordy_places):
    words = '<b>"Łódź" & Орша</b> office'
    text = " ".join(texts(pdf(summary_saying(words))))
    assert [place for place in wordy_places if f"{place} {words}" not in text] == []


def test_page_one_holds_the_figures_the_map_and_a_short_listing(summary_saying):
    first = texts(pdf(summary_saying("x"), "Letter"))[0]
    assert all(words in first for words in ("figure x", "place x", "credit x", "cell x"))


def test_a_pdf_is_all_vector(summary_saying):
    document = pdf(summary_saying("x"))
    assert not re.search(rb"/Subtype\s*/Image|/PatternType", document)
    assert len(document) < 150_000


@pytest.mark.parametrize(("paper", "points"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_the_paper_is_the_size_asked(paper, points):
    assert pypdfium2.PdfDocument(pdf(roster(1), paper))[0].get_size() == pytest.approx(points, abs=1)


@pytest.mark.slow
def test_a_long_listing_repeats_its_headings_and_numbers_its_pages():
    pages = texts(pdf(roster(2000)))
    for number, page in enumerate(pages, 1):
        assert "Unit Margin Route" in page
        assert f"Turn 4 page {number} of {len(pages)}" in page
    assert re.findall(r"Division (\d+)\.", " ".join(pages)) == [str(n) for n in range(2000)]


def test_a_wrapped_row_is_never_cut():
    pages = texts(pdf(roster(60, ROUTE)))
    assert len(pages) > 2
    for page in pages:
        assert re.findall(r"Division (\d+)\.", page) == re.findall(r"end\s+(\d+)\.", page)


def test_one_long_cell_does_not_make_the_others_wrap():
    rows = [Row(("Morand", "1", "5.3 inches north-west of Novo Troki, on the road to Vilna"))] * 20
    [page] = texts(pdf(Summary("Turn 4", "", (Listing(COLUMNS, (*rows, Row((ROUTE, "2", "")))),))))
    assert page.count("Morand 1 " + rows[0].cells[2]) == 20


def test_a_cell_taller_than_a_page_loses_nothing():
    assert " ".join(texts(pdf(roster(1, ROUTE * 60)))).count("Kovno") == 240


@pytest.mark.parametrize("filler", range(42, 54))
def test_no_heading_or_band_is_stranded_at_the_foot_of_a_page(filler):
    guard = Listing(COLUMNS, (Band("Guard"), Row(("Curial",)), Band("Reserve"), Row(("Nansouty",))))
    summary = Summary("Turn 4", "", (*roster(filler).blocks, Heading("Roster"), guard))
    for page in texts(pdf(summary, "A4")):
        assert ("Roster" in page) == ("Guard" in page) == ("Curial" in page)
        assert ("Reserve" in page) == ("Nansouty" in page)


def test_empty_blocks_print_as_nothing_much():
    blocks = (Figures(()), Listing((), ()), Listing(COLUMNS, ()), Text(""), Heading(""), Chart("", (), ()))
    [page] = texts(pdf(Summary("", "", blocks)))
    assert "Unit Margin Route" in page


@pytest.mark.parametrize("size", [QPageSize.PageSizeId.A6, QPageSize.PageSizeId.A3])
@pytest.mark.parametrize("orientation", QPageLayout.Orientation)
@pytest.mark.parametrize("resolution", [72, 600])
def test_text_keeps_within_any_paper(tmp_path, summary_saying, size, orientation, resolution):
    device = printer(tmp_path / "out.pdf")
    device.setPageSize(QPageSize(size))
    device.setPageOrientation(orientation)
    device.setResolution(resolution)
    print_summary(Summary("Turn 4", "", summary_saying("x").blocks + roster(8, ROUTE).blocks), device)
    for page in pypdfium2.PdfDocument((tmp_path / "out.pdf").read_bytes()):
        text, (width, height) = page.get_textpage(), page.get_size()
        lefts, bottoms, rights, tops = zip(*map(text.get_rect, range(text.count_rects())), strict=True)
        assert 15 < min(lefts) < 45 and 15 < width - max(rights) < 45
        assert 15 < min(bottoms) < 45 and height - max(tops) > 15


def test_a_preview_has_the_pages_of_the_pdf():
    pages = Pages(roster(200), page_layout("Letter"))
    assert len(pages) == len(texts(pdf(roster(200), "Letter")))
    assert pages.image(2, 425).size().toTuple() == (425, 550)
    assert pages.image(1, 425) != pages.image(2, 425)


def test_a_printer_gets_only_its_range_of_pages(tmp_path):
    device = printer(tmp_path / "out.pdf")
    device.setFromTo(2, 3)
    print_summary(roster(200), device)
    assert re.findall(r"page (\d+) of", " ".join(texts((tmp_path / "out.pdf").read_bytes()))) == ["2", "3"]


def test_a_range_past_the_last_page_is_refused(tmp_path):
    device = printer(tmp_path / "out.pdf")
    device.setFromTo(5, 6)
    with pytest.raises(NappyError, match="no page 5"):
        print_summary(roster(1), device)


def test_a_file_that_cannot_be_written_is_reported(tmp_path):
    with pytest.raises(NappyError, match="could not start printing"):
        print_summary(roster(1), printer(tmp_path / "missing" / "out.pdf"))
