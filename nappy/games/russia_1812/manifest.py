from nappy.catalog.manifest import Manifest, Scenario
from nappy.shipped import MAPS

MANIFEST = Manifest(
    "russia-1812",
    rules=f"{__package__}.rules.rulebook:Russia1812",
    screen=f"{__package__}.ui.screen:RussiaScreen",
    scenarios=(
        Scenario(
            "russia-1812",
            "Russia 1812",
            "Snappy Nappy's whole campaign, from the Niemen to Smolensk, Riga and Kiev.",
            MAPS / "russia-1812/campaign.geojson",
            example=MAPS / "russia-1812/example-campaign.jsonl",
        ),
        Scenario(
            "russia-1812-niemen",
            "The Niemen crossing",
            "A first 1812 game on one 6 × 4 ft table: cross at Kovno and feed the march on Vilna.",
            MAPS / "russia-1812/niemen.geojson",
        ),
    ),
    own_maps="table",
    rank=1,
)
