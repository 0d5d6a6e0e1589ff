from nappy.catalog.manifest import Manifest, Scenario
from nappy.shipped import MAPS

MANIFEST = Manifest(
    "neutrality",
    rules=f"{__package__}.rules.rulebook:NeutralityRules",
    screen=f"{__package__}.ui.screen:NeutralityScreen",
    scenarios=(
        Scenario(
            "neutrality",
            "American neutrality",
            "Axis & Allies Europe with the US at peace for two rounds: money, convoys and Lend-Lease.",
            MAPS / "neutrality/europe.geojson",
            example=MAPS / "neutrality/example.jsonl",
        ),
    ),
    rank=3,
)
