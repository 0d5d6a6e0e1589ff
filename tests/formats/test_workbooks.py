import datetime
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nappy.errors import NappyError
from nappy.formats.sheets import files, workbooks
from nappy.shipped import RESOURCES
from tests.fuzzing import accepted, fuzz

HEADINGS = ("Unit", "Side", "Type", "X", "Y")
NEY = ("Ney", "French", "Cav", 1.234, 30)
PLATOV = ("Платов", "Russian", "Cav", "100,5", 7)
SHEET = "xl/worksheets/sheet1.xml"


def book(**tabs):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for title, lines in tabs.items():
        sheet = made.create_sheet(title)
        for line in lines:
            sheet.append(line)
    return made


def saved(made):
    made.save(data := io.BytesIO())
    return data.getvalue()


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def altered(made, change):
    archive = zipfile.ZipFile(io.BytesIO(saved(made)))
    parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(parts | {SHEET: change(parts[SHEET])})


@pytest.fixture
def read(tmp_path):
    def read(source):
        path = tmp_path / "armies.xlsx"
        path.write_bytes(source if isinstance(source, bytes) else saved(source))
        return files.open_roster(path)

    return read


def column(sheet, name):
    return [row.cells[name] for row in sheet.sound_rows()]


def test_the_sheet_with_the_headings_is_found(read):
    sheet = read(book(Cover=[("1812",)], Armies=[("June",), (), HEADINGS, NEY, (), PLATOV]))
    assert [row.number for row in sheet.rows] == [4, 6]
    assert column(sheet, "name") == ["Ney", "Платов"]
    assert column(sheet, "x") == ["1.234", "100.5"]
    assert "“Cover”, which lacks the headings" in sheet.remarks[0]


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_each_kind_of_workbook_that_libreoffice_saves_reads_the_same(ending):
    sheet = files.open_roster(RESOURCES / "samples" / f"roster.{ending}")
    assert [(row.number, *row.cells.values()) for row in sheet.rows[:3]] == [
        (4, "Zajączek", "French", "Inf", "V", "10.0", "10.0", "1812-06-24"),
        (5, "Dąbrowski", "French", "Inf", "V", "12.0", "30.0", ""),
        (6, "Платов", "Russian", "Cav", "", "100.5", "7.0", ""),
    ]
    assert [row.faults[0] for row in sheet.rows[3:]] == [
        "x: its formula gives the error #DIV/0!",
        "x: the spreadsheet has made it a date or a time (2025-05-12); type it again as text",
    ]


def test_a_last_row_of_formulas_without_results_is_not_lost(read):
    with pytest.raises(NappyError, match="row 3: name: its formula has no result"):
        read(book(A=[HEADINGS, NEY, ("=A2", "=B2", "=C2")])).sound_rows()


def test_armies_on_two_sheets_are_both_read_but_a_copy_or_a_hidden_sheet_is_not(read):
    made = book(A=[HEADINGS, NEY], B=[HEADINGS, PLATOV], Old=[HEADINGS, NEY], C=[HEADINGS, ("X", *NEY[1:])])
    made["C"].sheet_state = "hidden"
    sheet = read(made)
    assert [row.place for row in sheet.rows] == ["sheet 'A', row 2", "sheet 'B', row 2"]
    assert "“Old”, which repeats an earlier one" in sheet.remarks[-2]
    assert "hidden sheet “C”" in sheet.remarks[-1]


def test_a_sheets_name_can_be_its_side(read):
    made = book(French=[("name", "kind"), ("Ney", "cav")], Russian=[("name", "kind"), ("Platov", "cav")])
    assert column(read(made), "side") == ["French", "Russian"]


def test_merged_cells_hold_for_each_of_their_rows(read):
    made = book(A=[(*HEADINGS, "Corps"), (*NEY, "III"), NEY, NEY])
    made["A"].merge_cells("F2:F3")
    assert column(read(made), "formation") == ["III", "III", ""]


def test_numbers_and_dates_in_other_columns_are_kept_as_text(read):
    sheet = read(book(A=[(*HEADINGS, "Raised"), (33, *NEY[1:], datetime.date(1812, 6, 24))]))
    assert column(sheet, "name") + column(sheet, "Raised") == ["33", "1812-06-24"]


def test_a_unit_in_the_number_format_counts(read):
    made = book(A=[HEADINGS, (*NEY[:3], 25.4, 1)])
    made["A"]["D2"].number_format = '0.0" cm"'
    assert column(read(made), "x") == ["10.0"]


def test_a_formula_gives_its_stored_result(read):
    made = book(A=[HEADINGS, (*NEY[:3], "=6*2", 1)])
    data = altered(made, lambda xml: xml.replace(b"<v />", b"<v></v>").replace(b"<v></v>", b"<v>12</v>"))
    assert column(read(data), "x") == ["12.0"]


def test_rows_beyond_the_declared_size_are_read(read):
    data = altered(book(A=[HEADINGS, NEY, PLATOV]), lambda xml: xml.replace(b'"A1:E3"', b'"A1:B1"'))
    assert len(read(data).rows) == 2


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (datetime.date(2025, 5, 12), "has made it a date or a time (2025-05-12)"),
        ("=6*2", "its formula has no result stored"),
        ("#REF!", "its formula gives the error #REF!"),
    ],
)
def test_a_spoilt_cell_is_named(read, value, cause):
    sheet = read(book(Cover=[], A=[HEADINGS, NEY, (*NEY[:3], value, 1)]))
    with pytest.raises(NappyError, match="sheet 'A', row 3: x: ") as raised:
        sheet.sound_rows()
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(600), "the workbook is damaged"),
        (zipped({"content.xml": "<a/>"}), "the workbook is damaged"),
        (zipped({"word/document.xml": "<a/>"}), "this is not one"),
        (saved(book(A=[HEADINGS]))[:900], "the workbook is damaged"),
        (altered(book(A=[HEADINGS]), lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "is damaged"),
        (saved(book(A=[("name", "side")])), "sheet 'A': row 1: no column named kind"),
    ],
    ids=["xls", "ods", "docx", "cut short", "entities", "headings"],
)
def test_what_cannot_be_read_gets_advice(read, data, advice):
    with pytest.raises(NappyError, match=r"armies\.xlsx: ") as raised:
        read(data)
    assert advice in str(raised.value)


@pytest.mark.slow
def test_too_much_is_refused_before_it_is_unpacked(read):
    with pytest.raises(NappyError, match="past the limit of 100 MB unpacked"):
        read(zipped({"xl/workbook.xml": bytes(workbooks.MOST_UNPACKED + 1)}))


@pytest.mark.slow
def test_the_limit_of_pieces_is_for_all_the_sheets_together(read):
    tabs = {side: [HEADINGS[:3], *[(1, side, "urn")] * 5001] for side in ("French", "Russian")}
    with pytest.raises(NappyError, match="past the limit of 10,000 pieces"):
        read(book(**tabs))


def test_names_are_written_as_text(read):
    names = ["=1+1", "+a", "-a", "@a", "'=a", '<b>"Ней"</b>', "#REF!", "007"]
    data = files.write_xlsx([{"name": name, "side": "a", "kind": "b", "x": 1.5, "y": 2} for name in names])
    written = openpyxl.load_workbook(io.BytesIO(data)).active
    assert {cell.data_type for cell in written["A"]} == {"s"}
    assert written["D2"].value == 1.5
    assert column(read(data), "name") == names


def test_openpyxl_is_not_loaded_at_start_up():
    check = "import sys, nappy.cli; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@fuzz(10)
@given(st.integers(0, 1200), st.integers(0, 20), st.sampled_from([b"", b"9" * 9, b"<", b'"', b"-1", b"nan"]))
def test_a_damaged_sheet_gives_rows_or_a_complaint(start, length, patch):
    data = altered(book(A=[HEADINGS, NEY, PLATOV]), lambda xml: xml[:start] + patch + xml[start + length :])
    lines = accepted(lambda: [line for tab in workbooks.read_workbook(data) for line in tab.lines])
    assert len(lines) <= 3
