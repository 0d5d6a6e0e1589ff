"""The turn summary on one page."""

import pypdfium2
import pytest

from nappy import catalog
from nappy.engine.position import Reader
from nappy.engine.summary import Column, Heading, Listing, Row, Summary, Text
from nappy.report import files
from tests.tables import game_of, give, piece


def pages(summary, paper="A4"):
    read = pypdfium2.PdfDocument(files.pdf(summary, paper))
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in read]


def test_a_long_part_is_cut_and_says_so_but_keeps_what_is_urgent_and_spares_the_short():
    rows = tuple(Row((f"unit{number}.",), strong=number == 299) for number in range(300))
    blocks = (Heading("Long"), Listing((Column("Unit"),), rows), Heading("Short"), Text("one"), Text("two"))
    [page] = pages(Summary("Title", "", blocks, most_pages=1))
    shown = sum(f"unit{number}." in page for number in range(300))
    assert shown > 20 and f"And {300 - shown} more" in page
    assert all(words in page for words in ("unit0.", "unit299.", "Short one two"))


def test_one_endless_paragraph_does_not_take_a_second_page():
    [page] = pages(Summary("Title", "", (Heading("Post"), Text("word " * 9000)), most_pages=1))
    assert page.count("word") > 200 and "The full summary has the rest" in page


def test_each_sheet_has_a_page_and_a_title_of_its_own():
    sheets = tuple(
        Summary("Turn 1", f"For {name}", (Text("news"),), most_pages=1) for name in ("Ney", "Soult")
    )
    summary = Summary("Sheets", "", (), sheets=sheets)
    assert [("Ney" in page, "Soult" in page) for page in pages(summary)] == [(True, False), (False, True)]
    assert files.html(summary).count(b"<h1>Turn 1</h1>") == 2


def test_the_referee_reads_events_first_and_a_player_what_is_wrong():
    game = give(game_of(piece("Morand", "infantry", 100)), "move", piece="Morand", to=(101, 36))

    def first(reader):
        return next(b.text for b in game.summary("Turn summary", reader).blocks if isinstance(b, Heading))

    assert (first(Reader()), first(Reader("French"))) == ("What happened", "Out of supply")


def test_one_units_move_is_not_told_as_its_corps():
    corps = (piece(name, "infantry", 10, formation="I Corps") for name in ("Morand", "Gudin"))
    game = give(game_of(*corps), "move", piece="Morand", to=(12, 36))
    assert Text("French moves: Morand.") in game.summary("Turn summary", Reader()).blocks


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_an_army_out_of_supply_still_fits_and_the_full_summary_lists_everyone(paper):
    game = give(catalog.new_game("russia-1812"), "set-options", options={"edge-range": 0, "enemy-radius": 0})
    game = give(game, "remove", pieces=[depot.id for depot in game.position.depots("French")])
    assert len(game.position.supply.cut_off()) > 20
    for reader, most in ((Reader("French"), 1), (Reader(commander="Davout"), 1), (Reader(), 2)):
        assert len(pages(game.summary("Turn summary", reader), paper)) <= most
    full = " ".join(pages(game.summary("Full summary", Reader("French")), paper))
    assert all(unit.name in full for unit in game.position.on_table("French"))


def test_every_unit_in_trouble_is_named_though_its_details_are_cut():
    rows = tuple(Row((f"unit{number}.", "far too short " * 6), strong=True) for number in range(60))
    blocks = (Heading("Out of supply"), Listing((Column("Unit"), Column("Why")), rows))
    [page] = pages(Summary("Title", "", blocks, most_pages=1))
    assert page.count("far too short") < 6 * 60
    assert [number for number in range(60) if f"unit{number}." not in page] == []
