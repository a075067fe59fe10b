"""One run of `propter extract`, from its sources to wherever the results go."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from propter.document import Document
from propter.errors import InputError, PropterError
from propter.formats.destination import Destination
from propter.formats.encoding import STANDARD_INPUT
from propter.formats.output import refuse_overwriting
from propter.formats.resuming import journal_paths, open_journal
from propter.formats.sources import Sources

Extract = Callable[[Iterable[Document]], Iterator[bytes]]
"""From documents to their lines of results, in order."""


def stream_results(lines: Iterable[bytes], stream: BinaryIO) -> None:
    for line in lines:
        stream.write(line)
        stream.flush()


def save_results(
    sources: Sources,
    extract: Extract,
    destination: Destination,
    settings: dict[str, object],
    *,
    resume: bool,
) -> int:
    """Returns the number of results. If no input could be read, an earlier output stays."""
    _protect_inputs(sources, destination.path)
    with open_journal(destination.path, settings, resume=resume) as journal:
        documents: Iterable[Document] = sources
        if resume:
            documents = journal.remaining(sources)
            sources.on_note(f"Continuing after {journal.count:,} finished documents")
        try:
            for line in extract(documents):
                journal.append(line)
            if journal.count or not sources.problems:
                destination.publish(journal.path)
        except OSError as error:
            raise PropterError(
                f"{destination.path}: {error.strerror or error}. To continue, add --resume."
            ) from error
        except KeyboardInterrupt:
            sources.on_note("Stopped. To continue, add --resume.")
            raise
    return journal.count


def exclude_standard_output(sources: Sources) -> None:
    """Without this, `propter extract . > results.jsonl` would read its own results for ever."""
    with suppress(OSError):
        output = os.fstat(sys.stdout.fileno())
        for name in sources.files() if stat.S_ISREG(output.st_mode) else ():
            with suppress(OSError):
                if os.path.samestat(output, os.stat(_path_of(name))):
                    if output.st_size:
                        raise InputError(f"{name} is an input; choose another output")
                    sources.excluded.add(name)


def _protect_inputs(sources: Sources, output: Path) -> None:
    targets = [output, *journal_paths(output), *(output.iterdir() if output.is_dir() else ())]
    for target in targets:
        refuse_overwriting(target, map(_path_of, sources.files()))


def _path_of(name: str) -> Path:
    return Path("/dev/stdin" if name == STANDARD_INPUT else name)
