"""Generate 360° panoramas, perceive their geometry and materials, and lift them into 3D."""

from typing import TYPE_CHECKING

from omnix_sdk import masks
from omnix_sdk.errors import OmniXError
from omnix_sdk.panorama import Panorama
from omnix_sdk.photo import Photo
from omnix_sdk.presets import Preset
from omnix_sdk.scene import Scene

__all__ = ["OmniXError", "Panorama", "Photo", "Pipeline", "Preset", "Scene", "masks"]

if TYPE_CHECKING:
    from omnix_sdk.pipeline import Pipeline
else:

    def __getattr__(name: str) -> type:
        # Only `Pipeline` needs torch, which takes seconds to import.
        if name != "Pipeline":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from omnix_sdk.pipeline import Pipeline

        return Pipeline
