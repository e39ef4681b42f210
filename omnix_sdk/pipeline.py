"""The verbs: generate a panorama, perceive its maps, and reconstruct its scene."""

import logging
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import torch

from omnix_sdk import devices, equirect, images, limits, photo
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike
from omnix_sdk.maps import DEFAULT_MAPS, decode, encode_vectors
from omnix_sdk.panorama import Panorama, PanoramaLike, as_panorama
from omnix_sdk.runtime import Checkpoint, LimitedRuntime, RuntimeFactory
from omnix_sdk.sampling import Run, Sampler
from omnix_sdk.scene.scene import CAMERA_HEIGHT, MAX_TRIANGLES, Scene
from omnix_sdk.tasks import IMAGE2PANO, PANORAMA_TAG, TEXT2IMAGE, Task, tasks_for

log = logging.getLogger(__name__)


class Pipeline:
    """OmniX on one device. Make one with `from_pretrained`.

    Every verb takes `height` and `steps`, which default to the checkpoint's own, `seed`, which
    is drawn at random if None, and `progress`. No verb changes its argument.
    """

    def __init__(self, sampler: Sampler) -> None:
        self.sampler = sampler

    @classmethod
    def from_pretrained(
        cls,
        model: PathLike | None = None,
        *,
        base: PathLike | None = None,
        adapters: PathLike | None = None,
        runtime: str | RuntimeFactory = "torch",
        engines: PathLike | None = None,
        device: str | torch.device | None = None,
        dtype: str | torch.dtype | None = None,
        preset: str = "exact",
    ) -> "Pipeline":
        """Load the released model, `"nano"`, or a `base` and `adapters` from folders or the Hub."""
        device = devices.choose_device(device)
        dtype = devices.choose_dtype(dtype, device)
        factory = _runtime_factory(runtime, engines)
        if preset != "exact":
            raise OmniXError(f"Unknown preset {preset!r}. This version has: exact.")
        checkpoint = Checkpoint.locate(model, base, adapters)
        if checkpoint.settings.notice:
            log.warning(checkpoint.settings.notice)
        return cls(Sampler(checkpoint, factory(checkpoint, device, dtype), device, dtype))

    def generate(
        self,
        prompt: str | None = None,
        image: images.ImageLike | None = None,
        *,
        fov: float | None = None,
        height: int | None = None,
        steps: int | None = None,
        seed: int | None = 0,
        progress: bool = True,
    ) -> Panorama:
        """A panorama from text, from a photo at its centre, or from both.

        `fov` is the photo's horizontal field of view in degrees: by default its EXIF's, or 90.
        """
        run = self._settings(height, steps, seed, progress)
        prompt, picture, fov = photo.read_request(prompt, image, fov)
        tagged = f"{PANORAMA_TAG} {prompt}"
        self.sampler.text.check(tagged)

        tasks = [IMAGE2PANO] if picture else [TEXT2IMAGE, IMAGE2PANO]
        with self._running("generate", tasks, run) as record:
            if picture is None:
                picture = images.read_image(self.sampler.predict(TEXT2IMAGE, [], prompt, run))
            condition = self.sampler.encode(photo.project_photo(picture, fov, run.height))
            rgb = self.sampler.predict(IMAGE2PANO, [condition], tagged, run)
        record |= {"prompt": prompt, "photo": image is not None, "fov": fov}
        return Panorama(rgb, history=[record])

    def perceive(
        self,
        panorama: PanoramaLike,
        maps: str | Iterable[str] | None = None,
        *,
        camera_rays: bool = False,
        height: int | None = None,
        steps: int | None = None,
        seed: int | None = 0,
        progress: bool = True,
    ) -> Panorama:
        """The panorama with `maps` predicted at the working size, and its other maps kept.

        The default is every map but `semantic`. `camera_rays` gives normals the rays as a
        further condition.
        """
        run = self._settings(height, steps, seed, progress)
        names = DEFAULT_MAPS if maps is None else [maps] if isinstance(maps, str) else maps
        tasks = tasks_for(names, camera_rays)
        panorama = as_panorama(panorama)
        resized = images.resize(panorama.picture(), 2 * run.height, run.height)

        found: dict[str, Any] = {}
        with self._running("perceive", tasks, run) as record:
            rgb = self.sampler.encode(images.to_unit(np.asarray(resized), "rgb"))
            for task, wanted in tasks.items():
                conditions = [rgb]
                if "camray" in task.streams:
                    rays = encode_vectors(equirect.rays(run.height))
                    conditions.append(self.sampler.encode(rays))
                picture = self.sampler.predict(task, conditions, PANORAMA_TAG, run)
                decoded = decode(task.target, picture)
                found |= {name: decoded[name] for name in wanted}

        record |= {"maps": list(found), "camera_rays": bool(camera_rays)}
        metric = panorama.metric and "distance" not in found
        return replace(panorama, **found, metric=metric, history=[*panorama.history, record])

    def reconstruct(
        self,
        panorama: PanoramaLike,
        *,
        camera_height: float = CAMERA_HEIGHT,
        max_triangles: int = MAX_TRIANGLES,
        calibrate: bool = True,
        refine: bool | None = None,
        level: bool | None = None,
        height: int | None = None,
        steps: int | None = None,
        seed: int | None = 0,
        progress: bool = True,
    ) -> Scene:
        """Perceive whichever default maps are missing, then call `Scene.from_panorama`."""
        run = self._settings(height, steps, seed, progress)
        limits.check(camera_height=camera_height, max_triangles=max_triangles)
        panorama = as_panorama(panorama)
        if missing := [name for name in DEFAULT_MAPS if name not in panorama.maps]:
            panorama = self.perceive(panorama, missing, **run._asdict())
        return Scene.from_panorama(
            panorama,
            camera_height=camera_height,
            max_triangles=max_triangles,
            calibrate=calibrate,
            refine=refine,
            level=level,
        )

    def _settings(
        self, height: int | None, steps: int | None, seed: int | None, progress: bool
    ) -> Run:
        own = self.sampler.checkpoint.settings
        height = own.height if height is None else height
        steps = own.steps if steps is None else steps
        seed = secrets.randbits(32) if seed is None else seed
        limits.check(height=height, steps=steps, seed=seed)
        return Run(int(height), int(steps), int(seed), progress)

    @contextmanager
    def _running(self, verb: str, tasks: Iterable[Task], run: Run) -> Iterator[dict[str, Any]]:
        """Check the job, then yield the record for its result."""
        sampler, precisions = self.sampler, set()
        # A missing adapter or export should show before the first task has taken its minutes.
        for task in tasks:
            sampler.checkpoint.adapters(task)
            if isinstance(sampler.runtime, LimitedRuntime):
                precisions.add(sampler.runtime.check(task, run.height))
        try:
            with torch.inference_mode():
                yield {
                    "verb": verb,
                    "model": sampler.checkpoint.name,
                    "runtime": type(sampler.runtime).__name__,
                    "device": sampler.device.type,
                    "dtype": ", ".join(sorted(precisions)) or devices.dtype_name(sampler.dtype),
                    "height": run.height,
                    "steps": run.steps,
                    "seed": run.seed,
                }
        except torch.OutOfMemoryError as error:
            raise OmniXError(
                f"{sampler.device} ran out of memory at height {run.height}. Close other "
                "programs on it, lower the height, or use a device with more memory."
            ) from error


def _runtime_factory(runtime: str | RuntimeFactory, engines: PathLike | None) -> RuntimeFactory:
    from omnix_runtimes import OnnxRuntime, TensorRTRuntime, TorchRuntime

    if runtime in ("onnx", "tensorrt"):
        if engines is None:
            raise OmniXError(f"The {runtime} runtime needs engines: a folder from omnix-export.")
        return partial(OnnxRuntime if runtime == "onnx" else TensorRTRuntime, engines=engines)
    if engines is not None:
        raise OmniXError("Only the onnx and tensorrt runtimes take engines. Name one of them.")
    if callable(runtime):
        return runtime
    if runtime != "torch":
        raise OmniXError(f"Unknown runtime {runtime!r}. Give torch, onnx, tensorrt or a factory.")
    return TorchRuntime
