"""Battles are rolled on the table. This records what came of them, and who holds what."""

from collections.abc import Sequence

from nappy.area_game.transaction import AreaTransaction
from nappy.engine.words import capitalised
from nappy.errors import NappyError
from nappy.games.neutrality.rules.forces import (
    AA_GUN,
    ADJECTIVES,
    GERMANY,
    POWERS,
    US,
    WARSHIPS,
    noun,
    tally,
    the,
)
from nappy.games.neutrality.rules.position import Europe
from nappy.games.neutrality.rules.routes import NOT_AT_WAR, is_prize, shared_land
from nappy.games.neutrality.rules.state import Unit

LANES_SAFE = "Rule 1.1: US convoy centres cannot be attacked until round 3."
NO_ESCORT = "Rule 1.1: while inactive, US ships neither guard nor retake an ally's convoy centre."
_NO_INTERDICTION = "Rule 3: Germany may not attack Lend-Lease goods, or their ship, while they are under way."


class Fighting(AreaTransaction[Europe, Unit]):
    def name_stem(self, kind: str, side: str) -> str:
        return f"{ADJECTIVES[side]} {noun(kind)}"

    def hand_over(self, pieces: Sequence[Unit], side: str, **fields: object) -> list[Unit]:
        """A piece that Nappy named is renamed for its new owner."""
        handed = []
        for piece in pieces:
            stem, _, number = piece.name.rpartition(" ")
            name = piece.name
            if stem == self.name_stem(piece.kind, piece.side) and number.isdecimal():
                name = self.next_name(self.name_stem(piece.kind, side))
            handed.append(self.update(piece, side=side, name=name, **fields))
        return handed

    def set_control(self, area: str, side: str) -> None:
        europe, first = self.position, self.position.area_map[area].owner
        if europe.area_map[area].is_sea and side and not first:
            raise NappyError(f"{area} is open sea, which nobody holds")
        holder = first if europe.is_convoy(area) and side != GERMANY else side
        if holder == europe.owner(area):
            return
        if rule := self._protection(area, side):
            self.forbid(rule)
        self.change_hands(area, holder)
        self.change(unopposed=tuple(other for other in europe.state.unopposed if other != area))
        if europe.is_convoy(area):
            self.note("convoy-stopped" if holder == GERMANY else "convoy-retaken", area=area)
        else:
            self.note("taken" if holder else "given-up", area=area, by=the(holder))
        charts = ((power, europe.capacity(power), self.position.capacity(power)) for power in POWERS)
        if changes := [f"{power} {now} ({now - was:+})" for power, was, now in charts if now != was]:
            self.note("charts", changes=changes)

    def _protection(self, area: str, side: str) -> str:
        """The rule by which the neutrality keeps an area from this power, if one does."""
        europe = self.position
        if not europe.is_convoy(area):
            return shared_land(europe, side, area)
        if side == US and not europe.active:
            return NO_ESCORT
        return LANES_SAFE if europe.at_peace(side, europe.owner(area)) else ""

    def capture(self, area: str, side: str) -> None:
        """Its defenders are lost. An ally's land goes back to that ally."""
        europe = self.position
        first, holder = europe.area_map[area].owner, europe.owner(area)
        if europe.area_map[area].is_sea and not first:
            raise NappyError(f"{area} is open sea, which nobody holds")
        if europe.friendly(holder, side) and area not in europe.state.unopposed:
            raise NappyError(f"{area} is already held by {the(holder)}")
        if rule := self._protection(area, side):
            self.forbid(rule)
        if europe.is_closed(area):
            self.forbid(f"{area} is neutral and closed.")
        defenders = europe.foes(area, side)
        self.lose([piece for piece in defenders if piece.kind in WARSHIPS or not europe.is_convoy(area)])
        self.set_control(area, first if europe.friendly(first, side) else side)
        self.change(unopposed=tuple(other for other in europe.state.unopposed if other != area))
        guns = [p for p in europe.troops(area) if p.kind == AA_GUN and europe.at_war(side, p.side)]
        if guns:
            self.note_on(guns, "guns-taken", by=the(side))
            self.hand_over(guns, side)

    def claim(self, area: str, piece: Unit) -> None:
        """Take it, if this piece can and nobody defends it. Only a warship defends a convoy centre."""
        europe = self.position
        guards = (
            p for p in europe.foes(area, piece.side) if p.kind in WARSHIPS or not europe.is_convoy(area)
        )
        if is_prize(europe, piece, area) and not any(guards) and not self._protection(area, piece.side):
            self.capture(area, piece.side)
            if europe.is_convoy(area):
                self.change(unopposed=(*self.position.state.unopposed, area))

    def repulse(self, area: str, attacker: str) -> None:
        """A convoy centre that the attacker seemed to take by entering had defenders on the table."""
        europe = self.position
        if area in europe.state.unopposed and europe.friendly(europe.owner(area), attacker):
            self.set_control(area, europe.area_map[area].owner if attacker == GERMANY else GERMANY)

    def lose(self, pieces: Sequence[Unit]) -> None:
        cargo = [load for piece in pieces for load in self.position.cargo(piece) if load not in pieces]
        for side in POWERS:
            if theirs := [piece for piece in (*pieces, *cargo) if piece.side == side]:
                self.note_on(theirs, "lost", power=capitalised(the(side)), what=tally(theirs))
        self.remove(pieces)

    def fight(self, area: str, attacker: str, lost: Sequence[Unit]) -> None:
        europe = self.position
        for piece in lost:
            if piece.area != area:
                raise NappyError(f"{piece.name} is not in {area}")
        others = [piece for piece in europe.in_area(area) if not europe.friendly(piece.side, attacker)]
        lane = europe.is_convoy(area) and europe.at_war(attacker, europe.area_map[area].owner)
        nobody_else = not (lane or europe.foes(area, attacker) or europe.is_enemy_land(area, attacker))
        targets = [*lost, *(others if nobody_else else ())]
        if attacker == US and not europe.active:
            self.forbid(f"Rule 1: the United States may not attack. {NOT_AT_WAR}.")
        elif europe.at_peace(attacker, europe.owner(area)) and nobody_else:
            self.forbid(LANES_SAFE if europe.is_convoy(area) else f"Rule 1: {NOT_AT_WAR}.")
        elif europe.is_closed(area):
            self.forbid(f"{area} is neutral and closed.")
        elif any(europe.is_shielded(piece) and (europe.active or piece.side != US) for piece in targets):
            self.forbid(_NO_INTERDICTION)
        elif any(map(europe.stands_aside, targets)):
            neutral = f"Rule 1: US pieces neither fire nor take hits. {NOT_AT_WAR}."
            self.forbid(_NO_INTERDICTION if europe.active else neutral)
        self.note("battle", area=area, attacker=capitalised(the(attacker)))
        self.lose(lost)
        self.change(fought=tuple(dict.fromkeys((*europe.state.fought, area))))
