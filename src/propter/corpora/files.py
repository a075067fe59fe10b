"""Finding a corpus's files, in a folder or in a zip archive as its makers ship it."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path, PurePath
from xml.etree.ElementTree import ParseError

from propter.errors import InputError, located


def corpus_files(path: Path, *patterns: str) -> Iterator[tuple[PurePath, bytes]]:
    """The name and content of each file under `path` that matches a pattern, in name order."""

    def wanted(name: PurePath) -> bool:
        hidden = name.name.startswith(".")
        return not hidden and any(fnmatch(name.name.lower(), pattern) for pattern in patterns)

    if path.is_dir():
        for file in sorted(filter(wanted, path.rglob("*"))):
            yield file, file.read_bytes()
    elif path.suffix.lower() == ".zip":
        with reading(path, "a zip archive"), zipfile.ZipFile(path) as archive:
            for name in sorted(archive.namelist()):
                if wanted(PurePath(name)):
                    yield path / name, archive.read(name)
    else:
        yield path, path.read_bytes()


def descend(path: Path, *choices: str) -> Path:
    """The first of `choices` that exists inside `path`, or else `path` itself."""
    return next((path / choice for choice in choices if (path / choice).exists()), path)


@contextmanager
def reading(place: object, expected: str) -> Iterator[None]:
    """Report whatever goes wrong in parsing as one error that names the file."""
    with located(place):
        try:
            yield
        except InputError:
            raise
        except (ParseError, LookupError, ValueError, TypeError, zipfile.BadZipFile) as error:
            raise InputError(f"not {expected} ({type(error).__name__}: {error})") from error
