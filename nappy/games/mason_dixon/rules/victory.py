"""Shock, exhaustion, and the victory level as the Bomb shifts it (22.3)."""

from typing import TYPE_CHECKING

from nappy.engine.order import Order
from nappy.engine.words import choose, listed
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules.figures import Unknown, limit
from nappy.games.mason_dixon.rules.state import OPENING, SIDES, USA, enemy_of

if TYPE_CHECKING:
    from nappy.games.mason_dixon.rules.position import America
    from nappy.games.mason_dixon.rules.transaction import AmericaDraft


def favoured(position: "America") -> str:
    """The side that alone has used the Bomb."""
    users = [side for side in SIDES if position.nation(side).dropped]
    return users[0] if len(users) == 1 else ""


def level(position: "America") -> str:
    """After the shift; "" until the players have said where 18.3 puts it."""
    levels, side = position.state.options.victory_levels, favoured(position)
    if position.state.level not in levels:
        return ""
    shifted = levels.index(position.state.level) + (0 if not side else 1 if side == USA else -1)
    return levels[min(max(shifted, 0), len(levels) - 1)]


def collapse(position: "America", side: str) -> str:
    """What has beaten it, as far as the limits are known."""
    nation, options = position.nation(side), position.state.options
    shock, economy = limit(options, "shock-limit", side), limit(options, "exhaustion-limit", side)
    if shock is not None and nation.shock >= shock:
        return "shock"
    return "economic exhaustion" if economy is not None and nation.economy <= economy else ""


def winner(position: "America") -> str:
    """By the other's collapse."""
    beaten = [side for side in SIDES if collapse(position, side)]
    return enemy_of(beaten[0]) if len(beaten) == 1 and position.state.over else ""


def verdict(position: "America") -> str:
    state, side = position.state, favoured(position)
    if victor := winner(position):
        return f"The {victor} wins through the {enemy_of(victor)}'s {collapse(position, enemy_of(victor))}."
    if side:
        shift = f"Only the {side} has used the Bomb, which shifts the victory level one step its way."
    elif position.nation(USA).dropped:
        shift = "Both sides have used the Bomb, so the shifts cancel out."
    else:
        shift = "No Bomb has been used, so the victory level is not shifted."
    now = level(position)
    return (
        f"{'Result' if state.over else 'Victory level'}: {now} (by 18.3: {state.level}). {shift}"
        if now
        else shift
    )


def collapses(tx: "AmericaDraft") -> bool:
    """The check at a month's end. A limit is first needed when a side has begun to move towards it."""
    position = tx.position
    for side in SIDES:
        nation = position.nation(side)
        nearing = {
            "shock-limit": nation.shock > 0,
            "exhaustion-limit": nation.economy < OPENING[side].economy,
        }
        for figure, needed in nearing.items():
            if needed and limit(position.state.options, figure, side) is None:
                raise Unknown(figure, side)
    if beaten := [f"the {side} by {cause}" for side in SIDES if (cause := collapse(position, side))]:
        tx.change(over=True)
        tx.note("collapse", beaten=listed(beaten))
    return bool(beaten)


class SetLevel(Order, frozen=True, kw_only=True):
    """Where 18.3 puts the victory level, leaving out the shifts for captured cities."""

    level: str

    def carry_out(self, tx: "AmericaDraft") -> None:
        tx.change(level=choose(self.level, levels_of(tx.position), "victory level"))
        tx.note("level", level=tx.position.state.level, shifted=level(tx.position))


def levels_of(position: "America") -> tuple[str, ...]:
    if not position.state.options.victory_levels:
        raise Unknown("victory-levels")
    return position.state.options.victory_levels


class EndGame(Order, frozen=True, kw_only=True):
    def carry_out(self, tx: "AmericaDraft") -> None:
        if tx.position.state.over:
            raise NappyError("the game is over")
        if tx.position.state.level not in levels_of(tx.position):
            raise NappyError("first set the victory level that 18.3 gives")
        tx.only_once_landed()
        tx.change(over=True)
        tx.note("ended", verdict=verdict(tx.position))
