"""Caches that threads may share. Neither is locked while a value is made, so no thread waits on another."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Generic, TypeVar

from cachetools import Cache, LRUCache

Value = TypeVar("Value")


class SharedCache(LRUCache[Hashable, Value]):
    """Hold its `lock` to use it as a mapping.

    `cachetools.cachedmethod` would put its owner in a reference cycle, and so delay freeing large arrays.
    """

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.lock = Lock()

    def get_or_make(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self.lock:
            if key in self:
                return self[key]
        value = make()
        with self.lock:
            return self.setdefault(key, value)

    def snapshot(self) -> dict[Hashable, Value]:
        """All that it holds, without counting as a use of any."""
        with self.lock:
            return {key: Cache.__getitem__(self, key) for key in self}


class LazyProperty(Generic[Value]):
    """A `cached_property` without the lock that, in Python 3.11, makes every instance wait for any other."""

    def __init__(self, make: Callable[[Any], Value]) -> None:
        self._make = make

    def __get__(self, owner: object, kind: type | None = None) -> Value:
        value: Value = vars(owner).setdefault(self._make.__name__, self._make(owner))
        return value
