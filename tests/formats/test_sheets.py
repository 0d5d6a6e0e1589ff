import pytest
from hypothesis import given
from hypothesis import strategies as st

from nappy.errors import NappyError
from nappy.formats.sheets import files
from nappy.formats.text import decode
from tests.fuzzing import accepted, fuzz

PLAIN = "name,side,kind,x,y\nGénéral Ney,French,cavalry,12.5,30\nPlatov,Russian,cavalry,100,7.25\n"
EXPECTED = [
    {"name": "Général Ney", "side": "French", "kind": "cavalry", "x": "12.5", "y": "30.0"},
    {"name": "Platov", "side": "Russian", "kind": "cavalry", "x": "100.0", "y": "7.25"},
]
ENDS = ("x0", "y0", "x1", "y1")


def cells(text):
    return [row.cells for row in files.pasted_roster(text).sound_rows()]


def column(text, name):
    return [row[name] for row in cells(text)]


def with_x(*values, heading="x;y"):
    return f"name;side;kind;{heading}\n" + "".join(f"A;French;urn;{value};1\n" for value in values)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_usual_encoding_and_line_end(tmp_path, encoding, line_end):
    path = tmp_path / "armies.csv"
    path.write_bytes(PLAIN.replace("\n", line_end).encode(encoding))
    rows = files.open_roster(
        path, encoding=encoding if encoding in ("cp1252", "utf-16-be") else None
    ).sound_rows()
    assert [(row.number, row.cells) for row in rows] == list(enumerate(EXPECTED, 2))


def test_two_encodings_in_one_file_are_refused():
    with pytest.raises(NappyError, match="line 2: the text is not UTF-8"):
        decode("Général\n".encode() + "Légion\n".encode("cp1252"))


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", " ,\xa0 "),
        PLAIN.replace("\n", ",,\n,,,,,\n"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "sep=:\n" + PLAIN.replace(",", ":"),
        "The armies, June 1812\n\n" + PLAIN,
        PLAIN.replace("name,side,kind,x,y", 'Unit,ARMY,Type,X (in),"Y, inches"'),
        PLAIN.replace("12.5", '12.5"').replace("30", "30 in"),
        PLAIN.replace("12.5", '"12,5"'),
        PLAIN + "Total,,,112.5,37.25\n# from the club's list\n\nAll of these were measured twice\n",
        PLAIN.replace(
            "Platov,Russian,cavalry,100,7.25", "y,x,kind,side,name\n7.25,100,cavalry,Russian,Platov"
        ),
        PLAIN.replace(",", "|"),
    ],
)
def test_the_same_roster_as_people_save_it(text):
    assert cells(text) == EXPECTED


@pytest.mark.parametrize(
    ("written", "inches"),
    [
        *[(text, 12.5) for text in ("12,5", "12 1/2", '12½"', "12.5 Inches", "31,75 cm", "1' 0.5", "1.25e1")],
        *[(text, 1234.5) for text in ("1,234.5", "1.234,5", "1 234,5")],
        ("3 ft", 36),
        ("254mm", 10),
        ("19.389", 19.389),
        ("0,125", 0.125),
    ],
)
def test_lengths(written, inches):
    assert float(column(with_x(written), "x")[0]) == inches


def test_a_heading_gives_its_unit_unless_the_cell_has_one():
    assert column(with_x("25,4", "3 in", heading="x (cm);Y_cm"), "x") == ["10.0", "3.0"]


def test_units_may_be_on_a_second_line():
    assert column(with_x("25,4", heading="x;y\n;;;(cm);(cm)"), "x") == ["10.0"]


def test_the_other_numbers_settle_a_doubtful_mark():
    assert column(with_x("1,234", "2,5"), "x") == ["1.234", "2.5"]
    assert column(PLAIN.replace("12.5", "1.234"), "x")[0] == "1.234"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (with_x("1,234"), "row 2: x: '1,234' may be a decimal or 1234; write 1,2340 or 1234"),
        (with_x("2,5", "1.234"), "row 3: x: '1.234' may be a decimal or 1234"),
        (with_x("12.000", heading="x mm;y mm"), "row 2: x: '12.000' may be a decimal or 12000"),
        (with_x(1, heading="x (cm);y"), "row 1: 'x (cm)' has a unit, but 'y' has none"),
        (with_x(1, heading="x (yards);y"), "row 1: 'x (yards)': the unit must be"),
        (with_x(1, heading="x;depth"), "row 1: there is a column 'x', but none named y"),
        (with_x(1, heading="x;y;X"), "row 1: there are two columns named 'x'"),
        (PLAIN.replace("12.5", "12,5"), "row 2: has 6 cells under 5 headings"),
        ("name,side,kind,x,y,load\nA,French,urn,12,5,30,\n", "row 2: has 7 cells under 6 headings"),
        (PLAIN.replace("Platov", '"Platov'), "row 3: a quotation mark is opened and never closed"),
        (PLAIN.replace("Général", '"G').replace("100", '100"'), "row 2: a quotation mark is opened"),
        ("Armies\nname,side,x,y\n", "row 2: no column named kind"),
        ("name,side,kind\nA,ditto,urn\n", "row 2: side: there is none above to repeat"),
        (PLAIN + "A" + ",1" * 300, "row 4: the sheet is past the limit of 200 columns"),
        ("", "the sheet is empty"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_row_and_cause(text, complaint):
    with pytest.raises(NappyError) as raised:
        cells(text)
    assert complaint in str(raised.value)


def test_every_faulty_row_is_kept_with_its_faults():
    rows = files.pasted_roster(with_x("1,234", "7", "2,345")).rows
    assert [len(row.faults) for row in rows] == [1, 0, 1]


def test_what_is_passed_over_is_said():
    remarks = " ".join(files.pasted_roster(f"June 1812\n{PLAIN}Total,,,,\n").remarks)
    assert "row 1 (“June 1812”)" in remarks
    assert "row 5 (“Total”)" in remarks


def test_a_lone_name_and_a_unit_called_total_are_rows():
    assert column(PLAIN + "\nFriant\nTotal,French,urn,1,1\n", "name")[2:] == ["Friant", "Total"]


def test_a_unit_that_lacks_only_its_kind_is_no_note():
    assert column(PLAIN + "#1 Battery,French,,1,1\n", "name")[2:] == ["#1 Battery"]


def test_unknown_columns_are_kept_as_they_came():
    (row,) = cells("Name,Unit,Side,Kind,Men,,Men\nNey,III,French,cav,3500,brave,12\n")
    extra = {"Unit": "III", "Men": "3500", "column 6": "brave", "Men (column 7)": "12"}
    assert row == {"name": "Ney", "side": "French", "kind": "cav", **extra}


def test_a_blank_side_repeats_only_where_sides_label_blocks():
    def sides(*given):
        return column("name,side,kind\n" + "".join(f"A,{side},urn\n" for side in given), "side")

    assert sides("French", "", "Russian", "") == ["French", "French", "Russian", "Russian"]
    assert sides("French", "French", "", "Russian") == ["French", "French", "", "Russian"]


def test_a_blank_formation_is_none_but_a_ditto_repeats():
    text = 'name\tside\tkind\tcorps\nA\tFrench\tinf\tI\nB\tFrench\tinf\t"\nC\tFrench\tinf\t\n'
    assert column(text, "formation") == ["I", "I", ""]


def test_pasted_quotes_stay():
    assert column('name\tside\tkind\n"Old" Guard\tFrench\tinf\n', "name") == ['"Old" Guard']


def test_formulas_are_guarded_on_the_way_out_and_back():
    roster = [
        {"name": name, "side": "a", "kind": "b", "=c": "d"} for name in ("=1+1", "+a", "-a", "@a", "'=a")
    ]
    data = files.write_csv(roster)
    assert b"'=c\r\n'=1+1," in data
    assert cells(decode(data)) == roster


def test_too_many_pieces_are_refused_before_the_rest_is_read():
    text = "name,side,kind\n" + "A,French,urn\n" * 10_000
    assert len(cells(text)) == 10_000
    with pytest.raises(NappyError, match="past the limit of 10,000 pieces"):
        cells(text + 'A,French,urn\n"never closed')


def test_too_large_a_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(files.MOST_BYTES + 1)
    with pytest.raises(NappyError, match=r"huge\.csv: the file is past the limit of 50 MB"):
        files.open_roster(path)


def test_routes_are_read_in_the_same_way():
    (row,) = files.read_sheet('Routes\nY0;X0;x1;y1\n1,5;2";2,54 cm;4\n'.encode("utf-16"), ENDS)
    assert [float(row.cells[name]) for name in ENDS] == [2, 1.5, 1, 4]


def test_a_route_that_lacks_a_number_is_named():
    with pytest.raises(NappyError, match="row 2: x1: 'far' is not a number"):
        files.read_sheet(b"x0,y0,x1,y1\n1,2,far,4", ENDS)


@pytest.mark.parametrize("head", [PLAIN, with_x(1)], ids=["plain", "placed"])
@fuzz(40)
@given(st.lists(st.sampled_from([*',;\t"\n\r .-#½²', "1", "234", "cm", "x", "name", "side", "kind", "sep="])))
def test_any_text_gives_rows_or_a_complaint(head, parts):
    rows = accepted(cells, head + "\n" + "".join(parts))
    assert rows[0] == cells(head)[0]
    assert all({"name", "side", "kind"} <= row.keys() for row in rows)


@given(st.text(',;\t"\n\r .-#½²1234xcm', max_size=40))
def test_text_with_no_headings_gives_a_complaint(text):
    with pytest.raises(NappyError):
        cells(text)


@fuzz(25)
@given(st.binary())
def test_any_bytes_give_routes_or_a_complaint(data):
    rows = accepted(files.read_sheet, b"x0,y0,x1,y1\n1,2,3,4\n" + data, ENDS)
    assert [float(rows[0].cells[name]) for name in ENDS] == [1, 2, 3, 4]
    assert all(set(ENDS) <= row.cells.keys() for row in rows)
