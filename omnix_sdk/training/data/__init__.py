"""Data sets by name: `procedural[:SPLIT[:COUNT]]`, a folder of samples, or Structured3D's."""

import re
from pathlib import Path

import torch

from omnix_sdk.errors import OmniXError
from omnix_sdk.training.data.folders import Folders, structured3d_samples, user_samples
from omnix_sdk.training.data.generated import Generated
from omnix_sdk.training.data.sample import Dataset
from omnix_sdk.training.procedural import SPLITS

COUNTS = {"train": 8000, "val": 1000, "test": 1000, "ood": 1000}


def open_dataset(
    name: str, default_split: str, device: torch.device, distance_unit: str | None = None
) -> Dataset:
    if match := re.fullmatch(r"procedural(?::([a-z]*)(?::([1-9]\d{0,5}))?)?", name):
        split = match[1] or default_split
        if split not in SPLITS:
            raise OmniXError(f"Unknown split {split!r}. Choose from {', '.join(SPLITS)}.")
        return Generated(split, int(match[2] or COUNTS[split]), device)
    root = Path(name).expanduser()
    if not root.is_dir():
        raise OmniXError(f"There is no folder {name}. Give one, or procedural:SPLIT:COUNT.")
    if samples := structured3d_samples(root):
        return Folders(name, samples, "mm", foreign_normals=True)
    if samples := user_samples(root):
        return Folders(name, samples, distance_unit)
    raise OmniXError(f"{name} holds no samples. Each is an image, or a folder with an rgb image.")
