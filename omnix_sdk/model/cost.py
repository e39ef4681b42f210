"""Parameters and arithmetic, counted from a layout."""

from collections.abc import Iterable

from omnix_sdk.model.layout import BranchNames, Layout


def parameters(layout: Layout, layers: Iterable[str]) -> int:
    return sum(outputs * inputs for outputs, inputs in map(layout.linears.__getitem__, layers))


def block_parameters(layout: Layout) -> list[int]:
    """Of each block, the double ones first, and without its modulation."""

    def count(*branches: BranchNames) -> int:
        return parameters(layout, (layer for names in branches for layer in names.linears[1:]))

    return [*map(count, layout.image, layout.text), *map(count, layout.single)]


def released_layers(layout: Layout) -> list[str]:
    """The layers that the released adapters change."""
    doubles = [layer for names in layout.image for layer in names.linears[1:]]
    return doubles + [layer for names in layout.single for layer in names.qkv]


def operations(layout: Layout, tokens: int) -> tuple[int, int]:
    """The linear layers' and attention's, for one step over a joint sequence with no savings."""
    return 24 * layout.width**2 * tokens * layout.depth, 4 * layout.width * tokens**2 * layout.depth
