"""Results that are saved as they finish, so that a run can be continued."""

import json
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from propter.document import Document
from propter.errors import InputError
from propter.formats.jsonl import decode_line
from propter.formats.output import keep_permissions, replacing


def journal_paths(output: Path) -> tuple[Path, Path]:
    """Where an unfinished run keeps its results, and the settings that made them."""
    output = output.resolve()
    return output.with_name(f"{output.name}.partial"), output.with_name(f".{output.name}.settings")


def checksum(folder: Path) -> str:
    """Tells one model from another, wherever it is kept."""
    total = 0
    for path in sorted(filter(Path.is_file, folder.iterdir())):
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                total = zlib.crc32(block, total)
    return f"{total:08x}"


@dataclass(slots=True)
class Journal:
    """An unfinished run's results. Whole lines are kept; a torn last line is done again."""

    path: Path
    file: BinaryIO
    count: int = 0

    def remaining(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Pass over the documents whose results are here, and drop the results after them."""
        documents, kept = iter(documents), 0
        with self.path.open("rb") as lines:
            for line in lines:
                if (result := _whole(line)) is None:
                    break
                document = next(documents, None)
                if document is None or not _answers(result, document):
                    if not self.count:
                        raise InputError(
                            f"{self.path} was made from other input; give the same input from "
                            "the same folder, or leave out --resume to start again"
                        )
                    documents = chain([document] if document else [], documents)
                    break
                kept, self.count = kept + len(line), self.count + 1
        self.file.truncate(kept)
        return documents

    def append(self, line: bytes) -> None:
        written = 0
        while written < len(line):  # unbuffered, so that a full disk fails once, and here
            written += self.file.write(memoryview(line)[written:])
        self.count += 1


@contextmanager
def open_journal(output: Path, settings: dict[str, object], *, resume: bool) -> Iterator[Journal]:
    """The caller moves the journal away once the run is whole. If it stays, it can be resumed."""
    path, settings_path = journal_paths(output)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab", buffering=0) as file:
        _lock(file, output)
        keep_permissions(output, path)
        try:
            if resume and path.stat().st_size:
                _check_settings(settings_path, settings)
            else:
                file.truncate(0)
                with replacing(settings_path) as draft:
                    draft.write_text(json.dumps(settings))
            yield Journal(path, file)
        finally:
            if not path.exists() or not path.stat().st_size:
                file.close()
                path.unlink(missing_ok=True)
                settings_path.unlink(missing_ok=True)


def _lock(file: BinaryIO, output: Path) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise InputError(f"another run is writing {output}") from error
    except OSError:  # some network file systems have no locks
        pass


def _check_settings(path: Path, settings: dict[str, object]) -> None:
    try:
        earlier = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        earlier = {}
    if changed := [name for name, value in settings.items() if earlier.get(name, ...) != value]:
        raise InputError(
            f"the unfinished run had another {' and '.join(changed)}; use the same, or leave out "
            "--resume to start again"
        )


def _whole(line: bytes) -> Document | None:
    try:
        return decode_line(line) if line.endswith(b"\n") else None
    except InputError:
        return None


def _answers(result: Document, document: Document) -> bool:
    def given(of: Document) -> object:
        return of.id, of.text, of.meta, of.sentences, document.has_events and of.events

    return given(result) == given(document)
