from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nappy import catalog
from nappy.engine.log import tell
from nappy.engine.order import Undo
from nappy.engine.orders import ImportRoster
from nappy.engine.pieces import RosterRow
from nappy.engine.position import Reader
from nappy.engine.rules import GameSetUp
from nappy.errors import NappyError
from nappy.formats.maps.files import UseMap, board_of
from nappy.formats.orders import read_order
from nappy.formats.sheets.files import open_roster
from nappy.report.export import export
from nappy.table.tabletop import Section
from nappy.table_game.roster import TableRoster
from nappy.table_game.rules import SENTENCES
from tests.tables import RULES, enemy, game_of, get, piece, river

NEY = piece("Ney", "cavalry", 10)
RIVER = (river(40),)


def read(**cells):
    return get(game_of(NEY | cells), "Ney")


def names(game):
    return [piece.name for piece in game.position.state.pieces]


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("Inf", "infantry"),
        ("CAV.", "cavalry"),
        ("Caldron", "cauldron"),
        ("Supply Train", "supply-train"),
        ("SupplyTrain", "supply-train"),
        ("Horse artillery", "artillery"),
    ],
)
def test_kinds_as_people_write_them(written, kind):
    assert read(kind=written).kind == kind


@pytest.mark.parametrize(
    "cells", [{"x": "", "y": ""}, {"x": "-", "y": "n/a"}, {"status": "In the tray"}, {"status": "off table"}]
)
def test_a_piece_with_no_position_waits_in_the_tray(cells):
    assert (read(**cells).where, read(**cells).arrives) == ("waiting", 1)


def test_a_piece_not_yet_due_waits_where_it_will_enter():
    ney = read(arrives="Turn 3")
    assert (ney.where, ney.arrives, ney.at) == ("waiting", 3, (10, 36))


def test_hidden_is_a_status_or_a_column():
    assert read(status="Hidden").hidden
    assert read(hidden="Yes").hidden
    assert not read(hidden="no").hidden


def test_a_table_column_measures_from_that_tables_corner():
    game = game_of()
    table = replace(game.position.board.tabletop, sections=(Section("North table", (72, 36, 144, 72)),))
    game = game.apply(UseMap(board=board_of(table)))
    order = ImportRoster(rows=(piece("Ney", "cav", 12, 5, table="north TABLE"),))
    assert get(game.apply(order), "Ney").at == (84, 41)


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ({"kind": "cavlry"}, "did you mean 'cavalry'?"),
        ({"side": "Prussian army"}, "is not a side"),
        ({"y": ""}, "y: is empty; give both x and y"),
        ({"x": "ten"}, "x: 'ten' is not a number"),
        ({"x": 200}, "is off the table"),
        ({"x": 40, "y": 5}, "is in the major river"),
        ({"table": "North"}, "no table named 'North'"),
        ({"arrives": "1.5"}, "arrives: '1.5' is not a turn"),
        ({"status": "lost, waiting"}, "says both lost and waiting"),
        ({"status": "on table", "x": "", "y": ""}, "it has no x and y"),
        ({"status": "emplaced"}, "only a bridging train in a river"),
        ({"hidden": "maybe"}, "neither yes nor no"),
        ({"quality": "Guard", "morale": "Militia"}, "its quality is Guard"),
        ({"load": "1 urn"}, "cannot carry depots"),
    ],
)
def test_a_fault_is_named_with_its_row(cells, complaint):
    with pytest.raises(NappyError, match=r"^row 3 \(Ney\): ") as raised:
        game_of(NEY, NEY | cells, features=RIVER)
    assert complaint in str(raised.value)


def test_every_fault_of_a_row_is_found():
    row = RosterRow(2, {"name": "", "side": "Swiss", "kind": "tank", "x": "500", "y": "1"})
    assert len(TableRoster(game_of().position).read([row])[0].faults) == 4


def test_a_unit_may_stand_on_a_pontoon_from_a_later_row():
    game = game_of(piece("Ney", "inf", 40, 5), piece("Boats", "bridging-train", 40, 5), features=RIVER)
    assert get(game, "Boats").emplaced
    assert get(game, "Ney").on_table


def started_from(path, game):
    position = game.position
    return RULES.start(
        GameSetUp(position.board, position.state.dice, position.options, open_roster(path).sound_rows())
    )


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_roster_comes_back_as_the_same_pieces(tmp_path, ending):
    game = game_of(
        *(
            piece(name, "inf", 1.234, formation=name, Men=name)
            for name in ("=1+1", "+a", "-a", "@a", "Total")
        ),
        enemy('<b>"Платов", атаман</b>', 90.5, quality="Guard", status="hidden", **{"=Unit": "007"}),
        piece("Wagons", "supply-train", 5, load="3 barrels, 2 urns", commander="Davout"),
        piece("Boats", "bridging-train", 40, 5, status="halved hidden"),
        piece("Victor", "infantry", "", "", arrives=4),
        piece("Augereau", "infantry", 0, 9, status="garrison"),
        features=RIVER,
    )
    export(game, path := tmp_path / f"armies{ending}", Reader())
    assert started_from(path, game).state.pieces == game.position.state.pieces


def test_a_shipped_roster_comes_back_from_a_workbook(tmp_path):
    game = catalog.new_game("russia-1812-niemen")
    export(game, path := tmp_path / "armies.xlsx", Reader())
    assert started_from(path, game).state.pieces == game.position.state.pieces


def test_importing_adds_pieces_as_one_step():
    game = game_of(NEY).apply(ImportRoster(rows=(enemy("Platov", 90), piece("Murat", "cav", None, None))))
    ney, platov, murat = game.position.state.pieces
    assert [(piece.id, piece.where) for piece in (ney, platov)] == [(1, "table"), (2, "table")]
    assert (murat.added_unseen, murat.where) == (True, "waiting")
    assert names(game.apply(Undo())) == ["Ney"]


def test_replacing_gives_fresh_ids_and_the_log_names_nobody():
    game = game_of(NEY).apply(ImportRoster(rows=(enemy("Platov", 90, status="hidden"),), replace=True))
    assert [(piece.added_unseen, piece.name) for piece in game.position.state.pieces] == [(True, "Platov")]
    (entry,) = game.seen_by("French").log()
    assert (entry.facts, entry.pieces) == ({}, (1,))
    assert tell(entry, SENTENCES, False) == "The pieces were replaced from a roster."


def test_one_faulty_row_stops_the_import():
    with pytest.raises(NappyError, match=r"row 9 \(Platov\): .* off the table"):
        game_of().apply(ImportRoster(rows=(NEY, enemy("Platov", 900)), numbers=(4, 9)))


def test_the_order_can_be_written_in_a_file():
    row = {"Name": 33, "SIDE": "french", "kind": "inf", "x": 1.5, "y": '36"', "hidden": True, "Men": 900}
    order = read_order({"order": "import-roster", "rows": [row]}, RULES)
    unit = get(game_of().apply(order), "33")
    assert (unit.at, unit.hidden, unit.notes) == ((1.5, 36), True, {"Men": "900"})


@pytest.mark.slow
def test_the_limit_of_pieces_counts_those_that_stay():
    rows = (piece("Urn", "urn", "", ""),) * 10_000
    with pytest.raises(NappyError, match="10,001 pieces is past the limit of 10,000"):
        game_of(NEY).apply(ImportRoster(rows=rows))
    assert len(names(game_of(NEY).apply(ImportRoster(rows=rows, replace=True)))) == 10_000


WORDS = st.sampled_from(["", "40", "5", "-1", "1e999", "²", "bridging-train", "emplaced", "lost", "2 urns"])


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from(TableRoster.columns), WORDS | st.text(max_size=5), max_size=4))
def test_any_cells_give_a_piece_that_can_stand_or_its_faults(cells):
    position = game_of(features=RIVER).position
    (one,) = TableRoster(position).read([RosterRow(2, {key: str(cell) for key, cell in NEY.items()} | cells)])
    assert (
        one.faults
        or not one.piece.on_table
        or one.piece.emplaced
        or position.pathfinder().passable(one.piece.at)
    )
