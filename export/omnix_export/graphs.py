"""A group of blocks as an ONNX graph.

The blocks are traced with their weights as inputs, and the weights are attached afterwards. So
the tracer never copies them, and groups of the same form share one trace.
"""

import logging
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx_ir as ir
import torch
import torch.nn.functional as F
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from onnx_ir.tensor_adapters import TorchTensor
from torch import Tensor
from torch.utils import _pytree as pytree

from omnix_export.fp8 import with_fp8
from omnix_export.plan import FUSED_ATTENTION
from omnix_export.stream import tensors_of
from omnix_runtimes import chain
from omnix_runtimes.manifest import Manifest, weights_name
from omnix_sdk import devices
from omnix_sdk.model import dit
from omnix_sdk.model.dit import Blocks, Step
from omnix_sdk.model.layout import Layout

SCORES_BYTES = 2**29
_traces: dict[str, Any] = {}


def _gemm(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """In two dimensions this is one Gemm, and no runtime has to transpose the weight."""
    return F.linear(x.flatten(0, 1), weight, bias)[None]


def _kernels(manifest: Manifest) -> dit.Kernels:
    if manifest.opset >= FUSED_ATTENTION:
        return dit.Kernels(with_fp8(_gemm))
    keys = manifest.streams * (manifest.text_length + manifest.tokens[1])
    heads = max(1, SCORES_BYTES // (4 * keys**2))

    def attention(*parts: Tensor) -> Tensor:
        """Unfused, it holds all its scores, so take only some heads at a time."""
        chunks = [[x[:, n : n + heads] for x in parts] for n in range(0, parts[0].shape[1], heads)]
        return torch.cat([F.scaled_dot_product_attention(q, k, v) for q, k, v in chunks], dim=1)

    return dit.Kernels(with_fp8(_gemm), attention)


def write_graph(
    path: Path,
    blocks: Blocks,
    loras: Mapping[str, Tensor],
    manifest: Manifest,
    layout: Layout,
    span: range,
) -> None:
    """The weights go into a file beside it, except for the `loras`, which stay inputs."""
    tensors = tensors_of(blocks)
    model = ir.from_proto(
        _trace(blocks, _blank_step(manifest, layout, span), manifest, layout, span)
    )
    graph, lora_names = model.graph, {id(tensor): name for name, tensor in loras.items()}
    for value, tensor in zip(list(graph.inputs[len(Step._fields) :]), tensors, strict=True):
        if not value.uses():
            graph.inputs.remove(value)
        elif id(tensor) in lora_names:
            value.name = lora_names[id(tensor)]
        else:
            graph.inputs.remove(value)
            value.const_value = TorchTensor(tensor, value.name)
            graph.register_initializer(value)
    ir.save(model, path, external_data=weights_name(path.name))


def _blank_step(manifest: Manifest, layout: Layout, span: range) -> Step:
    streams, tokens, length = manifest.streams, manifest.tokens[0], manifest.text_length
    copies = streams if span.start > layout.num_layers else manifest.text_copies
    shapes = (streams, 1, tokens), (copies, 1, length), (streams, 1, dit.DOUBLE_ROWS * layout.depth)
    dtype = devices.DTYPES[manifest.dtype]
    rotary = torch.empty(2, length + tokens, layout.attention_head_dim // 2)
    step = Step._make(
        [*(torch.empty(*shape, layout.width, dtype=dtype) for shape in shapes), rotary]
    )
    return Step._make(x.contiguous() for x in chain.share_of(step, layout, span))


def _trace(blocks: Blocks, step: Step, manifest: Manifest, layout: Layout, span: range) -> Any:
    tensors, is_last = tensors_of(blocks), span.stop == layout.depth
    positions = {id(tensor): position for position, tensor in enumerate(tensors)}
    form = pytree.tree_map_only(Tensor, lambda tensor: positions[id(tensor)], blocks)
    signature = [(x.shape, x.dtype) for x in (*step, *tensors)]
    key = repr(
        (
            form,
            signature,
            is_last and manifest.targets,
            manifest.tokens,
            manifest.opset,
            SCORES_BYTES,
        )
    )
    if key in _traces:
        return _traces[key]

    class Group(torch.nn.Module):
        def forward(self, step: Step, tensors: list[Tensor]) -> Any:
            weights = pytree.tree_map_only(int, tensors.__getitem__, form)
            if is_last:
                return dit.forward(step, weights, _kernels(manifest), manifest.targets)
            return dit.advance(step, weights, _kernels(manifest))

    varying = Step._make([{2: "tokens"}, None, None, {1: "positions"}]), [None] * len(tensors)
    # The exporter reports on packages that it could use and passes that it ran.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            Group().eval(),
            (step, tensors),
            input_names=[*Step._fields, *(f"weight_{n}" for n in range(len(tensors)))],
            output_names=chain.FINAL if is_last else chain.ONWARD,
            opset_version=manifest.opset,
            dynamic_shapes=varying if manifest.tokens[0] < manifest.tokens[1] else None,
            verbose=False,
        )
    assert program is not None
    # The metadata holds stack traces, with the paths of whoever exported it.
    ClearMetadataAndDocStringPass()(program.model)
    _traces[key] = ir.to_proto(program.model)
    return _traces[key]
