from nappy.catalog.manifest import Manifest

MANIFEST = Manifest(
    "free-play",
    rules=f"{__package__}.rules.rulebook:FreePlayRules",
    screen=f"{__package__}.ui.screen:FreePlayScreen",
    own_maps="areas",
    rank=6,
)
