"""Every offensive operation, and the hex that receives it."""

from dataclasses import dataclass
from typing import Literal

from nappy.games.world_at_war.rules.names import AIR_AND_CARRIERS, ON_FOOT, Spellings, spelt


@dataclass(frozen=True)
class OpKind:
    title: str
    hex: str
    type: str
    """That of a unit whose type is not given."""
    spellings: str
    rule: str = "9.71"
    free: Literal["never", "always", "in redeployment"] = "never"
    hexes: Literal["one", "in turn", "at once"] = "one"
    """How it can reach more than one front."""


OPS = {
    "ground-attack": OpKind(
        "Ground attack",
        "every attacked hex",
        "ground",
        "attack, att, atk, combat, ground combat, offensive combat",
        hexes="at once",
    ),
    "overrun": OpKind("Overrun", "the overrun hex", "ground", "over-run, ovr", hexes="in turn"),
    "exploitation": OpKind(
        "Exploitation",
        "the breakthrough hex, then each hex entered or attacked",
        "ground",
        "exploit, breakthrough, exploitation attack, exploitation movement, exploitation move",
        "9.73",
        hexes="in turn",
    ),
    "ground-support": OpKind(
        "Ground support",
        "every attacked hex",
        "air",
        "support, gs, groundsupport, air support, close air support",
        "18.551",
        hexes="at once",
    ),
    "counterair": OpKind("Counterair", "the enemy air base", "air", "counter-air, counterair attack"),
    "airdrop": OpKind(
        "Airdrop",
        "the drop hex",
        "airborne",
        "air-drop, drop, paradrop, airborne drop, airborne assault, parachute drop",
        "10.55B",
        hexes="at once",
    ),
    "interception": OpKind(
        "Interception of defensive air support",
        "the hex holding that support",
        "air",
        "intercept, interception of das, intercept das, intercept defensive air support, "
        "interception of air support, interception of defensive support, intercept air support, "
        "air interception",
    ),
    "strategic-bombing": OpKind(
        "Strategic bombing", "the attacked city", "air", "bombing, bomb, strat bombing"
    ),
    "attack-on-naval-base": OpKind(
        "Attack on a naval base", "the base", "air", "port attack, port strike, naval base strike, naval base"
    ),
    "attack-on-submarine": OpKind(
        "Attack on a patrolling submarine",
        "the submarine's patrol hex",
        "air",
        "attack on sub, attack on patrolling sub, attack on submarine patrol, anti-submarine, asw",
    ),
    "attack-on-base": OpKind(
        "Attack on a base by a patrol or fast carriers",
        "the patrol hex, then any base struck on another front",
        "naval",
        "attack on base by patrolling task force or fast carrier mission, base attack by patrolling tf, "
        "attack on base by patrolling tf or fast carrier mission, attack on base by patrolling task force, "
        "attack on base by task force, attack on base by fast carrier mission, attack on base by patrol, "
        "attack on base by fast carrier, attack on base by carrier, base strike, carrier strike",
        "9.55",
        hexes="in turn",
    ),
    "air-transport": OpKind("Air transport", "the debarkation hex", "air", "airlift", free="in redeployment"),
    "counter-interception": OpKind(
        "Counter-interception of air transport interceptions",
        "the hex of counter-interception",
        "air",
        "counterinterception, counter-intercept, counterintercept, counter-interception of air transport",
        free="in redeployment",
    ),
    "air-supply": OpKind("Air supply", "the ground unit's hex", "air", "airsupply", free="always"),
    "brp-grant": OpKind(
        "BRP grant over the Hump",
        "the debarkation hex",
        "air",
        "hump, hump grant, brp hump, grant",
        free="always",
    ),
    "patrol": OpKind("Patrol", "the patrol hex", "naval", "naval patrol, patrolling", hexes="in turn"),
    "sea-transport": OpKind("Sea transport", "the debarkation hex", "naval", "sealift, naval transport"),
    "shore-bombardment": OpKind(
        "Shore bombardment", "the invasion hex", "naval", "bombardment, bombard, naval bombardment"
    ),
    "seaborne-invasion": OpKind(
        "Seaborne invasion",
        "the invasion hex",
        "naval",
        "invasion, invade, sea invasion, naval invasion, sea-borne invasion, amphibious invasion, "
        "amphibious assault, landing",
        "21.131",
    ),
    "raiding": OpKind(
        "Raiding", "the front traversed", "naval", "raid, raider, naval raid, commerce raiding", "21.532"
    ),
    "fast-carrier-mission": OpKind(
        "Fast carrier mission",
        "the launch hex, or the invasion hex if it is part of an invasion",
        "naval",
        "fast carrier, carrier mission, fast carrier strike, fcm",
        "21.554A",
        hexes="in turn",
    ),
}
OP_NAMES = Spellings("an op", {name: [kind.title, *spelt(kind.spellings)] for name, kind in OPS.items()})
GROUND_COMBAT = ("ground-attack", "overrun", "exploitation")
SUPPORT = ("ground-support", "airdrop")
SUPPORTED = ("ground-attack", "exploitation", "seaborne-invasion")

TAKES_PART = {
    **dict.fromkeys(OPS, AIR_AND_CARRIERS),
    **dict.fromkeys((*GROUND_COMBAT, "seaborne-invasion"), (*ON_FOOT, *AIR_AND_CARRIERS)),
    **dict.fromkeys(("strategic-bombing", "air-supply", "brp-grant"), ("air",)),
    **dict.fromkeys(("attack-on-base", "fast-carrier-mission"), ("naval", "carrier-air")),
    **dict.fromkeys(("patrol", "raiding"), ("naval", "carrier-air", "submarine")),
    "airdrop": ("airborne", "air"),
    "air-transport": ("air", *ON_FOOT),
    "sea-transport": ("naval", "carrier-air", "air", *ON_FOOT),
    "shore-bombardment": ("naval",),
}
"""The types of unit that each op can have, with its cargo, its support and the carriers of its aircraft."""
