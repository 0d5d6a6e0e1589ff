"""The position and its verdicts, as `nappy show` gives them."""

from typing import Any

from nappy.game.history import plain
from nappy.game.secrecy import shown_ids
from nappy.game.words import counted, keyword, listed, spoken
from nappy.rules.russia_1812 import victory
from nappy.rules.russia_1812.explain import direct_margin, headline
from nappy.rules.russia_1812.pieces import SIDES, Piece
from nappy.rules.russia_1812.planning.show import plan_facts
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.supply import supplier_name


def standing(situation: Situation) -> dict[str, Any]:
    state, side, ids = situation.state, situation.viewer, shown_ids(situation)
    prizes = victory.prizes(situation.board.tabletop).values()
    listed_pieces = [p for p in state.pieces if p.on_table or (p.where != "lost" and side in (None, p.side))]
    return {
        "turn": state.turn,
        "phase": state.phase,
        "score": victory.score(situation),
        "objectives": victory.objectives(situation),
        "armistice": state.talks.armistice,
        "insulted": state.talks.insulted,
        "outcome": state.outcome or None,
        "pieces": [{"id": ids[piece.id]} | _piece(situation, piece, side) for piece in listed_pieces],
        "lost": [piece.name for piece in state.pieces if piece.where == "lost"],
        "places": {prize.name: victory.holder(situation, prize) for prize in prizes},
        "bridges": [
            {"id": id, "at": list(bridge.at), "destroyed": id in state.broken_bridges}
            for id, bridge in situation.bridges.items()
        ],
        "stock": {
            owner: dict(situation.stock(owner)) for owner in situation.supply.sides if side in (None, owner)
        },
        "plans": {owner: plan_facts(situation, owner) for owner in state.plans if side in (None, owner)},
        "options": {keyword(field): value for field, value in plain(state.options).items()},
    }


def _piece(situation: Situation, piece: Piece, side: str | None) -> dict[str, Any]:
    ours = side in (None, piece.side)
    exact = ours and situation.supply.worth_refining(piece)
    verdict = situation.supply.shown_verdict(piece, exact) if ours else situation.supply.verdict(piece)
    route = situation.supply.route(piece, exact) if ours and verdict.supplier is not None else None
    seen = {
        "name": piece.name,
        "side": piece.side,
        "kind": piece.kind,
        "x": piece.at[0] if piece.on_table else None,
        "y": piece.at[1] if piece.on_table else None,
        "status": "emplaced" if piece.emplaced else piece.where,
        "formation": piece.formation,
        "commander": piece.commander,
        "in_supply": verdict.in_supply,
    }
    if not ours:
        return seen
    return seen | {
        "quality": piece.quality,
        "morale": piece.morale,
        "load": list(piece.load),
        "hidden": piece.hidden,
        "moved": piece.moved,
        "allowance": situation.allowance(piece),
        "penalised": piece.hungry,
        "basis": verdict.basis,
        "supplier": supplier_name(situation, piece.side, verdict.supplier) or None,
        "cost": verdict.cost,
        "spare": verdict.spare,
        "exact": exact,
        "gaps": [{"at": situation.pieces[id].name, "short": by} for id, by in verdict.gaps],
        "close": verdict.close,
        "path": [list(point) for point in route.path] if route else None,
    }


def bulletin(situation: Situation) -> str:
    side, held = situation.viewer, listed(victory.objectives_held(situation)) or "none"
    lines = [
        situation.stage,
        f"The French have {counted(victory.score(situation), 'point')}. Objectives: {held}.",
    ]
    width = max((len(p.name) for p in situation.state.pieces if side in (None, p.side)), default=0)
    for army in SIDES if side is None else (side,):
        lines += ["", f"{army}: {counted(len(situation.supply.cut_off(army)), 'unit')} out of supply"]
        for formation, pieces in situation.formations(army).items():
            lines += [f"  {formation}", *(_line(situation, piece, width) for piece in pieces)]
    return "\n".join(lines)


def _line(situation: Situation, piece: Piece, width: int) -> str:
    verdict = situation.supply.listed_verdict(piece)
    supplier = supplier_name(situation, piece.side, verdict.supplier)
    supplier = direct_margin(situation, piece, verdict) if verdict.gaps else supplier
    remarks = (f" ({supplier})" if supplier else "") + ("; close: measure it" if verdict.close else "")
    at = f"{piece.at[0]:6.1f},{piece.at[1]:6.1f}" if piece.on_table else ""
    verdict_words = headline(situation, piece, verdict) + remarks
    return f"    {piece.name:{width}}  {spoken(piece.kind):14} {at:13}  {verdict_words}"
