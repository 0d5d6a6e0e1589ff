"""What a game's folder says of itself. A manifest imports none of its game, so listing them all is quick."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal

from nappy.engine.rules import Rules
from nappy.shipped import RESOURCES


@dataclass(frozen=True)
class Scenario:
    id: str
    title: str
    blurb: str
    map: Path
    other_maps: tuple[Path, ...] = ()
    """For a game that is played on several."""
    example: Path | None = None
    """A file of orders, which replays with the seed EXAMPLE_SEED."""
    options: Mapping[str, object] = field(default_factory=dict, compare=False)
    """Where they differ from the game's own."""

    @property
    def roster(self) -> Path:
        """It need not exist."""
        return self.map.with_suffix(".csv")

    @property
    def picture(self) -> Path:
        """Made with the manual's screenshots, since painting every map would slow each launch."""
        return RESOURCES / "cards" / f"{self.id}.png"


@dataclass(frozen=True)
class Manifest:
    id: str
    """Stored in every saved game."""
    rules: str
    """Its subclass of `Rules`, as "module:Class"."""
    screen: str = ""
    """Its subclass of `Screen`, likewise. Without one it has the plain screen for its kind of map."""
    scenarios: tuple[Scenario, ...] = ()
    own_maps: Literal["", "table", "areas"] = ""
    """The kind of map on which it is the game to play when the user brings one."""
    made_for: Callable[[Any], bool] | None = None
    """With this, it is that game only for the maps that pass."""
    own_title: str = ""
    """What the guide calls these rules, if it offers them."""
    guide: str = ""
    """Its subclass of `Guide`, as "module:Class", which leads to a game on the user's own table."""
    rank: int = 100
    """Games are listed in this order."""

    def load_rules(self) -> Rules[Any]:
        rules: Rules[Any] = resolve_name(self.rules)(self.id)
        return rules
