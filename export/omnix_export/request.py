"""What the user asked for, checked before torch or a model loads."""

from dataclasses import dataclass
from pathlib import Path

from omnix_sdk import Panorama, limits
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import check_writable

PRECISIONS = "float32", "bfloat16", "fp8"
GPUS = "sm75", "sm80", "sm86", "sm89", "sm120", "sm121"  # those that tensorrt-rtx can target


@dataclass(frozen=True)
class Request:
    tasks: list[str]
    out: Path
    heights: tuple[int, int] | None
    precision: str | None
    calibration: list[Path]
    shared: bool
    trt: bool
    gpus: list[str]
    blocks_per_group: int | None
    progress: bool

    def __post_init__(self) -> None:
        for height in self.heights or ():
            limits.check(height=height)
        if self.heights and self.heights[0] > self.heights[1]:
            raise OmniXError("The range of heights runs backwards. Give LOW:HIGH.")
        if self.precision in ("float16", "fp16"):
            raise OmniXError("FLUX overflows in float16. Use bfloat16, which is as fast.")
        if self.precision not in (None, *PRECISIONS):
            raise OmniXError(f"Unknown precision {self.precision!r}. Use {', '.join(PRECISIONS)}.")
        if (self.precision == "fp8") != bool(self.calibration):
            raise OmniXError("--precision fp8 and --calibration go together. Give both or neither.")
        if self.gpus and not self.trt:
            raise OmniXError("--gpu is the target of engines. Add --trt, or leave it out.")
        if unknown := set(self.gpus) - set(GPUS):
            raise OmniXError(f"Unknown GPU {unknown.pop()!r}. Choose from {', '.join(GPUS)}.")
        if self.blocks_per_group is not None and self.blocks_per_group < 1:
            raise OmniXError("--blocks-per-group must be at least 1.")
        check_writable(self.out, folder=True)
        for path in self.calibration:
            Panorama.open(path)
