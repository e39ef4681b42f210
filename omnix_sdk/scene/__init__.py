"""From a panorama with distance to a textured mesh. Needs no torch."""

from omnix_sdk.scene.scene import Scene

__all__ = ["Scene"]
