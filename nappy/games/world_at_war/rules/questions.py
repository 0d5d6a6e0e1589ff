"""What an op can leave open that would change a tally. Nappy asks, and books nothing until it is told."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from nappy.engine.board import AreaBoard
from nappy.engine.words import listed
from nappy.errors import NappyError
from nappy.games.world_at_war.rules.names import (
    HOME_THEATRES,
    MAP_TITLES,
    POWERS,
    THEATRE_OF,
    THEATRES,
    front_title,
    on_fronts,
)
from nappy.games.world_at_war.rules.position import WorldAtWarPosition, town_called
from nappy.games.world_at_war.rules.state import Operation
from nappy.games.world_at_war.rules.wording import unit_in_words


class OpenQuestion(NappyError):
    """Each answer is words to add to the op's line, or else the op as it would then be."""

    def __init__(self, question: str, fields: str, answers: Mapping[str, str | Operation]) -> None:
        super().__init__(f"{question} Give {fields}.")
        self.question, self.answers = question, answers


def payer(position: WorldAtWarPosition, nation: str) -> str:
    if nation in position.alliances.patron_of:
        return position.alliances.patron_of[nation]
    answers = {power: f"for {power}" for power in sorted(POWERS, key=position.is_phasing, reverse=True)}
    raise OpenQuestion(
        f"Which major power pays for {nation}?", 'the "patron", or list it in the options', answers
    )


def board_for(
    position: WorldAtWarPosition,
    other: AreaBoard | None,
    hexes: Sequence[str],
    theatre: str,
    fronts: Iterable[str],
    power: str,
) -> AreaBoard:
    """The two maps have labels in common, so something else in the op must say which is meant."""
    if other is None:
        return position.board
    boards = {name: position.board if name == position.state.theatre else other for name in THEATRES}
    clues = (
        [theatre] if theatre else [THEATRE_OF[front] for front in fronts if front],
        [
            name
            for name, board in boards.items()
            if any(town_called(board.area_map, words) for words in hexes)
        ],
        [name for name, board in boards.items() if all(map(board.area_map.called, hexes))],
        [HOME_THEATRES[power]] if power in HOME_THEATRES else [],
    )
    for clue in clues:
        if len(set(clue)) == 1:
            return boards[clue[0]]
    titles = [board.area(words).title for board in boards.values() for words in hexes]
    question = f"Which map is meant? Both have {listed(titles[: len(hexes)], most=4)}."
    raise OpenQuestion(
        question, 'the "theatre", or the "fronts"', {title: title for title in MAP_TITLES.values()}
    )


def question_about(position: WorldAtWarPosition, number: int) -> OpenQuestion | None:
    op, tally = position.state.ops[number - 1], position.tally
    if units := tally.unplaced(number):
        first, names = units[0], listed([unit_in_words(unit) for unit in units])
        question = (
            f"Which front is credited with {names}? A unit goes to the attacked front where it stands, "
            "flies or drops; on any other, the attacker chooses (15.45)."
        )
        answers = {
            f"{unit_in_words(first)}: {front_title(front)}": replace(
                op, units=tuple(replace(unit, credit=front) if unit is first else unit for unit in op.units)
            )
            for front in op.fronts
        }
        return OpenQuestion(question, 'each its "front" or "credit"', answers)
    if len({frozenset(fronts) for fronts in tally.reaches(number).values()}) > 1:
        # Attacks on the same fronts come to the same, so the last of each will do.
        attacks = {on_fronts(fronts): attack for attack, fronts in tally.reaches(number).items()}
        choices = {f"Op {attack}, on {fronts}": f"for op {attack}" for fronts, attack in attacks.items()}
        question = f"Which attack is it part of: {listed([f'op {n}' for n in attacks.values()], 'or')}?"
        return OpenQuestion(question, 'the number of the "attack"', choices)
    return None
