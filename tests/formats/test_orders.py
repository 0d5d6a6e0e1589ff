import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nappy import catalog
from nappy.errors import NappyError
from nappy.formats.orders import read_orders
from tests.fuzzing import accepted, fuzz
from tests.tables import RULES, game_of, get, piece

TEXT = '{"order": "add", "kind": "urn", "name": "Dépôt", "at": [1.5, 36]}\n{"order": "next-phase"}\n'


def orders(data):
    return [order for _, order in read_orders(data, RULES)]


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-8", "utf-16", "utf-32")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", "  \n\n", "\n\ufeff")),
        f"# turn 1\n// the French\n{TEXT}".encode(),
        TEXT.replace("order", "Order").replace("next-phase", "NEXT PHASE").replace('"at"', '"AT"').encode(),
        TEXT.replace("1.5", '"1.5"').encode(),
    ],
    ids=range(11),
)
def test_the_same_orders_as_people_save_them(data):
    assert orders(data) == orders(TEXT.encode())


def test_values_may_be_in_any_case(tmp_path):
    path = tmp_path / "orders.jsonl"
    path.write_text('{"ORDER": "EDIT", "PIECE": "NEY", "KIND": "CAVALRY", "SIDE": "RUSSIAN"}')
    ney = get(catalog.play(game_of(piece("Ney", "infantry", 5)), path), "Ney")
    assert (ney.kind, ney.side) == ("cavalry", "Russian")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('{"order": "undo"', "column 17: not valid JSON"),
        ('{"order": "undo",}', "take out the comma"),
        ('[{"order": "undo"}]', "each order on a line of its own"),
        ("7", 'an order looks like {"order": "next-phase"}'),
        ('{"order": "next-phaze"}', "did you mean 'next-phase'?"),
        ('{"order": "add", "kind": "urn"}', 'add: needs "at"'),
        ('{"order": "add", "knid": "urn"}', "add: there is no field 'knid'; did you mean 'kind'?"),
        ('{"order": "go-back", "turn": "x"}', '"turn": expected a whole number'),
        ('{"order": "go-back", "turn": NaN}', "NaN is not a number"),
        ('{"order": "go-back", "turn": 1, "turn": 2}', "'turn' is given twice"),
        ('{"order": "go-back", "turn": 1, "Turn": 2}', "'turn' is given twice"),
    ],
)
def test_a_mistake_is_named_with_its_line(line, complaint):
    with pytest.raises(NappyError, match=r"^line 3: ") as raised:
        orders(f"{TEXT}{line}\n".encode())
    assert complaint in str(raised.value)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@fuzz(20)
@given(st.sampled_from(RULES.orders), st.data())
def test_any_fields_give_an_order_or_a_complaint(kind, data):
    fields = data.draw(st.dictionaries(st.sampled_from(kind.__struct_fields__), VALUES, max_size=3))
    (order,) = accepted(orders, json.dumps({"order": kind.word(), **fields}).encode())
    assert isinstance(order, kind)


@fuzz(25)
@given(st.binary())
def test_any_bytes_give_orders_or_a_complaint(data):
    assert accepted(orders, TEXT.encode() + data)[:2] == orders(TEXT.encode())


@pytest.mark.parametrize("code", ["\0", "\x1b[31m", "\x9b31m", "\b", "\a", "\x7f", "\\\0"], ids=ascii)
@pytest.mark.parametrize(
    ("field", "line"),
    [
        ("name", '{"order": "add", "kind": "urn", "at": [1, 1], "name": %s}'),
        ("formation", '{"order": "edit", "piece": 1, "formation": %s}'),
        ("pieces", '{"order": "remove", "pieces": [%s]}'),
        ("file", '{"order": "set-map", "file": %s}'),
    ],
)
def test_a_control_character_in_any_text_is_refused(field, line, code):
    with pytest.raises(NappyError, match=f'line 1: .*"{field}": take out the control character') as caught:
        orders((line % json.dumps(f"Ne{code}y")).encode())
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("name", ["A\\b", "A\\u0000", "Two\nlines", "Zajączek\xa0II"])
def test_backslashes_and_white_space_are_no_control_characters(name):
    (order,) = orders(json.dumps({"order": "add", "kind": "urn", "at": [1, 1], "name": name}).encode())
    assert order.name == name
