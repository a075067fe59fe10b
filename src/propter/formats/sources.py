"""The documents in whatever a user names as input."""

import hashlib
import os
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from propter.document import Document
from propter.errors import InputError, PropterError
from propter.formats.encoding import STANDARD_INPUT
from propter.formats.finding import files_named, suffix_of
from propter.formats.limits import check_length
from propter.formats.meta import SOURCE
from propter.formats.readers import KINDS, STREAM, TEXT, Kind, Source

_ERRORS_FOR_A_FILE = 5
_CONVERT_FIRST = {".doc", ".rtf", ".odt", ".ppt", ".pptx"}


def _raise(message: str) -> None:
    raise InputError(message)


def _ignore(_: object) -> None:
    pass


def read_sources(
    inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    text_column: str | None = None,
    on_problem: Callable[[str], None] = _raise,
    on_note: Callable[[str], None] = _ignore,
) -> Iterator[Document]:
    """Read files, folders, globs and standard input ("-"), lazily and in a fixed order.

    Each document has an id, and its file in `meta["source"]`. A file or row that cannot be read
    raises `InputError`, unless `on_problem` is given to receive the message instead.
    """
    names = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    return iter(Sources([os.fspath(name) for name in names], text_column, on_problem, on_note))


@dataclass(slots=True)
class Sources:
    inputs: list[str]
    text_column: str | None = None
    on_problem: Callable[[str], None] = _raise
    on_note: Callable[[str], None] = _ignore
    excluded: set[str] = field(default_factory=set)
    """Files to pass over."""
    problems: int = 0

    def files(self) -> Iterator[str]:
        """Every file that would be read, found quietly."""
        for name in self.inputs:
            yield from files_named(name, Counter(), _ignore)

    def __iter__(self) -> Iterator[Document]:
        seen: set[str] = set()
        for name in self.inputs:
            skipped: Counter[str] = Counter()
            is_empty = True
            for file in files_named(name, skipped, self._unreadable_folder):
                is_empty = False
                if file in self.excluded or (seen and os.path.abspath(file) in seen):
                    continue
                if len(self.inputs) > 1:  # only then can a file be named twice
                    seen.add(os.path.abspath(file))
                yield from self._read(file)
            if skipped:
                kinds = ", ".join(f"{count:,} {kind}" for kind, count in skipped.most_common(8))
                self.on_note(f"{name}: left out files of other kinds: {kinds}")
            if is_empty:
                self._report(f"{name}: no files to read")

    def _report(self, problem: str) -> None:
        self.problems += 1
        self.on_problem(problem)

    def _unreadable_folder(self, error: OSError) -> None:
        self._report(f"{error.filename}: {error.strerror}")

    def _read(self, file: str) -> Iterator[Document]:
        label = "standard input" if file == STANDARD_INPUT else file
        source = Source(file, self.text_column, lambda note: self.on_note(f"{label}: {note}"))
        count = errors = 0
        for count, item in enumerate(_items(source), 1):  # noqa: B007
            if isinstance(item, Document):
                yield item
                continue
            errors += 1
            if errors <= _ERRORS_FOR_A_FILE:
                joint = ", " if item.startswith(("line ", "row ", "item ", "sheet ")) else ": "
                self._report(f"{label}{joint}{item}")
        if errors > _ERRORS_FOR_A_FILE:
            self._report(f"{label}: {errors - _ERRORS_FOR_A_FILE:,} more problems")
        if not count:
            source.note("no documents")


def _items(source: Source) -> Iterator[Document | str]:
    """The file's documents, and a message for each part of it that cannot be read."""
    try:
        kind = _kind(source.name)
        for number, item in enumerate(kind.read(source), 1):
            yield _finished(item, source.name, kind, number)
    except PropterError as error:
        yield str(error)
    except zipfile.BadZipFile as error:
        yield f"damaged, protected by a password, or not what its name says ({error})"
    except Exception as error:  # each library fails on a damaged file in many ways of its own
        yield getattr(error, "strerror", None) or f"cannot be read: {error or type(error).__name__}"


def _kind(name: str) -> Kind:
    if suffix_of(name) in _CONVERT_FIRST:
        raise InputError("propter does not read this format; save it as .docx or .pdf")
    is_pipe = name == STANDARD_INPUT or (os.path.exists(name) and not os.path.isfile(name))
    return STREAM if is_pipe else KINDS.get(suffix_of(name), TEXT)


def _finished(item: Document | InputError, name: str, kind: Kind, number: int) -> Document | str:
    if isinstance(item, InputError):
        return str(item)
    try:
        check_length(item.text)
    except InputError as error:
        return str(error) if kind.is_one_document else f"item {number}: {error}"
    if kind is not STREAM:
        item.meta.setdefault(SOURCE, name)
    if item.id is None and kind is STREAM:  # a pipe has no name, so the text stands in for one
        item.id = hashlib.sha256(item.text.encode(errors="surrogatepass")).hexdigest()[:16]
    elif item.id is None:
        item.id = name if kind.is_one_document else f"{name}#{number}"
    return item
