from nappy.catalog.manifest import Manifest, Scenario
from nappy.shipped import MAPS

MANIFEST = Manifest(
    "world-at-war",
    rules=f"{__package__}.rules.rulebook:WorldAtWarRules",
    screen=f"{__package__}.ui.screen:WorldAtWarScreen",
    scenarios=(
        Scenario(
            "world-at-war",
            "A World at War",
            "Fronts and offensives: what each op costs, and whether you may still attrition.",
            MAPS / "world-at-war/europe.geojson",
            other_maps=(MAPS / "world-at-war/pacific.geojson",),
            example=MAPS / "world-at-war/example.jsonl",
        ),
    ),
    rank=4,
)
