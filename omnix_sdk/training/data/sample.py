"""What every data set gives."""

from typing import NamedTuple, Protocol

from omnix_sdk.equirect import Floats


class Sample(NamedTuple):
    """`maps` has `rgb` in [0, 1] and maps as `Panorama` has them, of one size. NaN is invalid."""

    maps: dict[str, Floats]
    panoramic: bool


class Entry(NamedTuple):
    """What is known of a sample without loading it."""

    key: str  # changes whenever its content does
    maps: frozenset[str]


class Dataset(Protocol):
    name: str
    entries: list[Entry]

    def load(self, index: int, height: int) -> Sample: ...

    def caption(self, index: int) -> str: ...
