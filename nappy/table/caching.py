"""Small caches that several threads may share."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """Keeps the values last asked for. It is not locked while one is made, so no thread waits on another."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
                return self._values[key]
        return self.put(key, make())

    def put(self, key: Hashable, value: Value) -> Value:
        """Returns the value kept, which is another if another thread was first."""
        with self._lock:
            value = self._values.setdefault(key, value)
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return value

    def find(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._values.get(key)

    def replace(self, key: Hashable, value: Value) -> None:
        with self._lock:
            self._values.pop(key, None)
        self.put(key, value)

    def items(self) -> list[tuple[Hashable, Value]]:
        """The most recent last."""
        with self._lock:
            return list(self._values.items())


class LazyProperty(Generic[Value]):
    """A `cached_property` without the lock that, in Python 3.11, makes every instance wait for any other."""

    def __init__(self, make: Callable[[Any], Value]) -> None:
        self._make = make

    def __get__(self, owner: object, kind: type | None = None) -> Value:
        value: Value = vars(owner).setdefault(self._make.__name__, self._make(owner))
        return value
