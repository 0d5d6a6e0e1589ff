from nappy.catalog.manifest import Manifest, Scenario
from nappy.shipped import MAPS
from nappy.table.tabletop import Tabletop


def _made_for_1812(table: Tabletop) -> bool:
    sides = {side.casefold() for side in (*table.edges, *(source.side for source in table.sources))}
    marked = any({"objective", "beyond", "foreign"} & place.notes.keys() for place in table.places)
    return sides <= {"french", "russian"} and (marked or "russian" in sides)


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
    own_title="1812: French against Russians, and the Czar",
    made_for=_made_for_1812,
    rank=1,
)
