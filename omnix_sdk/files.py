"""Writing files and folders whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from omnix_sdk.errors import OmniXError, one_line

PathLike = str | os.PathLike[str]
SCRATCH_PREFIX = ".omnix-"


@contextmanager
def scratch_in(folder: Path, destination: PathLike) -> Iterator[Path]:
    """A temporary folder inside `folder`, from which files reach `destination` by renaming."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise OmniXError(f"Cannot write {destination}: {one_line(error)}.") from error


@contextmanager
def atomic_path(destination: PathLike) -> Iterator[Path]:
    """Yield a scratch path; the file or folder written there then replaces `destination`."""
    target = Path(destination).resolve()
    with scratch_in(target.parent, destination) as scratch:
        yield scratch / target.name
        (scratch / target.name).replace(target)


@contextmanager
def atomic_with_companions(destination: PathLike) -> Iterator[Path]:
    """As `atomic_path`, for a file that refers to others written beside it. They arrive first."""
    with atomic_path(destination) as draft:
        yield draft
        for file in [x for x in draft.parent.rglob("*") if x.is_file() and x != draft]:
            target = draft.parents[1] / file.relative_to(draft.parent)
            target.parent.mkdir(exist_ok=True)
            file.replace(target)


def cache_folder() -> Path:
    """For what can always be computed again."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("OMNIX_CACHE") or user_cache_path("omnix-sdk"))


def read_lines(content: bytes, name: str) -> list[str]:
    """A text file's lines that are not blank, stripped."""
    try:
        text = content.decode("utf-8-sig")
        if "\0" in text:
            raise ValueError("it has NUL bytes")
    except ValueError as error:
        raise OmniXError(f"{name} is not UTF-8 text ({error}). Save it as UTF-8.") from error
    return [line.strip() for line in text.splitlines() if line.strip()]


def stamp(path: Path) -> tuple[str, int, int, int]:
    """Changes whenever the file does."""
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def nearest_existing(path: Path) -> Path:
    """The path itself, or the first of its parents that is there."""
    target = path.resolve()
    return next(place for place in (target, *target.parents) if os.path.lexists(place))


def check_writable(destination: PathLike, *, folder: bool) -> None:
    """Fail now, rather than after the work, if a file or folder cannot be written there."""
    target = Path(destination).resolve()
    nearest = nearest_existing(target)
    if nearest == target and not folder:
        if target.is_dir():
            raise OmniXError(f"Cannot write {destination}: it is a folder. Name a file.")
        nearest = target.parent
    if not nearest.is_dir():
        raise OmniXError(f"Cannot write {destination}: {nearest} is a file. Choose another path.")
    with scratch_in(nearest, destination):
        pass
