"""Everything the screen shows of one position, worked out off the window's thread."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from nappy.errors import NappyError
from nappy.game.game import Game
from nappy.game.order import Order
from nappy.game.scene import Line, Note, Scene
from nappy.game.words import listed
from nappy.rules.russia_1812.explain import Explanation, explain, headline
from nappy.rules.russia_1812.orders.draft import Dispatch
from nappy.rules.russia_1812.planning.review import Review, review
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.scene import Layer, Looks, move_zone, scene
from nappy.rules.russia_1812.supply import Verdict
from nappy.rules.russia_1812.weak_links import newly_cut_off
from nappy.table.chain import TOLERANCE


@dataclass(frozen=True)
class Outlook:
    situation: Situation
    scene: Scene
    verdicts: Mapping[int, Verdict]
    explanation: Explanation | None
    plans: Mapping[str, Review | None]
    trial: bool = False
    """It shows what would be, if the orders under the mouse were given."""
    warning: str = ""


def look(situation: Situation, looks: Looks) -> Outlook:
    chosen = [situation.pieces[id] for id in looks.selected if id in situation.pieces]
    seen, verdict = scene(situation, looks), situation.supply.verdict
    alone = chosen[0].id if len(chosen) == 1 else None
    return Outlook(
        situation,
        seen,
        {piece.id: verdict(piece, piece.id == alone) for piece in situation.state.pieces},
        explain(situation, chosen[0]) if len(chosen) == 1 else None,
        {side: review(situation, side) for side in situation.supply.sides},
    )


def look_ahead(game: Game[Situation], looks: Looks, orders: tuple[Order, ...], before: Outlook) -> Outlook:
    try:
        draft = game.try_out(*orders)
    except NappyError as error:
        return replace(before, trial=True, warning=str(error))
    assert isinstance(draft, Dispatch)
    now, then = game.position, draft.position
    new = [piece for piece in then.state.pieces if piece.id not in now.pieces]
    reach = [] if new else move_zone(now, looks)
    looks = replace(
        looks.without(Layer.REACH), selected=frozenset(piece.id for piece in new) or looks.selected
    )
    outlook = look(then, looks)
    seen, markers = outlook.scene, outlook.scene.markers
    if ghosts := {piece.id for piece in new}:
        markers = tuple(replace(m, ghost=True, selected=False) if m.id in ghosts else m for m in markers)
    lines, notes = _journey(draft)
    notes += [Note(piece.at, headline(then, piece, outlook.verdicts[piece.id])) for piece in new]
    warnings = draft.broken_rules[:1]
    if lost := [piece.name for piece in newly_cut_off(now, then)]:
        warnings.append(f"This leaves {listed(lost, most=5)} out of supply.")
    seen = replace(
        seen,
        markers=markers,
        in_motion=True,
        zones=(*seen.zones, *reach),
        lines=(*seen.lines, *lines),
        notes=(*notes, *seen.notes),
    )
    return replace(outlook, scene=seen, trial=True, warning=" ".join(warnings))


def _journey(draft: Dispatch) -> tuple[list[Line], list[Note]]:
    """The path and the bill of whichever mover has least to spare."""
    situation = draft.position
    movers = [situation.pieces[id] for id in draft.journeys]
    if not movers:
        return [], []
    piece = min(movers, key=lambda mover: situation.allowance(mover) - mover.moved)
    way, allowance = draft.journeys[piece.id], situation.allowance(piece)
    if way.cost is None:
        return [], [Note(piece.at, "no way for wagons" if piece.is_train else "no way there", "warning")]
    over = piece.moved > allowance + TOLERANCE
    words = f"move {situation.move_spent(piece)}"
    return [Line(way.path, "march")], [Note(piece.at, words, "warning" if over else "plain")]
