"""An export is a chain of graphs, one for each group of blocks. This is how they connect."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from omnix_runtimes.manifest import Manifest, Ranks
from omnix_sdk.model import dit
from omnix_sdk.model.dit import LoRA, Step
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.weights import Adapter

ONWARD, FINAL = ("next_image", "next_text"), ("hidden",)  # the outputs' names

# Reads the inputs that it has from the named tensors, and writes its outputs into them.
Graph = Callable[[Mapping[str, Tensor]], None]


def share_of(step: Step, layout: Layout, span: range) -> Step:
    """The step with only the modulation of the blocks in `span`."""
    rows = [dit.DOUBLE_ROWS] * layout.num_layers + [dit.SINGLE_ROWS] * layout.num_single_layers
    wanted = slice(sum(rows[: span.start]), sum(rows[: span.stop]))
    return step._replace(modulation=step.modulation[:, :, wanted])


def outputs_for(step: Step, layout: Layout, span: range, targets: int) -> dict[str, Tensor]:
    """Room for what the blocks in `span` make of `step`."""
    image, text = step.image.shape, step.text.shape
    if span.stop == layout.depth:
        return {FINAL[0]: step.image.new_empty(targets * image[1], *image[2:])}
    copies = image[0] if span.stop > layout.num_layers else text[0]
    return dict(zip(ONWARD, map(step.image.new_empty, [image, (copies, *text[1:])]), strict=True))


def run(
    graphs: Iterable[Graph],
    manifest: Manifest,
    layout: Layout,
    step: Step,
    loras: Mapping[str, Tensor],
) -> Tensor:
    """What `dit.forward` returns."""
    remaining = iter(graphs)  # A caller may load them one at a time.
    for span in manifest.groups:
        inputs = {
            name: x.contiguous() for name, x in share_of(step, layout, span)._asdict().items()
        }
        outputs = outputs_for(step, layout, span, manifest.targets)
        next(remaining)({**loras, **inputs, **outputs})
        if span.stop < layout.depth:
            step = step._replace(image=outputs[ONWARD[0]], text=outputs[ONWARD[1]])
    return outputs[FINAL[0]]


def padded(
    adapters: Sequence[Adapter],
    ranks: Ranks,
    layout: Layout,
    device: torch.device,
    dtype: torch.dtype,
) -> list[Adapter]:
    """The adapters with exactly those layers and ranks, filled up with zeros."""

    def pad(adapter: Adapter, layer: str, rank: int) -> LoRA:
        outputs, inputs = layout.linears[layer]
        down, up = adapter.get(layer) or (torch.empty(0, inputs), torch.empty(outputs, 0))
        pair = F.pad(down, (0, 0, 0, rank - len(down))), F.pad(up, (0, rank - len(down)))
        return LoRA(*(matrix.to(device, dtype) for matrix in pair))

    return [
        {layer: pad(adapter, layer, rank) for layer, rank in wanted.items()}
        for adapter, wanted in zip(adapters, ranks, strict=True)
    ]


def lora_inputs(adapters: Sequence[Adapter]) -> dict[str, Tensor]:
    """The LoRAs under the names that a shared graph gives them."""
    return {
        f"lora.{stream}.{layer}.{side}": matrix
        for stream, adapter in enumerate(adapters)
        for layer, lora in adapter.items()
        for side, matrix in lora._asdict().items()
    }
