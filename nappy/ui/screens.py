"""Each game's screen, by the id of its rules."""

from nappy.ui.civil_war.screen import CivilWarScreen
from nappy.ui.free_play import FreePlayScreen
from nappy.ui.mason_dixon.screen import MasonDixonScreen
from nappy.ui.neutrality.screen import NeutralityScreen
from nappy.ui.russia_1812.screen import CampaignScreen
from nappy.ui.screen import Screen
from nappy.ui.world_at_war.screen import WorldAtWarScreen

SCREENS: dict[str, type[Screen]] = {
    "russia-1812": CampaignScreen,
    "civil-war": CivilWarScreen,
    "mason-dixon": MasonDixonScreen,
    "neutrality": NeutralityScreen,
    "world-at-war": WorldAtWarScreen,
    "free-play": FreePlayScreen,
}
