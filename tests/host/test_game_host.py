import errno
import json
import os
import threading
from pathlib import Path

import pytest

from nappy import api, catalog
from nappy.cli import main
from nappy.errors import NappyError
from nappy.formats.orders import read_order
from nappy.formats.saves.archive import save_game
from nappy.host.game_host import host_file
from nappy.host.store import GameInUse
from tests.commands import finish, nappy, start
from tests.tables import game_of, piece


@pytest.fixture
def path(tmp_path):
    save_game(game_of(piece("Friant", "infantry", 10)), tmp_path / "game.nappy")
    return tmp_path / "game.nappy"


def add(name):
    return {"order": "add", "kind": "infantry", "side": "French", "name": name, "at": [5, 5]}


def names(path):
    return {piece["name"] for piece in api.open_game(path).show()["pieces"]}


def test_commands_at_once_each_keep_their_order(path):
    files = [path.with_name(f"{name}.jsonl") for name in "ABCD"]
    for file in files:
        file.write_text(json.dumps(add(file.stem)))
    runs = [start("play", path, file) for file in files]
    assert [finish(run).returncode for run in runs] == [0] * 4
    assert names(path) == {"Friant", *"ABCD"}
    assert not list(path.parent.glob(".*"))


def test_orders_from_many_threads_are_stored_and_told_in_turn_with_who_gave_them(path):
    host, told = host_file(path), []
    host.begin()
    host.subscribe(lambda update: told.append(update.game.history.done))
    orders = [read_order(add(f"Unit {number}"), host.game.rules) for number in range(8)]
    threads = [threading.Thread(target=host.give, args=[o], kwargs={"by": "French"}) for o in orders]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert told == list(range(1, 9))
    assert [step.by for step in catalog.open_game(path).history.steps] == ["French"] * 8
    host.close()


def test_one_host_at_a_time_by_any_name(path):
    (link := path.with_name("link.nappy")).symlink_to(path)
    host = host_file(path)
    with pytest.raises(GameInUse):
        host_file(link)
    host.close()
    host_file(link).close()


def test_a_program_cannot_save_over_orders_given_since_it_opened_the_game(path):
    first, second = api.open_game(path), api.open_game(path)
    first.give(add("A"))
    first.save(path)
    first.give(add("B"))
    first.save(path)
    second.give(add("C"))
    with pytest.raises(NappyError, match="changed since it was opened"):
        second.save(path)
    assert names(path) == {"Friant", "A", "B"}


def refusal(capsys, *words):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, words)))
    (line,) = capsys.readouterr().err.splitlines()
    assert stop.value.code
    return line


@pytest.mark.parametrize("ending", ["pdf", "html", "png", "csv", "xlsx"])
def test_a_report_replaces_only_an_untouched_print(path, capsys, ending):
    out = path.with_suffix(f".{ending}")
    report = ["report", str(path), str(out)]
    main(report)
    if ending in ("csv", "xlsx"):
        assert "--replace" in refusal(capsys, *report)
    else:
        main(report)
    for theirs in (out.read_bytes() + b"A note in the margin", b"The club's own"):
        out.write_bytes(theirs)
        assert "--replace" in refusal(capsys, *report)
        assert out.read_bytes() == theirs
    main([*report, "--replace"])
    assert out.read_bytes() != theirs


@pytest.mark.parametrize("name", ["game.nappy", "new.nappy", "a.pdf", "a.html", "a.png", "a.csv", "a.xlsx"])
def test_a_full_disk_is_one_line_and_changes_nothing(path, capsys, monkeypatch, name):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (orders := path.with_name("orders.jsonl")).write_text(json.dumps(add("A")))
    out, before = path.with_name(name), {file: file.read_bytes() for file in path.parent.iterdir()}
    monkeypatch.setattr("nappy.formats.files.sync", full)
    command = {"game.nappy": ["play", path, orders], "new.nappy": ["new", "civil-war", out]}
    line = refusal(capsys, *command.get(name, ["report", path, out]))
    assert name in line and "No space left" in line
    assert {file: file.read_bytes() for file in path.parent.iterdir() if file.is_file()} == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_sent_to_a_full_disk_is_one_line(path):
    with Path("/dev/full").open("w") as full:
        run = nappy("show", path, stdout=full)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1 and "No space left" in line
