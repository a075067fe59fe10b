"""The files that a user means by a file, a folder or a glob."""

import glob
import os
from collections import Counter
from collections.abc import Callable, Iterator

from propter.formats.encoding import STANDARD_INPUT
from propter.formats.readers import KINDS

_HIDDEN = ".", "~$", "__MACOSX"
"""Also the lock files that Office leaves, and what macOS adds to archives."""

OnError = Callable[[OSError], None]


def suffix_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def files_named(name: str, skipped: Counter[str], on_error: OnError) -> Iterator[str]:
    """In a fixed order. Files in folders that no reader takes are counted in `skipped`."""
    if name == STANDARD_INPUT:
        yield name
        return
    matches = [] if os.path.lexists(name) else glob.glob(os.path.expanduser(name), recursive=True)
    last_folder: list[str] | None = None
    for parts in sorted(os.path.normpath(match).split(os.sep) for match in matches or [name]):
        path = os.sep.join(parts)
        if last_folder and parts[: len(last_folder)] == last_folder:
            continue  # ** matches a folder and its files too
        if not os.path.isdir(path):
            yield path
            continue
        last_folder = parts
        for file in files_under(path, on_error):
            if suffix_of(file) in KINDS and (os.path.isfile(file) or not os.path.exists(file)):
                yield file
            else:
                skipped[suffix_of(file) or "no extension"] += 1


def files_under(folder: str, on_error: OnError | None = None) -> Iterator[str]:
    """Every file that is not hidden. Links to folders are followed, once each."""
    visited = {os.path.realpath(folder)}
    for parent, folders, files in os.walk(folder, onerror=on_error, followlinks=True):
        unvisited = []
        for name in sorted(folders):
            real = os.path.realpath(os.path.join(parent, name))
            if not name.startswith(_HIDDEN) and real not in visited:
                visited.add(real)
                unvisited.append(name)
        folders[:] = unvisited
        for name in sorted(files):
            if not name.startswith(_HIDDEN):
                yield os.path.normpath(os.path.join(parent, name))
