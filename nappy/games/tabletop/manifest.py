from nappy.catalog.manifest import Manifest
from nappy.catalog.scenario_file import shipped_scenarios

MANIFEST = Manifest(
    "tabletop",
    rules=f"{__package__}.rules.rulebook:CampaignRules",
    scenarios=shipped_scenarios("tabletop"),
    rank=2,
)
