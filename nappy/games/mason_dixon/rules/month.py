"""The calendar, and the orders that record what the base game's own tables and rules gave."""

from nappy.engine.order import Order
from nappy.engine.pieces import Name
from nappy.engine.words import choose
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules.air import flying
from nappy.games.mason_dixon.rules.kinds import NAVAL
from nappy.games.mason_dixon.rules.state import ELIMINATED, FIGHTING, FORCE_POOL, GHQ
from nappy.games.mason_dixon.rules.transaction import AmericaDraft

_TRACKS = {"rp": "RP", "economy": "Economy", "shock": "Shock"}


class NextPhase(Order, frozen=True, kw_only=True):
    to: str = ""
    first: str = ""
    """Who won a real coin's toss, as the set-up ends."""

    def carry_out(self, tx: AmericaDraft) -> None:
        position = tx.position
        if self.first and position.state.phase != "set-up":
            raise NappyError('"first" is given only as the set-up ends')
        phases = {str(phase): phase for phase in position.phases}
        to = phases[choose(self.to, phases, "phase")] if self.to else position.coming_phase
        tx.go_on_to(to, self.first and position.side_called(self.first))


class Combat(Order, frozen=True, kw_only=True):
    """Retreats and advances are moves."""

    at: str = ""
    result: str = ""
    eliminated: tuple[Name, ...] = ()
    damaged: tuple[Name, ...] = ()

    def carry_out(self, tx: AmericaDraft) -> None:
        position, result = tx.position, " ".join(self.result.split())
        lost, hit = ([position.piece(name) for name in names] for names in (self.eliminated, self.damaged))
        if not (self.at or result or lost or hit):
            raise NappyError("say where the combat was, or what came of it")
        tx.only_in(*FIGHTING, rule="There is no combat in the set-up or the Production phase.")
        area = tx.area(self.at) if self.at else ""
        tx.note(
            "combat", where=area and f" at {position.area_map[area].title}", result=result and f": {result}"
        )
        if area:
            tx.change(battles=tuple(dict.fromkeys((*position.state.battles, area))))
        for unit in (*lost, *hit):
            if (*lost, *hit).count(unit) > 1:
                raise NappyError(f"{unit.name} is named twice")
            if unit in flying(position):
                raise NappyError(f"{unit.name} is in the air: record its fate as the mission ends")
            if not unit.area and unit.box != GHQ:
                tx.forbid(f"{unit.name} is not in play ({position.whereabouts(unit)}).")
        outcomes = {
            "eliminated": [tx.put(unit, box=ELIMINATED, damaged=False) for unit in lost],
            "docked": [tx.put(unit, box=FORCE_POOL, damaged=True) for unit in hit if unit.kind in NAVAL],
            "reduced": [tx.update(unit, damaged=True) for unit in hit if unit.kind not in NAVAL],
        }
        for event, units in outcomes.items():
            if units:
                tx.note_on(units, event)


class Adjust(Order, frozen=True, kw_only=True):
    """Add to a side's tracks, or take away, as a rule of the base game says."""

    side: str
    rp: int = 0
    economy: int = 0
    shock: int = 0
    reason: str = ""

    def carry_out(self, tx: AmericaDraft) -> None:
        side, reason = tx.position.side_called(self.side), " ".join(self.reason.split())
        changes = {track: by for track in _TRACKS if (by := getattr(self, track))}
        if not changes or max(map(abs, changes.values())) > 999:
            raise NappyError("give a change to RP, Economy or Shock, of at most 999")
        for track, by in changes.items():
            if (now := getattr(tx.position.nation(side), track) + by) < 0 and by < 0:
                raise NappyError(f"that would take the {side}'s {_TRACKS[track]} below 0")
            tx.change_nation(side, **{track: now})
        # Only the change is logged, since a total of RPs would betray the Bomb.
        words = [f"{_TRACKS[track]} {by:+}" for track, by in changes.items()]
        tx.note("adjusted", side=side, changes=words, reason=reason and f" ({reason})")
