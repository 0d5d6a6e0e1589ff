from nappy.catalog.manifest import Manifest, Scenario
from nappy.shipped import MAPS

MANIFEST = Manifest(
    "mason-dixon",
    rules=f"{__package__}.rules.rulebook:MasonDixonRules",
    screen=f"{__package__}.ui.screen:MasonDixonScreen",
    scenarios=(
        Scenario(
            "mason-dixon",
            "Mason-Dixon 1944",
            "The USA and the CSA race for the Bomb: set-up, production, air missions and the odds.",
            MAPS / "mason-dixon/america.geojson",
            example=MAPS / "mason-dixon/example.jsonl",
        ),
    ),
    rank=5,
)
