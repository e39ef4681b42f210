"""The verbs: generate a panorama, perceive or complete it, and reconstruct or explore its scene."""

import secrets
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from omnix_sdk import devices, images, limits, loading, masks, photo
from omnix_sdk.completion import Completer
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike
from omnix_sdk.maps import DEFAULT_MAPS, as_fields, is_own_map
from omnix_sdk.model.checkpoint import Locations
from omnix_sdk.panorama import Panorama, PanoramaLike, as_panorama
from omnix_sdk.perception import Perceiver
from omnix_sdk.presets import PresetLike
from omnix_sdk.runtime import LimitedRuntime, RuntimeFactory, TunedRuntime
from omnix_sdk.sampling import Progress, Run, Sampler
from omnix_sdk.scene.scene import CAMERA_HEIGHT, GUESS_TRIANGLES, MAX_TRIANGLES, Scene
from omnix_sdk.tasks import IMAGE2PANO, TEXT2IMAGE, Task, tagged, task_named, tasks_for


class Pipeline:
    """OmniX on one device. Make one with `from_pretrained`. Threads take turns at it.

    Every verb takes `height` and `steps`, which default to the checkpoint's own, `seed`, which
    is drawn at random if None, and `progress`. No verb changes its argument.
    """

    def __init__(self, sampler: Sampler) -> None:
        self.sampler, self._turn = sampler, threading.RLock()

    @classmethod
    def from_pretrained(
        cls,
        model: PathLike | None = None,
        *,
        base: PathLike | None = None,
        adapters: Locations | None = None,
        runtime: str | RuntimeFactory = "torch",
        engines: PathLike | None = None,
        device: str | torch.device | None = None,
        dtype: str | torch.dtype | None = None,
        preset: PresetLike = "exact",
        memory: float | None = None,
        compile: bool | None = None,
    ) -> "Pipeline":
        """Load the released model, `"nano"`, or a `base` and `adapters` from folders or the Hub."""
        factory = loading.runtime_factory(runtime, engines, memory=memory, compile=compile)
        return cls(loading.load_sampler(model, base, adapters, factory, device, dtype, preset))

    def generate(
        self,
        prompt: str | None = None,
        image: photo.PhotosLike | None = None,
        *,
        fov: float | None = None,
        height: int | None = None,
        steps: int | None = None,
        seed: int | None = 0,
        progress: Progress = True,
    ) -> Panorama:
        """A panorama from text, from a photo at its centre or a list of `Photo`, or from both.

        `fov` is a photo's horizontal field of view in degrees: by default its EXIF's, or 90.
        """
        run = self._settings(height, steps, seed, progress)
        prompt, shots = photo.read_request(prompt, image, fov)
        tasks = [IMAGE2PANO] if shots else [TEXT2IMAGE, IMAGE2PANO]
        with self._running("generate", tasks, run, prompt) as record:
            rgb = self._draw(prompt, shots, run)
        poses = [{"yaw": x.yaw, "pitch": x.pitch, "fov": x.fov} for x in shots]
        return Panorama(rgb, history=[record | {"prompt": prompt, "photos": poses}])

    def perceive(
        self,
        panorama: PanoramaLike,
        maps: str | Iterable[str] | None = None,
        *,
        camera_rays: bool = False,
        task: str | None = None,
        height: int | None = None,
        steps: int | None = None,
        seed: int | None = 0,
        progress: Progress = True,
    ) -> Panorama:
        """The panorama with `maps` predicted at the working size, and its other maps kept.

        The default is every map but `semantic`. `camera_rays` gives normals the rays as a
        further condition. `task` runs one that you trained, such as `rgb_to_depth_normal`.
        """
        run = self._settings(height, steps, seed, progress, perceiving=True)
        tasks, panorama = self._tasks(maps, camera_rays, task), as_panorama(panorama)
        given = panorama.arrays
        with self._running("perceive", tasks, run) as record:
            found = Perceiver(self.sampler, run, given, (2 * run.height, run.height)).maps(tasks)
        if panorama.unknown is not None:
            for name in found.keys() & {"distance", "normal"}:
                found[name][masks.resized(panorama.unknown, found[name].shape)] = np.nan
        record |= {"maps": list(found), "camera_rays": bool(camera_rays)}
        metric, history = panorama.metric and "distance" not in found, [*panorama.history, record]
        return replace(
            panorama, **as_fields(panorama.extra | found), metric=metric, history=history
        )

    def perceive_photo(
        self,
        image: images.ImageLike,
        maps: str | Iterable[str] | None = None,
        *,
        task: str | None = None,
        height: int | None = None,
        steps: int | None = None,
        seed: int | None = 0,
        progress: Progress = True,
    ) -> dict[str, Floats]:
        """The maps of an ordinary photo, for adapters that were trained on such."""
        run = self._settings(height, steps, seed, progress, perceiving=True)
        picture = images.read_image(image)
        tasks = {
            replace(x, panoramic=False): names
            for x, names in self._tasks(maps, False, task).items()
        }
        size = images.working_size(*picture.size, run.height)
        with self._running("perceive", tasks, run):
            return Perceiver(self.sampler, run, {"rgb": np.asarray(picture)}, size).maps(tasks)

    def complete(
        self,
        panorama: PanoramaLike,
        mask: masks.MaskLike | None = None,
        prompt: str | None = None,
        *,
        fill_adapters: bool | None = None,
        height: int | None = None,
        steps: int | None = None,
        seed: int | None = 0,
        progress: Progress = True,
    ) -> Panorama:
        """Fill the colours and every map where `mask` is True; by default, where they are unknown.

        Fill adapters are used where the checkpoint has them, unless `fill_adapters` says otherwise.
        """
        run, prompt = self._settings(height, steps, seed, progress), photo.read_prompt(prompt)
        panorama = as_panorama(panorama)
        wanted, hidden = masks.to_fill(mask, panorama.unknown, panorama.rgb.shape)
        if not wanted.any():
            return replace(panorama)

        def choose(task: Task) -> Task:
            fills = (
                self.sampler.checkpoint.has(task.fill) if fill_adapters is None else fill_adapters
            )
            return task.fill if fills and not hidden.all() else task

        painter = choose(IMAGE2PANO)
        groups = tasks_for(panorama.maps, own=panorama.extra) if panorama.maps else {}
        tasks = {choose(task): names for task, names in groups.items()}
        draws = bool(hidden.all() and prompt.strip())
        completer, filled = Completer(self.sampler, run, hidden, wanted), dict[str, Floats]()
        with self._running(
            "complete", [*[TEXT2IMAGE] * draws, painter, *tasks], run, prompt
        ) as record:
            if draws:
                rgb = completer.pasted("rgb", panorama.rgb, self._draw(prompt, [], run))
            else:
                rgb = completer.colours(painter, panorama.rgb, tagged(prompt))
            guide = Perceiver(self.sampler, run, {"rgb": rgb}, (2 * run.height, run.height))
            for task, names in tasks.items():
                given = {name: panorama.maps[name] for name in names}
                filled |= completer.maps(task, guide.latent("rgb"), given, panorama.metric)

        ways = {name: task for task, names in {painter: ["rgb"], **tasks}.items() for name in names}
        record |= {
            "prompt": prompt,
            "filled": np.count_nonzero(wanted) / wanted.size,
            "method": {
                name: "fill adapters" if "mask" in task.streams else "held latents"
                for name, task in ways.items()
            },
        }
        left = hidden & ~wanted
        return Panorama(
            rgb,
            **as_fields(filled),
            unknown=left if left.any() else None,
            metric=panorama.metric and completer.kept_scale,
            history=[*panorama.history, record],
        )

    def reconstruct(
        self,
        panorama: PanoramaLike,
        *,
        camera_height: float = CAMERA_HEIGHT,
        max_triangles: int = MAX_TRIANGLES,
        calibrate: bool = True,
        refine: bool | None = None,
        level: bool | None = None,
        viewpoints: int = 0,
        height: int | None = None,
        steps: int | None = None,
        seed: int | None = 0,
        progress: Progress = True,
    ) -> Scene:
        """Perceive whichever default maps are missing, then call `Scene.from_panorama`.

        Then `explore` from so many `viewpoints`, each where it uncovers the most.
        """
        run = self._settings(height, steps, seed, progress)
        limits.check(
            camera_height=camera_height, max_triangles=max_triangles, viewpoints=viewpoints
        )
        each = limits.triangles_per_viewpoint(max_triangles, viewpoints)
        panorama = as_panorama(panorama)
        if missing := [name for name in DEFAULT_MAPS if name not in panorama.maps]:
            panorama = self.perceive(
                panorama, missing, height=height, steps=steps, seed=run.seed, progress=progress
            )
        scene = Scene.from_panorama(
            panorama,
            camera_height=camera_height,
            max_triangles=max_triangles - each * viewpoints,
            calibrate=calibrate,
            refine=refine,
            level=level,
        )
        for _ in range(viewpoints):
            if (position := scene.best_viewpoint()) is None:
                break
            scene = self.explore(scene, position, max_triangles=each, **run._asdict())
        return scene

    def explore(
        self,
        scene: Scene,
        position: Sequence[float] | Floats,
        prompt: str | None = None,
        *,
        max_triangles: int = GUESS_TRIANGLES,
        height: int | None = None,
        steps: int | None = None,
        seed: int | None = 0,
        progress: Progress = True,
    ) -> Scene:
        """The scene with up to `max_triangles` more: a guess at what is missing from `position`."""
        run = self._settings(height, steps, seed, progress)
        limits.check(max_triangles=max_triangles)
        if not isinstance(scene, Scene):
            raise OmniXError(
                f"Give a Scene, not {type(scene).__name__}. Use Scene.open for a file."
            )
        view = scene.render(position)
        completed = self.complete(view, prompt=prompt, **run._asdict())
        return scene.fuse(position, completed, view.unknown, max_triangles=max_triangles)

    def _draw(self, prompt: str, shots: Sequence[photo.Shot], run: Run) -> Floats:
        if not shots:
            (square,) = self.sampler.predict(TEXT2IMAGE, [], prompt, run)
            shots = [photo.Shot(images.read_image(square), 0, 0, photo.DEFAULT_FOV)]
        condition = self.sampler.encode(photo.project_photos(shots, run.height))
        return self.sampler.predict(IMAGE2PANO, [condition], tagged(prompt), run)[0]

    def _tasks(
        self, maps: str | Iterable[str] | None, camera_rays: bool, task: str | None
    ) -> dict[Task, list[str]]:
        if task is not None:
            if maps is not None or camera_rays:
                raise OmniXError("A task decides the maps and conditions. Give one or the other.")
            return {(named := task_named(task)): named.maps}
        names = list(DEFAULT_MAPS if maps is None else [maps] if isinstance(maps, str) else maps)
        has = self.sampler.checkpoint.has
        own = [x for x in names if is_own_map(x) and has(task_named(f"pano2{x}"))]
        return tasks_for(names, camera_rays, own)

    def _settings(
        self,
        height: int | None,
        steps: int | None,
        seed: int | None,
        progress: Progress,
        perceiving: bool = False,
    ) -> Run:
        own = self.sampler.checkpoint.settings
        height = own.height if height is None else height
        usual = (perceiving and own.perception_steps) or own.steps
        steps = min(usual, self.sampler.preset.steps or usual) if steps is None else steps
        seed = secrets.randbits(32) if seed is None else seed
        limits.check(height=height, steps=steps, seed=seed)
        return Run(int(height), int(steps), int(seed), progress)

    @contextmanager
    def _running(
        self, verb: str, tasks: Iterable[Task], run: Run, prompt: str = ""
    ) -> Iterator[dict[str, Any]]:
        """Wait for the model, check the job, then yield the record for its result."""
        sampler, runtime, precisions = self.sampler, self.sampler.runtime, set()
        with self._turn, torch.inference_mode(), devices.memory_advice(sampler.device, run.height):
            if prompt:
                sampler.constants.text.check(tagged(prompt))
            # A missing adapter or export should show before the first task has taken its minutes.
            for task in tasks:
                sampler.checkpoint.adapters(task)
                if isinstance(runtime, LimitedRuntime):
                    precisions.add(runtime.check(task, run.height))
            if isinstance(runtime, TunedRuntime):
                sampler.constants.text.keep = runtime.plan(sampler.preset, run.height).keep_text
            yield {
                "verb": verb,
                "model": sampler.checkpoint.name,
                "runtime": type(runtime).__name__,
                "device": sampler.device.type,
                "dtype": ", ".join(sorted(precisions)) or devices.dtype_name(sampler.dtype),
                "approximations": sampler.preset.parts,
                "height": run.height,
                "steps": run.steps,
                "seed": run.seed,
            }
