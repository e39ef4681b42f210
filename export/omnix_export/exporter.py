"""Carry out a request. Each finished file is noted in the manifest, so a stopped run resumes."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from importlib import metadata
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from tqdm.auto import tqdm

from omnix_export import fp8, reference
from omnix_export.calibration import Calibrator
from omnix_export.engines import Builder
from omnix_export.plan import BYTES, plan
from omnix_export.request import Request
from omnix_export.stream import Stream, Transform, block_parameters
from omnix_runtimes import chain, libraries, onnx_runtime
from omnix_runtimes.exported import fitted, loras_for
from omnix_runtimes.manifest import MANIFEST, Manifest, probe_name, weights_name
from omnix_runtimes.probe import Probe
from omnix_sdk import devices
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import SCRATCH_PREFIX, atomic_with_companions, nearest_existing
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.dit import Step
from omnix_sdk.tasks import task_named

CPU = torch.device("cpu")
CALIBRATION = "calibration.safetensors"
Item = TypeVar("Item")


def export(
    request: Request, model: str | None, base: str | None, adapters: str | None
) -> list[str]:
    """Make the exports, and return a line on each."""
    libraries.require("onnxscript")
    # What can be known of the target is checked before anything is downloaded.
    if request.trt:
        Builder(request.gpus, request.precision or "float32")
    checkpoint = Checkpoint.locate(model, base, adapters)
    jobs = [Job(request, checkpoint, *entry) for entry in plan(request, checkpoint).items()]

    needed = sum(job.bytes_to_write() for job in jobs)
    free = shutil.disk_usage(nearest_existing(request.out)).free
    if needed > free:
        raise OmniXError(
            f"This export needs {needed / 1e9:.1f} GB more in {request.out}, but only "
            f"{free / 1e9:.1f} GB are free. Make room, name fewer tasks, or use --shared."
        )
    with torch.no_grad():
        return [job.run() for job in jobs]


class Job:
    """One export."""

    def __init__(self, request: Request, checkpoint: Checkpoint, name: str, planned: Manifest):
        self._request, self._checkpoint, self._folder = request, checkpoint, request.out / name
        begun = (self._folder / MANIFEST).exists()
        self._manifest = Manifest.open(self._folder) if begun else planned
        self._tasks = [task_named(name) for name in planned.tasks]
        self._builder = Builder(request.gpus, planned.precision) if request.trt else None
        self._device = torch.device("cuda") if torch.cuda.is_available() else CPU
        for leftover in list(self._folder.rglob(f"{SCRATCH_PREFIX}*/")):  # of a run that was killed
            shutil.rmtree(leftover, ignore_errors=True)

    def bytes_to_write(self) -> int:
        manifest, counts = self._manifest, block_parameters(self._checkpoint, self._manifest)
        sizes = [
            sum(counts[i] for i in span) * BYTES[manifest.precision] for span in manifest.groups
        ]
        names = [[weights_name(name) for name in manifest.graph_names()]]
        names += [manifest.engine_names(self._builder.folder)] if self._builder else []
        wanted = {name: size for kind in names for name, size in zip(kind, sizes, strict=True)}
        probe = 4 * manifest.width * (manifest.streams + 1) * (manifest.tokens[0] + 1000)
        wanted |= {probe_name(name): probe for name in manifest.tasks}
        return int(1.05 * sum(size for name, size in wanted.items() if not self._has(name)))

    def run(self) -> str:
        manifest = self._manifest
        if manifest.calibration and not self._has(CALIBRATION):
            self._calibrate()
        self._write_probes()
        self._write_graphs()
        if manifest.graphs != "verified":
            manifest.graphs = "verified" if self._verify() else "unverified"
            manifest.save(self._folder)
        if self._builder:
            self._build_engines(self._builder)
        checked = "match PyTorch" if manifest.graphs == "verified" else "could not be run here"
        built = f"; engines for {', '.join(self._builder.record['gpus'])}" if self._builder else ""
        return f"{self._folder}: the ONNX graphs {checked}{built}"

    def _calibrate(self) -> None:
        calibrator = Calibrator(self._checkpoint, self._manifest, self._device)
        work = [(task, path) for task in self._tasks for path in self._request.calibration]
        for seed, (task, path) in enumerate(self._progress(work, "calibrating")):
            calibrator.see(task, path, seed)
        tensors = {f"peak.{name}": torch.tensor(peak) for name, peak in calibrator.peaks.items()}
        for name, step in calibrator.steps.items():
            tensors |= {
                f"{name}.{key}": x.contiguous().clone() for key, x in step._asdict().items()
            }
        with self._writing(CALIBRATION) as draft:
            save_file(tensors, draft)

    @cached_property
    def _calibration(self) -> dict[str, torch.Tensor]:
        return load_file(self._folder / CALIBRATION) if self._manifest.calibration else {}

    @property
    def _transform(self) -> Transform:
        stored = self._calibration.items()
        peaks = {key[5:]: float(peak) for key, peak in stored if key.startswith("peak.")}
        return partial(fp8.quantise, peaks) if peaks else lambda _, block: block

    def _write_probes(self) -> None:
        model = self._checkpoint, self._manifest
        missing = [task for task in self._tasks if not self._has(probe_name(task.name))]
        for task in self._progress(missing, "running PyTorch"):
            if self._calibration:  # FP8's scales suit real steps only.
                step = Step._make(self._calibration[f"{task.name}.{key}"] for key in Step._fields)
            else:
                step = reference.random_step(*model, task)
            probe = reference.make_probe(*model, task, step, self._device, self._transform)
            with self._writing(probe_name(task.name)) as draft:
                probe.save(draft)

    def _write_graphs(self) -> None:
        from omnix_export.graphs import write_graph

        manifest, dtype = self._manifest, devices.DTYPES[self._manifest.dtype]
        stream = Stream(self._checkpoint, manifest, self._tasks[0], CPU, dtype, self._transform)
        graphs = zip(manifest.graph_names(), manifest.groups, strict=True)
        missing = [
            (x, span) for x, span in graphs if not (self._has(x) and self._has(weights_name(x)))
        ]
        for name, span in self._progress(missing, "writing ONNX"):
            manifest.graphs = "unfinished"
            manifest.libraries = {x: metadata.version(x) for x in ("torch", "onnx", "onnxscript")}
            with self._writing(name, weights_name(name)) as draft:
                layout = self._checkpoint.layout
                write_graph(draft, stream.group(span), stream.loras, manifest, layout, span)

    def _verify(self) -> bool:
        """Run each task's probe through the graphs, if ONNX Runtime is there and able to."""
        if not libraries.present("onnxruntime"):
            return False
        manifest, layout = self._manifest, self._checkpoint.layout
        device = self._device if onnx_runtime.has_provider(self._device) else CPU
        if not onnx_runtime.can_run(manifest, device):
            return False
        for task in self._progress(self._tasks, "verifying"):
            probe = Probe.open(self._folder / probe_name(task.name))
            graphs = (
                onnx_runtime.Session(self._folder / x, device) for x in manifest.graph_names()
            )
            loras = loras_for(self._checkpoint, task, manifest, device)
            step = fitted(probe.step, manifest, device)
            output = chain.run(graphs, manifest, layout, step, loras)
            probe.check(output, f"{task.name} in {self._folder}", "Delete that folder and retry.")
        return True

    def _build_engines(self, builder: Builder) -> None:
        manifest = self._manifest
        pairs = zip(manifest.graph_names(), manifest.engine_names(builder.folder), strict=True)
        missing = [(graph, name) for graph, name in pairs if not self._has(name)]
        timings = self._request.out / f"{builder.folder}.timings"
        for graph, name in self._progress(missing, "building engines"):
            with self._writing(name) as draft:
                draft.write_bytes(builder.build(self._folder / graph, manifest, timings))
        manifest.engines[builder.folder] = builder.record
        manifest.save(self._folder)

    def _has(self, name: str) -> bool:
        return self._manifest.is_whole(self._folder, name)

    @contextmanager
    def _writing(self, name: str, *companions: str) -> Iterator[Path]:
        with atomic_with_companions(self._folder / name) as draft:
            yield draft
        for file in name, *companions:
            self._manifest.files[file] = (self._folder / file).stat().st_size
        self._manifest.save(self._folder)

    def _progress(self, items: list[Item], doing: str) -> Iterable[Item]:
        hidden = not (self._request.progress and items)
        return tqdm(items, f"{self._folder.name}: {doing}", disable=hidden)
