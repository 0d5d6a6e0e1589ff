"""The orders that turn the calendar, and that record what the base game's own tables and rules gave."""

import re

from msgspec.structs import replace

from nappy.engine.options import with_changes
from nappy.engine.order import Order
from nappy.engine.pieces import Name
from nappy.engine.words import choose, counted, keyword
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules.air import flying
from nappy.games.mason_dixon.rules.kinds import NAVAL, tidied
from nappy.games.mason_dixon.rules.options import (
    FIGURES,
    City,
    MissingFigure,
    Price,
    check_figures,
    figure_in_words,
    priced,
)
from nappy.games.mason_dixon.rules.position import MasonDixonPosition
from nappy.games.mason_dixon.rules.state import ELIMINATED, FIGHTING, FORCE_POOL, SIDES
from nappy.games.mason_dixon.rules.transaction import MasonDixonTransaction
from nappy.games.mason_dixon.rules.victory import level, verdict

_TRACKS = {"rp": "RP", "economy": "Economy", "shock": "Shock"}


class NextPhase(Order, frozen=True, kw_only=True):
    to: str = ""
    first: str = ""
    """Who won a real coin's toss, as the set-up ends."""

    def carry_out(self, tx: MasonDixonTransaction) -> None:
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

    def carry_out(self, tx: MasonDixonTransaction) -> None:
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
            tx.only_in_play(unit)
        eliminated = [tx.put(unit, box=ELIMINATED, damaged=False) for unit in lost]
        docked = [tx.put(unit, box=FORCE_POOL, damaged=True) for unit in hit if unit.kind in NAVAL]
        reduced = [tx.update(unit, damaged=True) for unit in hit if unit.kind not in NAVAL]
        for event, units in (("eliminated", eliminated), ("docked", docked), ("reduced", reduced)):
            tx.note_on(units, event)


class Adjust(Order, frozen=True, kw_only=True):
    """Add to a side's tracks, or take away, as a rule of the base game says."""

    side: str
    rp: int = 0
    economy: int = 0
    shock: int = 0
    reason: str = ""

    def carry_out(self, tx: MasonDixonTransaction) -> None:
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


class SetLevel(Order, frozen=True, kw_only=True):
    """Where 18.3 puts the victory level, leaving out the shifts for captured cities."""

    level: str

    def carry_out(self, tx: MasonDixonTransaction) -> None:
        tx.change(level=choose(self.level, levels_of(tx.position), "victory level"))
        tx.note("level", level=tx.position.state.level, shifted=level(tx.position))


def levels_of(position: MasonDixonPosition) -> tuple[str, ...]:
    if not position.state.options.victory_levels:
        raise MissingFigure("victory-levels")
    return position.state.options.victory_levels


class EndGame(Order, frozen=True, kw_only=True):
    def carry_out(self, tx: MasonDixonTransaction) -> None:
        if tx.position.state.over:
            raise NappyError("the game is over")
        if tx.position.state.level not in levels_of(tx.position):
            raise NappyError("first set the victory level that 18.3 gives")
        tx.only_once_landed()
        tx.change(over=True)
        tx.note("ended", verdict=verdict(tx.position))


class SetFigure(Order, frozen=True, kw_only=True):
    figure: str
    of: str = ""
    """The city, the kind of unit or the side. A limit with no side is for both."""
    value: int | str | tuple[int | str, ...]

    def carry_out(self, tx: MasonDixonTransaction) -> None:
        figure, options = choose(self.figure, FIGURES, "figure"), tx.position.state.options
        text = ", ".join(map(str, self.value)) if isinstance(self.value, tuple) else str(self.value).strip()
        if not text:
            raise NappyError("no value is given")
        subjects = [""]
        match figure:
            case "city-points":
                area = tx.position.board.area(self.of)
                subjects = [city := area.place or area.name]
                row = with_changes(City(city, 0), {"points": text}, "the")
                others = (c for c in options.cities if keyword(c.city) != keyword(city))
                options = replace(options, cities=(*others, row))
            case "price":
                subjects = [kind := priced(self.of)]
                new = _price(kind, text)
                text = f"{new.cost} RP and {counted(new.months, 'month')}"
                options = replace(
                    options, prices=(*(p for p in options.prices if priced(p.kind) != kind), new)
                )
            case "heavy-bomber":
                options = with_changes(options, {figure: tidied(text)})
            case "victory-levels":
                options = with_changes(options, {figure: text})
            case _:
                subjects = [tx.position.side_called(self.of)] if self.of else list(SIDES)
                options = with_changes(options, {f"{side}-{figure}": text for side in subjects})
        check_figures(options)
        tx.change(options=options)
        for subject in subjects:
            tx.note("figure", figure=figure_in_words(figure, subject), value=text)


def _price(kind: str, text: str) -> Price:
    if not (match := re.fullmatch(r"(\d{1,2})[a-z\s,;/]+(\d{1,2})[a-z\s]*", text.casefold())):
        raise NappyError(f"write a price as RP and months, with a comma between, not {text!r}")
    return Price(kind, int(match[1]), int(match[2]))
