"""Large public files: reading them from a path or a URL, and where copies are kept."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO
from urllib.error import URLError
from urllib.request import urlopen

import platformdirs
from rich.progress import wrap_file

from propter.errors import InputError
from propter.progress import console

_TIMEOUT_SECONDS = 60


def cache_folder() -> Path:
    return Path(os.environ.get("PROPTER_CACHE") or platformdirs.user_cache_dir("propter"))


@contextmanager
def streaming(source: str) -> Iterator[BinaryIO]:
    """Open a path or an HTTP URL. In a terminal, a bar follows the reading."""
    if not source.startswith(("http://", "https://")):
        with open(source, "rb") as file, _with_bar(file, os.path.getsize(source)) as stream:
            yield stream
        return
    try:
        with urlopen(source, timeout=_TIMEOUT_SECONDS) as response:
            with _with_bar(response, response.length or 0) as stream:
                yield stream
            if response.length:
                raise InputError(f"cannot download {source}: the connection closed early")
    except (URLError, HTTPException, ConnectionError, TimeoutError) as error:
        raise InputError(f"cannot download {source}: {error}") from error


@contextmanager
def _with_bar(file: BinaryIO, size: int) -> Iterator[BinaryIO]:
    hidden = not console.is_terminal
    with wrap_file(file, size, console=console, transient=True, disable=hidden) as stream:
        yield stream
