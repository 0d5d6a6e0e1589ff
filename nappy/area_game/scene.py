"""What is shown on the map, and what is said of a line of supply."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from nappy.area_game.position import AnyPosition
from nappy.area_game.state import grouped
from nappy.areas.tracing import SupplyLine
from nappy.engine.area_scene import AreaScene, Sign, Trail
from nappy.engine.words import counted, listed


def scene(position: AnyPosition, selected: Collection[int] = ()) -> AreaScene:
    """Pieces that look alike share a counter. The selected ones show their lines of supply."""
    standing = (piece for piece in position.on_map() if piece.aboard is None)
    alike = grouped(standing, lambda p: replace(position.counter(p), ids=(), selected=p.id in selected))
    chosen = (piece for piece in position.on_map() if piece.id in selected)
    lines = dict.fromkeys(line for piece in chosen if (line := position.supply(piece)))
    backdrop = position.backdrop()
    return replace(
        backdrop,
        counters=tuple(replace(look, ids=tuple(p.id for p in stack)) for look, stack in alike.items()),
        trails=(*backdrop.trails, *(trail for line in lines for trail in _trails(line))),
        signs=(
            *backdrop.signs,
            *(Sign(at, "Cut here", "cut") for at in {line.cut_at for line in lines} if at),
        ),
    )


def _trails(line: SupplyLine) -> Iterator[Trail]:
    end = line.way.index(line.cut_at, 1) if line.cut_at else line.steps - line.too_long
    trails = Trail(line.way[: end + 1], "supply"), Trail(line.way[end:], "cut")
    return (trail for trail in trails if len(trail.areas) > 1)


def why(position: AnyPosition, line: SupplyLine) -> str:
    """The reason for a verdict, as a sentence."""
    area_map = position.area_map
    if not line.way:
        return "" if line.in_supply else "No line reaches a source."
    source, through = area_map[line.way[-1]].title, [area_map[name].title for name in line.way[1:-1]]
    steps = counted(line.steps, area_map.step)
    if line.no_port:
        return (
            f"The line to {source} is cut at the coast of {area_map[line.no_port].title}, which is no port."
        )
    if line.cut_at:
        cause = ", which is impassable" if line.cut_at in area_map.impassable else ""
        return f"The line to {source} is cut at {area_map[line.cut_at].title}{cause}."
    if line.too_long:
        return f"The nearest source, {source}, is {steps} away: {line.too_long} too far."
    if not line.steps:
        return f"{source} is itself a source."
    via = f", through {listed(through, most=5)}" if through else ""
    return f"Supplied from {source}, {steps} away{via}."
