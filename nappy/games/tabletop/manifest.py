from nappy.catalog.manifest import Manifest
from nappy.catalog.scenario_file import shipped_scenarios

MANIFEST = Manifest(
    "tabletop",
    rules=f"{__package__}.rules.rulebook:CampaignRules",
    screen=f"{__package__}.ui.screen:CampaignScreen",
    scenarios=shipped_scenarios("tabletop"),
    own_maps="table",
    own_title="Any campaign, with your own sides",
    guide=f"{__package__}.ui.guide:CampaignGuide",
    rank=1,
)
