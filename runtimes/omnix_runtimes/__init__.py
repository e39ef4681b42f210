"""Runtimes that evaluate the DiT's blocks for `omnix_sdk.Pipeline`."""

from omnix_runtimes.pytorch import TorchRuntime

__all__ = ["TorchRuntime"]
