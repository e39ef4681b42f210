"""Decide what stays on the device. A plan changes speed only, never precision."""

from dataclasses import dataclass
from itertools import accumulate

import psutil
import torch

from omnix_sdk.model import cost
from omnix_sdk.model.checkpoint import Settings
from omnix_sdk.model.layout import Layout
from omnix_sdk.presets import Preset

GB = 1e9
RELEASED_RANK = 64
KEPT_TASKS = 6  # the released ones; merging anew at a change of task would cost more than it saves
GRAPH_ROOM = 8 * GB  # each task's CUDA graph holds a step's activations
# Live values for each token and channel of a block, and for each pixel in the VAE.
TOKEN_COPIES, PIXEL_COPIES = 24, 900
FULL_WIDTH, FULL_TEXT_WIDTH, T5_PARAMETERS = 3072, 4096, 4.9e9


@dataclass(frozen=True)
class Plan:
    """Sizes are in bytes."""

    resident: int  # blocks that stay on the device; the others pass through it at every step
    depth: int
    merge: bool
    adapter_room: float  # when it is full, the task that was used longest ago makes way
    keep_text: bool  # the text encoders stay on the device between prompts
    least: float  # what one task needs
    free: float
    graphs: bool = False

    def __str__(self) -> str:
        streamed = self.depth - self.resident
        parts = [
            f"{streamed} of {self.depth} blocks streamed" if streamed else "all blocks resident",
            "LoRAs merged" if self.merge else "LoRAs unmerged",
            "text encoders kept" if self.keep_text else "text encoders unloaded",
            "modulation read from the host",
            *["CUDA graphs"] * self.graphs,
        ]
        return f"{', '.join(parts)}; about {self.least / GB:.1f} of {self.free / GB:.1f} GB free"


def free_memory(device: torch.device) -> float:
    if device.type in ("cuda", "npu"):
        backend = getattr(torch, device.type)
        backend.empty_cache()
        return float(backend.mem_get_info(device)[0])
    if device.type == "mps":
        return torch.mps.recommended_max_memory() - torch.mps.current_allocated_memory()
    return float(psutil.virtual_memory().available) if device.type == "cpu" else float("inf")


def plan(
    layout: Layout,
    settings: Settings,
    free: float,
    dtype: torch.dtype,
    preset: Preset,
    height: int,
    cuda: bool = False,
) -> Plan:
    itemsize, quantized = dtype.itemsize, preset.quantize
    remembers = preset.refresh_every > 1  # a condition stream's keys and values, in every block
    blocks = [count * (1 if quantized else itemsize) for count in cost.block_parameters(layout)]
    adapted = cost.released_layers(layout)
    loras = 2 * RELEASED_RANK * itemsize * sum(sum(layout.linears[layer]) for layer in adapted)
    merged = 2 * itemsize * cost.parameters(layout, adapted)
    text = T5_PARAMETERS * (layout.joint_attention_dim / FULL_TEXT_WIDTH) ** 2 * itemsize

    stream = (settings.text_length + 2.1 * (height / 16) ** 2) * layout.width * itemsize
    in_blocks = stream * (3 * TOKEN_COPIES + 2 * layout.depth * remembers)
    in_vae = 2.1 * height**2 * 4 * PIXEL_COPIES * layout.width / FULL_WIDTH
    # The two never overlap. The VAE's weights and the modulation stay.
    working = max(in_blocks, in_vae) + 0.8 * GB * layout.width / FULL_WIDTH + loras

    room = free - working
    if room < sum(blocks):
        working += max(blocks)  # the one that is passing through
    resident = sum(total <= free - working for total in accumulate(blocks))
    least = working + sum(blocks[:resident])
    spare = max(0.0, free - least) * (resident == layout.depth)
    graphs = cuda and spare >= KEPT_TASKS * loras + GRAPH_ROOM
    spare -= GRAPH_ROOM * graphs
    merge = not quantized and spare >= KEPT_TASKS * merged
    wanted = KEPT_TASKS * (merged if merge else loras)
    keep_text = spare >= wanted + text
    adapter_room = loras + spare - text * keep_text
    return Plan(resident, layout.depth, merge, adapter_room, keep_text, least, free, graphs)
