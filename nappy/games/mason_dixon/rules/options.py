"""The switches, the rulings that have an alternative, and the base game's figures."""

from typing import Annotated, Literal

from msgspec import Struct

from nappy.engine.options import About

Limit = int | Literal["unknown"]


class City(Struct, frozen=True):
    city: Annotated[str, About("", "City")]
    points: Annotated[int, About("", "Victory points", most=99)]


class Price(Struct, frozen=True):
    kind: Annotated[str, About("", "Kind of unit")]
    cost: Annotated[int, About("", "Cost", "RP", most=99)]
    months: Annotated[int, About("", "Time", "months", most=99)]


class Options(Struct, frozen=True, kw_only=True):
    secret_bombs: Annotated[bool, About("Variant", "Keep each side's Bomb out of the other's view")] = True
    lasting_ruin: Annotated[bool, About("Variant", "A destroyed city costs an RP every month")] = False
    leaders: Annotated[bool, About("Variant", "Leaders (20.0)")] = False
    fort_complexes: Annotated[bool, About("Variant", "Fort complexes (18.8)")] = False

    supply_line: Annotated[int, About("Base game", "Longest supply line", "hexes", 0, 99, True)] = 6
    captured_cities_supply: Annotated[
        bool, About("Base game", "A captured city is a source of supply", setting=True)
    ] = True
    rp_per_economy: Annotated[int, About("Base game", "Each Economy level gives", "RP", 0, 9, True)] = 1
    ten_day_turns: Annotated[int, About("Base game", "A month has", "ten-day turns", 1, 3, True)] = 3
    rebuild_cost: Annotated[int, About("Base game", "Rebuilding a ground unit costs", "RP", 0, 99, True)] = 1
    rebuild_months: Annotated[int, About("Base game", "Rebuilding takes", "months", 0, 99, True)] = 1
    heavy_bomber: Annotated[str, About("Base game", "The heavy bomber's values", setting=True)] = ""
    counter_size: Annotated[float, About("Base game", "A counter's side", "mm", 10, 30, True)] = 15.9

    prices: Annotated[tuple[Price, ...], About("Prices", "Costs and times", "a price", setting=True)] = ()
    cities: Annotated[tuple[City, ...], About("Cities", "Victory points", "a city", setting=True)] = ()

    victory_levels: Annotated[
        tuple[str, ...], About("Victory", "Levels, from the CSA's best to the USA's", setting=True)
    ] = ()
    usa_shock_limit: Annotated[Limit, About("Victory", "The USA loses at Shock", "", 1, 999, True)] = (
        "unknown"
    )
    csa_shock_limit: Annotated[Limit, About("Victory", "The CSA loses at Shock", "", 1, 999, True)] = (
        "unknown"
    )
    usa_exhaustion_limit: Annotated[Limit, About("Victory", "The USA loses at Economy", "", 0, 99, True)] = (
        "unknown"
    )
    csa_exhaustion_limit: Annotated[Limit, About("Victory", "The CSA loses at Economy", "", 0, 99, True)] = (
        "unknown"
    )
