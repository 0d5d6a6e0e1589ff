"""Making a plan, adjusting it, carrying it out and scrapping it."""

from msgspec.structs import replace

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.spots import Spot
from nappy.game.words import counted, spoken, suggestion
from nappy.rules.russia_1812.depots import describe_load
from nappy.rules.russia_1812.orders.draft import Dispatch
from nappy.rules.russia_1812.orders.moves import Move
from nappy.rules.russia_1812.orders.trains import Drop, Reload
from nappy.rules.russia_1812.pieces import FRENCH, SIDES, Piece, choose
from nappy.rules.russia_1812.planning.plan import USUAL_MARGIN, Destination, Plan
from nappy.rules.russia_1812.planning.review import destination_names
from nappy.rules.russia_1812.planning.schedule import Schedule, schedule
from nappy.rules.russia_1812.planning.stock import portable, size_of
from nappy.rules.russia_1812.planning.trial import as_known
from nappy.rules.russia_1812.position import Situation

MOST_DESTINATIONS = 24

SENTENCES = {
    "planned": "A chain to {where:list} was planned, with {load}.",
    "ghost-moved": "Planned {kind} {number} was moved to {spot}.",
    "plan-scrapped": "The planned chain was scrapped.",
    "plan-idle": "The march orders had nothing more for this turn.",
}


class _PlanOrder(Order, frozen=True, kw_only=True):
    side: str = FRENCH

    def own_plan(self, draft: Dispatch) -> tuple[str, Plan]:
        side = choose(self.side, SIDES, "side")
        if side not in draft.position.state.plans:
            raise NappyError(f"the {side} side has no plan")
        return side, draft.position.state.plans[side]


def _save(draft: Dispatch, side: str, plan: Plan) -> None:
    draft.change(plans=draft.position.state.plans | {side: plan})


def _assign(draft: Dispatch, side: str, plan: Plan, reorder: bool = False) -> Schedule:
    """Work out the marches, and save the plan with each train's jobs."""
    marches = schedule(as_known(draft.position, side), side, plan, reorder)
    _save(draft, side, replace(plan, jobs=marches.jobs))
    return marches


class PlanChain(_PlanOrder, frozen=True, kw_only=True):
    """Plan the depots that supply these spots, or with none a corps where it stands. It replaces any plan."""

    to: tuple[Spot, ...] = ()
    formation: str | None = None
    margin: float = USUAL_MARGIN
    redundant: bool = False
    """Survive the loss of any one depot."""

    def carry_out(self, draft: Dispatch) -> None:
        from nappy.rules.russia_1812.planning.propose import propose  # Slow to load.

        situation, side = draft.position, choose(self.side, SIDES, "side")
        if side not in situation.supply.sides:
            raise NappyError(f"the {side} side is always in supply, and needs no chain")
        options = situation.options
        if not (most := max((size_of(options, kind).range for kind in portable(options)), default=0)):
            raise NappyError("no kind of depot can be carried, so there is no chain to plan")
        if not 0 <= self.margin < most:
            longest = f"{options.length(most)}, the longest range of a depot that can be carried"
            raise NappyError(f'"margin" must be at least 0, and less than {longest}')
        corps = self._corps(situation, side)
        wish = Plan(
            destinations=self._destinations(draft, corps),
            formation=corps[0].formation if corps else "",
            margin=self.margin,
            redundant=self.redundant,
        )
        plan = propose(as_known(situation, side), side, wish)
        _assign(draft, side, plan)
        load = describe_load(ghost.kind for ghost in plan.ghosts) or "no new depot"
        draft.note("planned", where=destination_names(situation, plan), load=load, only=side)

    def _corps(self, situation: Situation, side: str) -> list[Piece]:
        if self.formation is None:
            return []
        pieces = [piece for piece in situation.state.pieces if piece.side == side and piece.formation]
        if corps := [p for p in pieces if p.formation.casefold() == self.formation.strip().casefold()]:
            return corps
        hint = suggestion(self.formation, (piece.formation for piece in pieces), most=0)
        raise NappyError(f"the {side} side has no formation {self.formation!r}{hint}")

    def _destinations(self, draft: Dispatch, corps: list[Piece]) -> tuple[Destination, ...]:
        if self.to:
            found = [Destination(draft.footing(spot, "destination")) for spot in self.to]
        elif corps:
            present = [piece for piece in corps if piece.on_table and not piece.is_depot]
            units = [piece for piece in present if draft.position.suffers(piece)] or present
            found = [Destination(unit.at, unit.name) for unit in units]
        else:
            raise NappyError('give the spots to supply as "to", or a "formation"')
        if not found:
            raise NappyError(f'{corps[0].formation} is not on the table; give the spot it marches "to"')
        if len(found := list(dict.fromkeys(found))) > MOST_DESTINATIONS:
            raise NappyError(f"a plan has at most {MOST_DESTINATIONS} destinations, not {len(found)}")
        return tuple(found)


class MoveGhost(_PlanOrder, frozen=True, kw_only=True):
    ghost: int
    to: Spot

    def carry_out(self, draft: Dispatch) -> None:
        side, plan = self.own_plan(draft)
        ghosts = {ghost.number: ghost for ghost in plan.ghosts}
        if self.ghost not in ghosts:
            raise NappyError(f"there is no ghost {self.ghost}; the plan has {counted(len(ghosts), 'ghost')}")
        kind = spoken(ghosts[self.ghost].kind)
        at = draft.footing(self.to, f"planned {kind} {self.ghost}")
        ghosts[self.ghost] = replace(ghosts[self.ghost], at=at)
        _save(draft, side, plan := replace(plan, ghosts=tuple(ghosts.values())))
        # Its place in the chain may have changed, but a drag has no time to find out.
        if not draft.position.quick:
            _assign(draft, side, plan, reorder=True)
        spot = draft.position.whereabouts(at)
        draft.note("ghost-moved", kind=kind, number=self.ghost, spot=spot, only=side)


class ScrapPlan(_PlanOrder, frozen=True, kw_only=True):
    def carry_out(self, draft: Dispatch) -> None:
        side, _ = self.own_plan(draft)
        draft.change(
            plans={other: plan for other, plan in draft.position.state.plans.items() if other != side}
        )
        draft.note("plan-scrapped", only=side)


class FollowPlan(_PlanOrder, frozen=True, kw_only=True):
    """Carry out this turn's march orders, by the same moves, drops and reloads that a player would give."""

    def carry_out(self, draft: Dispatch) -> None:
        side, plan = self.own_plan(draft)
        stops = [stop for stop in _assign(draft, side, plan).stops if stop.turn == draft.position.state.turn]
        if not stops:
            draft.note("plan-idle", only=side)
        for stop in stops:
            carrier = stop.carrier.id
            if draft.position.pieces[carrier].at != stop.at:
                Move(piece=carrier, to=stop.at, halt=True).carry_out(draft)
            for kind in stop.drops:
                Drop(piece=carrier, depot=kind, at=stop.at).carry_out(draft)
            if stop.draws:
                Reload(piece=carrier, load=describe_load(stop.draws)).carry_out(draft)


ORDERS = (PlanChain, MoveGhost, ScrapPlan, FollowPlan)
