"""A rally that is rolled for."""

from msgspec import field

from nappy.engine.order import within
from nappy.engine.words import listed, signed
from nappy.errors import NappyError
from nappy.table.supply.verdict import TOLERANCE
from nappy.table_game.orders.combat import shift_morale
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableGroupOrder, TableTransaction

SENTENCES = {
    "rallied": "{piece} rallied: rolled {dice[0]}, needing {needs}{why}.",
    "not-rallied": "{piece} failed to rally: rolled {dice[0]}, needing {needs}{why}.",
}


def is_shaken(position: TablePosition, piece: TablePiece) -> bool:
    """Below the level at which units start."""
    levels = position.options.levels
    return piece.has_morale and levels.index(piece.morale) > levels.index(position.options.starting_level)


def rally_modifiers(position: TablePosition, piece: TablePiece, own: int = 0) -> dict[str, int]:
    """By their reasons. An enemy that its side cannot see counts for nothing, which would give him away."""
    options, unseen = position.options, position.unseen_by(piece.side)

    def near(others: list[TablePiece], reach: float) -> bool:
        inches = position.board.tabletop.inches_between
        return any(inches(piece.at, other.at) <= reach + TOLERANCE for other in others)

    commanders = [other for other in position.on_table(piece.side) if other.kind == "commander"]
    enemies = [other for other in position.enemy_troops(piece.side) if other.id not in unseen]
    found = {
        "with a commander": options.rally_commander * near(commanders, options.rally_reach),
        "in contact": options.rally_contact * near(enemies, options.contact),
        "out of supply": options.rally_unsupplied * piece.hungry,
        "from the referee": own,
    }
    return {reason: modifier for reason, modifier in found.items() if modifier}


def rally_needs(position: TablePosition, piece: TablePiece, own: int = 0) -> tuple[int, str]:
    """The least that the die must show, and the modifiers in words to follow it."""
    modifiers = rally_modifiers(position, piece, own)
    why = ", ".join(f"{signed(modifier)} {reason}" for reason, modifier in modifiers.items())
    return position.options.pass_mark(piece.quality) - sum(modifiers.values()), f" ({why})" if why else ""


class RollRally(TableGroupOrder, frozen=True, kw_only=True):
    """Each unit that is below the starting level rolls as for a morale check, and rises a level on a pass."""

    die: int | None = None
    dice: dict[str, int] = field(default_factory=dict)
    """The real dice, by the units' names. Nappy rolls the rest."""
    modifier: int = 0

    def carry_out(self, tx: TableTransaction) -> None:
        tx.check_not_over()
        position, members = tx.position, self.members(tx)
        within("modifier", self.modifier, -10, 10)
        if not (shaken := [piece for piece in members if is_shaken(position, piece)]):
            names = listed([piece.name for piece in members], most=3)
            raise NappyError(f"there is nobody below {position.options.starting_level} to rally: {names}")
        typed = {position.piece(name).id: die for name, die in self.dice.items()}
        if strangers := typed.keys() - {piece.id for piece in shaken}:
            name = position.pieces[min(strangers)].name
            raise NappyError(f"a die is given for {name}, which is not rallying")
        if self.die is not None:
            if len(shaken) > 1 or typed:
                raise NappyError('one "die" is for one unit; for several, give "dice" by name')
            typed[shaken[0].id] = self.die
        for piece in shaken:
            needs, why = rally_needs(position, piece, self.modifier)
            die = tx.roll(10, typed.get(piece.id), piece)
            event = "rallied" if die >= needs else "not-rallied"
            # The modifiers could tell the enemy of a commander that he cannot see.
            tx.note(
                event, piece=piece.name, needs=needs, why=why, dice=(die,), about=(piece.id,), only=piece.side
            )
            if die >= needs:
                shift_morale(tx, piece, down=-1)
