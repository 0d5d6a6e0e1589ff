"""Maps made for other programs, TripleA and VASSAL, as area maps."""

from pathlib import Path

from nappy.engine.words import suggestion
from nappy.errors import NappyError, naming
from nappy.formats.imports import triplea, vassal
from nappy.formats.imports.offers import Imported, Offer
from nappy.formats.imports.source import Source, open_source
from nappy.formats.maps.files import geojson
from nappy.formats.text import check_encoding

__all__ = ["Imported", "boards_in", "import_map"]


def boards_in(path: Path, encoding: str | None = None) -> dict[str, str]:
    """Each board or game by name, with a few words on it. The likeliest comes first."""
    with naming(path), open_source(path) as source:
        source.encoding = encoding
        return {offer.name: offer.about for offer in _offers(source)}


def import_map(path: Path, board: str | None = None, encoding: str | None = None) -> Imported:
    check_encoding(encoding)
    with naming(path), open_source(path) as source:
        source.encoding = encoding
        source.check()
        offers = _offers(source)
        offer = offers[0] if board is None else _called(board, offers)
        imported = offer.make()
        if source.undecoded and "\ufffd".encode() in geojson(imported.area_map):
            raise source.undecoded
        return imported._replace(others=tuple(other.name for other in offers if other is not offer))


def _offers(source: Source) -> list[Offer]:
    if builds := source.find(*vassal.BUILD_FILES):
        return vassal.offers(source, builds[0])
    if source.find(triplea.OUTLINES):
        return triplea.offers(source)
    if packed := [name for name in source.names if name.suffix.casefold() in (".vmod", ".zip")]:
        raise NappyError(f"it holds no map itself; import {packed[0].name}, which is inside it")
    raise NappyError("it holds neither a TripleA map's polygons.txt nor a VASSAL module's buildFile")


def _called(words: str, offers: list[Offer]) -> Offer:
    wanted = " ".join(words.split()).casefold()
    named = [offer for offer in offers if offer.name.casefold() == wanted]
    filed = [offer for offer in offers if wanted in map(str.casefold, offer.aliases)]
    if not named and not filed:
        near = suggestion(words, (offer.name for offer in offers), most=40)
        raise NappyError(f"there is no board or game called {words!r}{near}")
    return (named or filed)[0]
