"""What the page shows, and the one job at a time that changes it."""

import logging
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from omnix_sdk import previews
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.panorama import Panorama
from omnix_sdk.scene import Scene
from omnix_sdk.scene.formats.assets import jpeg

if TYPE_CHECKING:
    from omnix_sdk.pipeline import Pipeline

log = logging.getLogger(__name__)

MAX_ROWS = 4096  # what graphics cards take


class Session:
    """The model loads when a job first needs it."""

    def __init__(
        self, path: Path, load: Callable[[], "Pipeline"], settings: dict[str, Any]
    ) -> None:
        self._name, self._pipe, self._settings = path.resolve().stem, cache(load), settings
        self._scene = Scene.open(path) if path.suffix.lower() == ".glb" else None
        self._panorama = self._scene.panorama if self._scene else Panorama.open(path)
        self.glb = path.read_bytes() if self._scene else None
        self._busy, self._revision = threading.Lock(), 0
        self._job: dict[str, Any] = {"running": False}

    def state(self) -> dict[str, Any]:
        return {
            "job": self._job,  # first, so that a finished job comes with its result
            "name": self._name,
            "maps": ["rgb", *self._panorama.maps],
            "origin": self._scene and self._scene.origin.tolist(),
            "summary": repr(self._scene or self._panorama),
            "revision": self._revision,
        }

    def picture(self, name: str) -> bytes | None:
        if (values := self._panorama.arrays.get(name)) is None:
            return None
        return jpeg(previews.preview(name, values, min(len(values), MAX_ROWS)))

    def reconstruct(self) -> None:
        def build() -> Scene:
            if self._panorama.distance is not None:
                return self._scene or Scene.from_panorama(self._panorama)
            return self._pipe().reconstruct(self._panorama, progress=self._note, **self._settings)

        self._start(build)

    def explore(self, position: Any) -> None:
        from omnix_sdk.scene.render import read_position

        place = read_position(position)

        def fill() -> Scene:
            if self._scene is None:
                raise OmniXError("There is no scene yet. Build it first.")
            return self._pipe().explore(self._scene, place, progress=self._note, **self._settings)

        self._start(fill)

    def _start(self, work: Callable[[], Scene]) -> None:
        if not self._busy.acquire(blocking=False):
            raise OmniXError("A job is running. Wait for it to finish.")
        self._job = {"running": True}
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], Scene]) -> None:
        outcome: dict[str, Any] = {"running": False}
        try:
            scene = work()
            with tempfile.TemporaryDirectory() as folder:
                scene.save(file := Path(folder, "scene.glb"))
                self.glb, self._scene, self._panorama = file.read_bytes(), scene, scene.panorama
            self._revision += 1
        except Exception as error:  # The page must hear of it, whatever it was.
            log.log(
                logging.DEBUG if isinstance(error, OmniXError) else logging.ERROR,
                "The job failed.",
                exc_info=True,
            )
            outcome["error"] = one_line(error)
        self._job = outcome
        self._busy.release()

    def _note(self, task: str, done: int, total: int) -> None:
        self._job = {"running": True, "task": task, "share": done / total}
