"""Nappy: a referee's aid for map-based wargames.

The names exported here are the whole of its API. Every other module is internal, and may change.
"""

from typing import TYPE_CHECKING

from nappy.errors import IllegalOrder, NappyError

if TYPE_CHECKING:
    from nappy.api import Game, measure, new_game, open_game

__all__ = ["Game", "IllegalOrder", "NappyError", "measure", "new_game", "open_game"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the check for Qt's libraries does not wait for scipy.
    if name in __all__:
        from nappy import api

        return getattr(api, name)
    raise AttributeError(f"module 'nappy' has no attribute {name!r}")
