"""The work of a batch: its inputs, wherever fsspec finds them, and a name for each output."""

import hashlib
import posixpath
import re
from collections import Counter
from typing import Any, NamedTuple

from fsspec.core import url_to_fs

from omnix_sdk import images, storage
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import read_lines


class Item(NamedTuple):
    name: str
    source: str  # a prompt, or the URL of an image or of a saved panorama
    state: str  # changes with the source


def locate(url: str) -> tuple[Any, str]:
    """A file system and a path in it."""
    try:
        system, path = url_to_fs(url)
    except (ImportError, ValueError) as error:
        raise OmniXError(f"Cannot reach {url}: {one_line(error)}.") from error
    return system, path


def find_items(inputs: list[str], prompts: bool) -> list[Item]:
    """From images, folders of them, and text files that list one path or prompt on a line."""
    sources = list(dict.fromkeys(x for url in inputs for x in _expand(url, prompts)))
    if not sources:
        raise OmniXError(f"There is nothing to do in {', '.join(inputs)}. Give images or a list.")
    stems = [_stem(source, prompts) for source in sources]
    uses = Counter(stem.casefold() for stem in stems)
    return [
        Item(
            f"{stem}-{_digest(source)}" if prompts or uses[stem.casefold()] > 1 else stem,
            source,
            _digest(source if prompts else (source, _versions(source))),
        )
        for stem, source in zip(stems, sources, strict=True)
    ]


def _expand(url: str, prompts: bool) -> list[str]:
    system, path = locate(url)
    if not system.exists(path):
        raise OmniXError(f"There is no file or folder {url}. Check the path.")
    if prompts or path.lower().endswith(".txt"):
        if not system.isfile(path):
            raise OmniXError(f"{url} is a folder. Give a text file with a prompt on each line.")
        lines = read_lines(system.cat_file(path), url)
        if prompts:
            return lines
        # Windows puts quotes around a copied path. A relative one starts from the list's folder.
        paths = (line.strip('"') for line in lines)
        here = posixpath.dirname(path)
        return [
            x
            if "://" in x
            else system.unstrip_protocol(posixpath.normpath(posixpath.join(here, x)))
            for x in paths
        ]

    def is_input(child: str) -> bool:
        is_image = posixpath.splitext(child)[1].lower() in images.SUFFIXES
        hidden = posixpath.basename(child).startswith(".")
        return not hidden and (is_image or system.exists(f"{child}/{storage.MANIFEST}"))

    whole = system.isfile(path) or system.exists(f"{path}/{storage.MANIFEST}")
    children = [path] if whole else filter(is_input, sorted(system.ls(path, detail=False)))
    return [system.unstrip_protocol(child) for child in children]


def _versions(url: str) -> list[object]:
    system, path = locate(url)
    found = system.find(path, detail=True) if system.exists(path) else {}
    keys = "size", "mtime", "ETag", "LastModified", "updated", "created"
    return [
        [str(info.get(key)) for key in keys if key != "created" or "mtime" not in info]
        for _, info in sorted(found.items())
    ]


def _stem(source: str, is_prompt: bool) -> str:
    if is_prompt:
        return "-".join(re.findall(r"\w+", source.lower()))[:40] or "prompt"
    stem, suffix = posixpath.splitext(posixpath.basename(source.rstrip("/")))
    return (stem if suffix.lower() in images.SUFFIXES else stem + suffix).lstrip(".") or "input"


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:10]
