from nappy.catalog.manifest import Manifest, Scenario
from nappy.shipped import MAPS

MANIFEST = Manifest(
    "civil-war",
    rules=f"{__package__}.rules.rulebook:CivilWarRules",
    screen=f"{__package__}.ui.screen:CivilWarScreen",
    scenarios=(
        Scenario(
            "civil-war",
            "The Civil War",
            "A classroom game for two teams and a teacher: fifteen turns, from 1861 to Fall 1864.",
            MAPS / "civil-war/states.geojson",
            example=MAPS / "civil-war/example.jsonl",
        ),
    ),
    rank=2,
)
