"""Each game's screen, by the id of its rules. It is loaded when that game is first opened."""

from pkgutil import resolve_name

from nappy.ui.screen import Screen

_SCREENS = {
    "russia-1812": "russia_1812.screen:CampaignScreen",
    "civil-war": "civil_war.screen:CivilWarScreen",
    "mason-dixon": "mason_dixon.screen:MasonDixonScreen",
    "neutrality": "neutrality.screen:NeutralityScreen",
    "world-at-war": "world_at_war.screen:WorldAtWarScreen",
    "free-play": "free_play:FreePlayScreen",
}


def screen_for(game: str) -> type[Screen]:
    screen: type[Screen] = resolve_name(f"nappy.ui.{_SCREENS[game]}")
    return screen
