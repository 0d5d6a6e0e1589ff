"""Shock, exhaustion, and the victory level as the Bomb shifts it (22.3)."""

from nappy.games.mason_dixon.rules.options import limit
from nappy.games.mason_dixon.rules.position import MasonDixonPosition
from nappy.games.mason_dixon.rules.state import SIDES, USA, enemy_of


def favoured(position: MasonDixonPosition) -> str:
    """The side that alone has used the Bomb."""
    users = [side for side in SIDES if position.nation(side).dropped]
    return users[0] if len(users) == 1 else ""


def level(position: MasonDixonPosition) -> str:
    """After the shift; "" until the players have said where 18.3 puts it."""
    levels, side = position.state.options.victory_levels, favoured(position)
    if position.state.level not in levels:
        return ""
    shifted = levels.index(position.state.level) + (0 if not side else 1 if side == USA else -1)
    return levels[min(max(shifted, 0), len(levels) - 1)]


def collapse(position: MasonDixonPosition, side: str) -> str:
    """What has beaten it, as far as the limits are known."""
    nation, options = position.nation(side), position.state.options
    shock, economy = limit(options, "shock-limit", side), limit(options, "exhaustion-limit", side)
    if shock is not None and nation.shock >= shock:
        return "shock"
    return "economic exhaustion" if economy is not None and nation.economy <= economy else ""


def winner(position: MasonDixonPosition) -> str:
    """By the other's collapse."""
    beaten = [side for side in SIDES if collapse(position, side)]
    return enemy_of(beaten[0]) if len(beaten) == 1 and position.state.over else ""


def verdict(position: MasonDixonPosition) -> str:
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
