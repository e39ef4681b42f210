"""The names and shapes of a FLUX transformer's tensors in diffusers' format."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

FREQUENCIES = 256  # length of the sinusoidal code of a timestep or guidance value


class BranchNames(NamedTuple):
    """The layers behind a `dit.Branch`, and the one that modulates it."""

    modulation: str
    qkv: tuple[str, ...]
    norms: tuple[str, ...]
    mlp_in: str
    outputs: tuple[str, ...]

    @property
    def linears(self) -> tuple[str, ...]:
        return (self.modulation, *self.qkv, self.mlp_in, *self.outputs)


def _names(block: str, *groups: str) -> BranchNames:
    (modulation,), qkv, norms, (mlp_in,), outputs = (
        tuple(f"{block}.{name}" for name in group.split()) for group in groups
    )
    return BranchNames(modulation, qkv, norms, mlp_in, outputs)


@dataclass(frozen=True)
class Layout:
    """The fields of `transformer/config.json`; the defaults are FLUX.1-dev's."""

    num_layers: int = 19
    num_single_layers: int = 38
    num_attention_heads: int = 24
    attention_head_dim: int = 128
    in_channels: int = 64
    joint_attention_dim: int = 4096
    pooled_projection_dim: int = 768
    guidance_embeds: bool = True
    axes_dims_rope: tuple[int, ...] = (16, 56, 56)

    @property
    def width(self) -> int:
        return self.num_attention_heads * self.attention_head_dim

    @property
    def depth(self) -> int:
        return self.num_layers + self.num_single_layers

    @cached_property
    def image(self) -> list[BranchNames]:
        return [
            _names(
                f"transformer_blocks.{index}",
                "norm1.linear",
                "attn.to_q attn.to_k attn.to_v",
                "attn.norm_q attn.norm_k",
                "ff.net.0.proj",
                "attn.to_out.0 ff.net.2",
            )
            for index in range(self.num_layers)
        ]

    @cached_property
    def text(self) -> list[BranchNames]:
        return [
            _names(
                f"transformer_blocks.{index}",
                "norm1_context.linear",
                "attn.add_q_proj attn.add_k_proj attn.add_v_proj",
                "attn.norm_added_q attn.norm_added_k",
                "ff_context.net.0.proj",
                "attn.to_add_out ff_context.net.2",
            )
            for index in range(self.num_layers)
        ]

    @cached_property
    def single(self) -> list[BranchNames]:
        return [
            _names(
                f"single_transformer_blocks.{index}",
                "norm.linear",
                "attn.to_q attn.to_k attn.to_v",
                "attn.norm_q attn.norm_k",
                "proj_mlp",
                "proj_out",
            )
            for index in range(self.num_single_layers)
        ]

    @cached_property
    def embedders(self) -> dict[str, tuple[str, str]]:
        """The two layers that embed each input of the modulation."""
        inputs = ["timestep", "text"] + ["guidance"] * self.guidance_embeds
        prefixes = {name: f"time_text_embed.{name}_embedder" for name in inputs}
        return {name: (f"{p}.linear_1", f"{p}.linear_2") for name, p in prefixes.items()}

    @cached_property
    def modulation_layers(self) -> list[str]:
        """In the order of their rows: each block's, then the output head's."""
        doubles = [names for pair in zip(self.image, self.text, strict=True) for names in pair]
        return [names.modulation for names in doubles + self.single] + ["norm_out.linear"]

    @cached_property
    def modulation_path(self) -> frozenset[str]:
        """Every layer that has a part in the modulation."""
        return frozenset(self.modulation_layers).union(*self.embedders.values())

    @cached_property
    def text_path(self) -> frozenset[str]:
        """Every layer whose LoRA would tell the streams' text apart in the double blocks."""
        branches = (names.linears for names in self.text)
        return frozenset(["context_embedder"]).union(*branches, *self.embedders.values())

    @cached_property
    def linears(self) -> dict[str, tuple[int, int]]:
        """The outputs and inputs of every linear layer."""
        d = self.width
        layers = {
            "x_embedder": (d, self.in_channels),
            "context_embedder": (d, self.joint_attention_dim),
            "norm_out.linear": (2 * d, d),
            "proj_out": (self.in_channels, d),
        }
        for name, (first, second) in self.embedders.items():
            layers[first] = (d, self.pooled_projection_dim if name == "text" else FREQUENCIES)
            layers[second] = (d, d)
        double = [(6 * d, d), *[(d, d)] * 3, (4 * d, d), (d, d), (d, 4 * d)]
        single = [(3 * d, d), *[(d, d)] * 3, (4 * d, d), (d, 5 * d)]
        for branches, shapes in (self.image + self.text, double), (self.single, single):
            for names in branches:
                layers.update(zip(names.linears, shapes, strict=True))
        return layers

    @cached_property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The shape of every tensor in the checkpoint."""
        shapes: dict[str, tuple[int, ...]] = {}
        for layer, shape in self.linears.items():
            shapes[f"{layer}.weight"], shapes[f"{layer}.bias"] = shape, shape[:1]
        for names in self.image + self.text + self.single:
            shapes.update({f"{norm}.weight": (self.attention_head_dim,) for norm in names.norms})
        return shapes
