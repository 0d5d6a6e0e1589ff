"""The slow parts of a survey as plain arrays, so that a map need be surveyed only once."""

from collections.abc import Callable, Mapping
from itertools import count, takewhile
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

Pages = TypeVar("Pages", bound=tuple[NDArray[Any], ...])


class MeshArrays:
    def __init__(self, pages: Mapping[str, NDArray[Any]] | None = None) -> None:
        self.pages = dict(pages or {})
        self.has_news = False

    def look_up(self, topic: str, work_out: Callable[[], Pages]) -> Pages:
        """What is noted on a topic; if nothing is, it is worked out and noted."""
        if f"{topic}-0" not in self.pages:
            self.pages |= {f"{topic}-{number}": page for number, page in enumerate(work_out())}
            self.has_news = True
        names = takewhile(self.pages.__contains__, (f"{topic}-{number}" for number in count()))
        return cast(Pages, tuple(self.pages[name] for name in names))


class Shelf:
    """Where notebooks are kept, by the digest of their map. This one keeps none."""

    def take(self, digest: str) -> MeshArrays:
        return MeshArrays()

    def put(self, digest: str, notebook: MeshArrays) -> None:
        pass
