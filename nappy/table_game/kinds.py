"""A piece's kind, from the words that people use for it."""

import re

from nappy.engine.words import keyword, suggestion
from nappy.errors import NappyError
from nappy.table_game.options import TableOptions
from nappy.table_game.pieces import choose

_OTHER_NAMES = {
    **dict.fromkeys(("foot", "line", "line-infantry", "light-infantry"), "infantry"),
    **dict.fromkeys(("horse", "light-cavalry", "heavy-cavalry", "cossacks"), "cavalry"),
    **dict.fromkeys(("guns", "battery", "foot-artillery", "horse-artillery"), "artillery"),
    **dict.fromkeys(("general", "leader", "cmdr", "hq"), "commander"),
    **dict.fromkeys(("pontoon", "pontoons", "pontoon-train", "bridge-train"), "bridging-train"),
    "supply-wagon": "supply-train",
}


def read_kind(text: str, options: TableOptions) -> dict[str, str]:
    """A piece's fields `kind` and `sub_kind`."""
    own = options.sub_kinds
    name = _name(text, (*options.kinds, *own), can_define=bool(own))
    return {"kind": own.get(name, name), "sub_kind": name if name in own else ""}


def _name(text: str, kinds: tuple[str, ...], can_define: bool) -> str:
    word = keyword(re.sub("(?<=[a-z])(?=train)", " ", text, flags=re.I)).rstrip(".")
    for guess in (keyword(text), word, f"{word}s"):
        if guess in kinds:
            return guess
    try:
        return choose(word, kinds, "kind of piece")
    except NappyError:
        if word in _OTHER_NAMES:
            return _OTHER_NAMES[word]
    if word and can_define:
        hint = suggestion(word, kinds, most=0) or "."
        raise NappyError(f"{text!r} is not a kind of piece{hint} Define it in the option unit-kinds")
    return choose(text, kinds, "kind of piece")
