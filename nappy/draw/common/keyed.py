"""An argument of a cached function that would be slow, or wrong, to compare by value."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

_T = TypeVar("_T")


@dataclass(frozen=True)
class Keyed(Generic[_T]):
    """Two are equal if their keys are. A key may be the value's `id`, since this keeps the value alive."""

    key: Hashable
    value: _T = field(compare=False)
