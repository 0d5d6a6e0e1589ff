"""Battles in words and figures, for the panel, the prints and `show --json`."""

from collections.abc import Iterator, Sequence
from typing import Any

from nappy.engine.summary import Band, Block, Column, Heading, Listing, Row, Text
from nappy.engine.words import counted, listed
from nappy.table_game.battles.contacts import Encounter, contacts, party_name
from nappy.table_game.battles.field import forces, on_field
from nappy.table_game.battles.reinforcements import HORIZON, Reinforcement, reinforcements
from nappy.table_game.explain import PENALTIES
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.battles import BattleOutcome, Combatant, TableBattle


def free_contacts(position: TablePosition) -> list[Encounter]:
    """Those that are not part of an open battle."""
    battles = position.state.battles.open
    return [met for met in contacts(position) if not any(on_field(position, b.at, met.at) for b in battles)]


def contact_words(position: TablePosition, met: Encounter) -> str:
    return f"{party_name(met.one)} and {party_name(met.other)}, at {position.whereabouts(met.at)}"


def strengths(pieces: Sequence[TablePiece | Combatant]) -> str:
    """Such as "French 6 units, Prussian 4 units"."""
    sides = dict.fromkeys(piece.side for piece in pieces if piece.is_troops)
    counts = {side: sum(piece.is_troops and piece.side == side for piece in pieces) for side in sides}
    return ", ".join(f"{side} {counted(count, 'unit')}" for side, count in counts.items()) or "nobody is left"


def verdict_words(battle: TableBattle) -> str:
    assert battle.outcome
    return f"{battle.outcome.winner} victory" if battle.outcome.winner else "A draw"


def battle_line(position: TablePosition, battle: TableBattle) -> str:
    if not (outcome := battle.outcome):
        return f"{battle.title}, open since turn {battle.turn}: {strengths(forces(position, battle))}."
    return f"{battle.title}, turn {outcome.turn}: {verdict_words(battle)}.{losses(outcome)}"


def result_words(battle: TableBattle) -> str:
    assert battle.outcome
    return f"{verdict_words(battle)}, on turn {battle.outcome.turn}.{losses(battle.outcome)}"


def losses(outcome: BattleOutcome) -> str:
    """A sentence to follow another, if there are any."""
    lost = [f"{one.name} ({one.side})" for one in outcome.forces if one.fate == "lost"]
    return f" Lost: {listed(lost, most=6)}." if lost else ""


def supply_effect(position: TablePosition, piece: TablePiece) -> str:
    """The penalties go by the last check, and not by how the piece stands now."""
    if piece.hungry:
        return "out"
    return "cut off" if position.suffers(piece) and not position.in_supply(piece) else ""


def _by_formation(pieces: Sequence[TablePiece | Combatant], rows: Sequence[Row]) -> tuple[Row | Band, ...]:
    groups: dict[str, dict[str, list[Row]]] = {}
    for piece, row in zip(pieces, rows, strict=True):
        groups.setdefault(piece.side, {}).setdefault(piece.formation, []).append(row)
    lines: list[Row | Band] = []
    for side, formations in groups.items():
        for formation, members in formations.items():
            lines += [Band(" · ".join(filter(None, (side, formation)))), *members]
    return tuple(lines)


def forces_blocks(position: TablePosition, battle: TableBattle, on_paper: bool = False) -> Iterator[Block]:
    """On paper it has room for the kind and quality, and for the result to be written in."""
    present, rows = forces(position, battle), []
    effects = [supply_effect(position, piece) for piece in present]
    for piece, effect in zip(present, effects, strict=True):
        passes = f"{position.options.pass_mark(piece.quality)}+" if piece.has_morale else ""
        kind = (" ".join(filter(None, (piece.quality, piece.description))),) if on_paper else ()
        cells = piece.name, *kind, piece.morale, passes, effect, *("", "") * on_paper
        rows.append(Row(cells, strong=piece.hungry))
    titles = "Unit", *("Kind",) * on_paper, "Morale", "Passes", "Supply"
    titles += ("Morale afterwards", "Lost, or retreats to") * on_paper
    yield Listing(tuple(map(Column, titles)), _by_formation(present, rows))
    if "out" in effects:
        yield Text(f"Out: {PENALTIES}.", quiet=True)
    if "cut off" in effects:
        yield Text("Cut off: no penalty until the next Check Supply.", quiet=True)


def when_words(turns: int | None, now: int) -> str:
    return "" if turns is None else f"turn {now + turns}" if turns else "this turn"


def reinforcement_blocks(position: TablePosition, battle: TableBattle) -> Iterator[Block]:
    yield Heading("Who can march to it")
    now, rows, side = position.turn_at(battle.at), list[Row | Band](), None
    for help in sorted(reinforcements(position, battle), key=lambda r: position.sides.index(r.head.side)):
        rows += [Band(help.head.side)] if help.head.side != side else []
        side = help.head.side
        forced = help.forced if help.forced != help.turns else None
        who = f"{help.name}, {counted(len(help.pieces), 'piece')}" if len(help.pieces) > 1 else help.name
        way = position.options.length(help.cost, 0) + (f" by {listed(help.links)}" if help.links else "")
        rows.append(Row((who, way, when_words(help.turns, now), when_words(forced, now))))
    if rows:
        yield Listing(tuple(map(Column, ("Who", "March", "First there", "If forced"))), tuple(rows))
    else:
        yield Text(f"Nobody, within {HORIZON} turns.")


def outcome_listing(battle: TableBattle) -> Listing:
    assert battle.outcome
    rows = [
        Row(
            (
                one.name + (" (out of supply)" if one.hungry else ""),
                one.morale if one.morale == one.morale_after else f"{one.morale} to {one.morale_after}",
                one.fate,
            ),
            strong=one.fate == "lost",
        )
        for one in battle.outcome.forces
    ]
    return Listing(tuple(map(Column, ("Unit", "Morale", "Fate"))), _by_formation(battle.outcome.forces, rows))


def battle_facts(position: TablePosition, battle: TableBattle) -> dict[str, Any]:
    facts = {"name": battle.name, "at": list(battle.at), "turn": battle.turn}
    if outcome := battle.outcome:
        fields = "name", "side", "formation", "morale", "morale_after", "fate"
        fought = [{f: getattr(one, f) for f in fields} | {"penalised": one.hungry} for one in outcome.forces]
        return facts | {"forces": fought, "result": {"turn": outcome.turn, "winner": outcome.winner}}
    present = [
        {field: getattr(piece, field) for field in ("name", "side", "formation", "quality", "morale")}
        | {"penalised": piece.hungry, "in_supply": position.in_supply(piece)}
        for piece in forces(position, battle)
    ]
    marching = [_help_facts(help, position.turn_at(battle.at)) for help in reinforcements(position, battle)]
    return facts | {"forces": present, "result": None, "reinforcements": marching}


def _help_facts(help: Reinforcement, now: int) -> dict[str, Any]:
    return {
        "name": help.name,
        "side": help.head.side,
        "pieces": [piece.name for piece in help.pieces],
        "cost": help.cost,
        "links": list(help.links),
        "turn": now + help.turns,
        "forced_turn": now + help.forced,
    }


def contact_facts(position: TablePosition) -> list[dict[str, Any]]:
    return [
        {"pieces": [met.one.name, met.other.name], "at": list(met.at), "inches": met.inches}
        for met in contacts(position)
    ]
