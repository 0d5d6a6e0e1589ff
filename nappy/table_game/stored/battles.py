from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from nappy.plane import Point
from nappy.table_game.stored.commands import Knowledge


class Combatant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A piece as a battle found it and left it."""

    id: int
    name: str
    side: str
    kind: str
    """In words, such as "Dutch light cavalry"."""
    formation: str = ""
    alias: str = ""
    is_troops: bool = True
    hungry: bool = False
    morale: str = ""
    morale_after: str = ""
    fate: Literal["held", "retreated", "lost"] = "held"
    seen_by: tuple[str, ...] = ()
    """The sides that had it in sight, and in fog by commander the keys of the commanders who did."""


class BattleOutcome(Struct, frozen=True, kw_only=True):
    turn: int
    winner: str | None
    """None for a draw."""
    forces: tuple[Combatant, ...]
    fog_by_commander: bool = False

    def known_to(self, knowledge: Knowledge) -> "BattleOutcome":
        eyes = knowledge.commanders if knowledge.fogged and self.fog_by_commander else {knowledge.side}
        seen = (
            replace(
                one, name=one.name if one.id in knowledge.own else one.alias or one.name, alias="", seen_by=()
            )
            for one in self.forces
            if not eyes.isdisjoint(one.seen_by)
        )
        # The order of the enemy's roster would tell when each was added.
        return replace(
            self, forces=tuple(sorted(seen, key=lambda one: "" if one.id in knowledge.own else one.name))
        )


class TableBattle(Struct, frozen=True, kw_only=True):
    """It has no number, which would count the battles that a side has not seen."""

    name: str
    at: Point
    turn: int
    """On its table, when it began."""
    camps: tuple[tuple[int, ...], ...] = ()
    """The ids of its troops, by alliance."""
    outcome: BattleOutcome | None = None
    """Until it has one, its forces are whoever stands on its field."""

    @property
    def title(self) -> str:
        return f"Battle of {self.name}"

    def known_to(self, knowledge: Knowledge) -> "TableBattle | None":
        """Only to those who see, or saw, troops of two alliances in it."""
        outcome = self.outcome and self.outcome.known_to(knowledge)
        seen = {one.id for one in outcome.forces} if outcome else knowledge.seen
        opposed = sum(not seen.isdisjoint(camp) for camp in self.camps) > 1
        return replace(self, camps=(), outcome=outcome) if opposed else None


class BattlesRecord(Struct, frozen=True, kw_only=True):
    open: tuple[TableBattle, ...] = ()
    fought: tuple[TableBattle, ...] = ()

    def __post_init__(self) -> None:
        if any(battle.outcome for battle in self.open) or not all(battle.outcome for battle in self.fought):
            raise ValueError("a battle must have a result if it has been fought, and only then")

    def known_to(self, knowledge: Knowledge) -> "BattlesRecord":
        def known(battles: tuple[TableBattle, ...]) -> tuple[TableBattle, ...]:
            return tuple(filter(None, (battle.known_to(knowledge) for battle in battles)))

        return BattlesRecord(open=known(self.open), fought=known(self.fought))
