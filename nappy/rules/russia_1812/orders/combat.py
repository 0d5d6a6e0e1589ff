"""Morale checks, and the outcome of fire and melee, which are fought on the table."""

import math

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.pieces import Name
from nappy.game.spots import Spot
from nappy.game.words import counted
from nappy.plane import Point
from nappy.rules.russia_1812.depots import describe_load
from nappy.rules.russia_1812.orders.draft import Dispatch, GroupOrder
from nappy.rules.russia_1812.orders.movement import take_down
from nappy.rules.russia_1812.orders.trains import drop_depot
from nappy.rules.russia_1812.pieces import Piece, enemy_of

TRAIN_RETREAT = 6.0


def roll_morale(draft: Dispatch, piece: Piece, cause: str, die: int | None, modifier: int = 0) -> bool:
    needs = draft.position.options.pass_mark(piece.quality) - modifier
    die = draft.roll(10, die, piece)
    event = "check-passed" if die >= needs else "check-failed"
    draft.note(event, piece=piece.name, cause=cause, needs=needs, dice=(die,), about=(piece.id,))
    return die >= needs


def shift_morale(draft: Dispatch, piece: Piece, down: int) -> None:
    levels = draft.position.options.levels
    level = levels[min(max(levels.index(piece.morale) + down, 0), len(levels) - 1)]
    draft.update(piece, morale=level)
    draft.note("morale", piece=piece.name, level=level, about=(piece.id,))


def lose(draft: Dispatch, piece: Piece) -> None:
    if piece.is_depot:
        draft.remove([piece])
    else:
        draft.update(piece, where="lost", load=(), emplaced=False, hungry=False)
    draft.note("lost", piece=piece.name, about=(piece.id,))
    if piece.load:
        draft.note("load-lost", load=describe_load(piece.load), only=piece.side, about=(piece.id,))
    if piece.emplaced:
        draft.bring_ashore()


def away_from(draft: Dispatch, piece: Piece, threat: Point, distance: float) -> Point:
    """That far straight back, turning aside if water is in the way; failing that, as far as it can get."""
    if threat == piece.at:
        threat = draft.position.level_with(piece.at, enemy_of(piece.side))
    back = math.atan2(piece.at[1] - threat[1], piece.at[0] - threat[0])
    furthest = piece.at
    for degrees in sorted(range(-90, 91, 15), key=abs):
        end = _as_far_as(draft, piece, back + math.radians(degrees), distance)
        if math.dist(piece.at, end) > math.dist(piece.at, furthest) + 0.05:
            furthest = end
        if math.isclose(math.dist(piece.at, furthest), distance):
            break
    return furthest


def _as_far_as(draft: Dispatch, piece: Piece, angle: float, distance: float) -> Point:
    on_foot, own = draft.position.going(), draft.position.going(piece.is_train)
    end, steps = piece.at, math.ceil(distance * 10)
    for step in range(1, steps + 1):
        gone = distance * step / steps
        at = piece.at[0] + gone * math.cos(angle), piece.at[1] + gone * math.sin(angle)
        if not on_foot.passable(at):
            break
        end = at if own.passable(at) else end
    return end


def _threat(draft: Dispatch, piece: Piece) -> Point:
    enemies = (enemy.at for enemy in draft.position.troops(enemy_of(piece.side)))
    return min(enemies, key=lambda at: math.dist(at, piece.at), default=piece.at)


def _fall_back(draft: Dispatch, piece: Piece, to: Spot | None, distance: float) -> None:
    if piece.emplaced:
        (x, y), (threat_x, threat_y) = piece.at, _threat(draft, piece)
        behind = None if (x, y) == (threat_x, threat_y) else (2 * x - threat_x, 2 * y - threat_y)
        piece = take_down(draft, piece, behind if to is None else draft.spot(to), free=True)
    at = (
        away_from(draft, piece, _threat(draft, piece), distance)
        if to is None
        else draft.footing(to, piece.name)
    )
    if piece.is_troops:
        for kind in piece.load:
            drop_depot(draft, draft.position.pieces[piece.id], kind, None)
    draft.update(piece, at=at, track=(), updated=True, ruling=None)
    spot = draft.position.whereabouts(at)
    draft.note("retreated", piece=piece.name, distance=math.dist(piece.at, at), spot=spot, about=(piece.id,))


def _with_morale(piece: Piece) -> Piece:
    if not piece.has_morale:
        raise NappyError(f"{piece.name} is a {piece.kind}, and has no morale")
    return piece


class MoraleCheck(Order, frozen=True, kw_only=True):
    """A check in combat. Give the real `dice`, or whether one roll `passed`, or neither to have it rolled.

    Troops that fail drop a level and roll again, until they pass or rout. A train rolls once.
    """

    piece: Name
    die: int | None = None
    dice: tuple[int, ...] = ()
    """In the order they were rolled."""
    passed: bool | None = None
    modifier: int = 0
    roll_rest: bool = True
    """When the real dice run out, Nappy rolls on. If not, the next die comes in another order."""

    def carry_out(self, draft: Dispatch) -> None:
        piece = _with_morale(draft.present(self.piece))
        draft.needs_war()
        if (self.die is not None) + bool(self.dice) + (self.passed is not None) > 1:
            raise NappyError('give only one of "die", "dice" and "passed"')
        typed = list(self.dice) if self.die is None else [self.die]
        while not self._passes(draft, piece, typed.pop(0) if typed else None):
            self._fail(draft, piece)
            piece, options = draft.position.pieces[piece.id], draft.position.options
            if not options.roll_again or piece.is_train or piece.morale == options.levels[-1]:
                break
            if not typed and (self.passed is not None or not self.roll_rest):
                draft.note("roll-again", piece=piece.name, about=(piece.id,))
                break
        if typed:
            used = counted(len(self.dice) - len(typed), "roll")
            raise NappyError(
                f"the check of {piece.name} is over after {used}, but {len(self.dice)} dice are given"
            )

    def _passes(self, draft: Dispatch, piece: Piece, die: int | None) -> bool:
        if self.passed is None:
            return roll_morale(draft, piece, "combat", die, self.modifier)
        draft.note("stood" if self.passed else "broke", piece=piece.name, about=(piece.id,))
        return self.passed

    @staticmethod
    def _fail(draft: Dispatch, piece: Piece) -> None:
        if piece.is_troops:
            shift_morale(draft, piece, down=1)
        elif piece.kind == "supply-train" or piece.halved:
            lose(draft, piece)
        else:
            draft.note("halved", piece=piece.name, about=(piece.id,))
            _fall_back(draft, draft.update(piece, halved=True), None, TRAIN_RETREAT)


class Retreat(GroupOrder, frozen=True, kw_only=True):
    """Fall back `to` a spot, or some `inches` straight away from the nearest enemy. It costs no move."""

    to: Spot | None = None
    inches: float | None = None

    def carry_out(self, draft: Dispatch) -> None:
        if (self.to is None) == (self.inches is None):
            raise NappyError('give one of "to" and "inches"')
        if self.inches is not None and not 0 < self.inches <= 100:
            raise NappyError('"inches" must be above 0, and at most 100')
        draft.needs_war()
        for piece in self.members(draft):
            if piece.is_depot:
                raise NappyError(f"{piece.name} is a depot, and cannot retreat")
            _fall_back(draft, draft.position.pieces[piece.id], self.to, self.inches or 0)


class Lose(GroupOrder, frozen=True, kw_only=True):
    """Destroyed or captured, with whatever it carried."""

    def carry_out(self, draft: Dispatch) -> None:
        draft.needs_war()
        for piece in self.members(draft):
            lose(draft, piece)


class Rally(GroupOrder, frozen=True, kw_only=True):
    """Up one level of morale."""

    def carry_out(self, draft: Dispatch) -> None:
        draft.needs_play()
        pieces = self.members(draft)
        for piece in [piece for piece in pieces if piece.has_morale] or [_with_morale(pieces[0])]:
            shift_morale(draft, piece, down=-1)
