"""Results as a brat collection, for people to correct."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from propter.document import Document, Event
from propter.errors import InputError

_CONFIGURATION = """\
[entities]
Event

[relations]
Causes\tArg1:Event, Arg2:Event
Causally_related\tArg1:Event, Arg2:Event, <REL-TYPE>:symmetric
<OVERLAP>\tArg1:Event, Arg2:Event, <OVL-TYPE>:<ANY>

[events]

[attributes]
"""
_LONGEST_NAME = 80
_WITHIN_A_LINE = re.compile(r"[^\n\r\t\v\f\x1c-\x1e\x85\u2028\u2029]+")


def write_brat(documents: Iterable[Document], folder: Path) -> None:
    """Write a new folder. One that has files is refused: they may be people's corrections."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists; brat output needs a new or empty folder")
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        (draft / "annotation.conf").write_bytes(_CONFIGURATION.encode())
        for name, document in _named(documents):
            for suffix, content in (("txt", document.text), ("ann", "".join(_lines(document)))):
                (draft / f"{name}.{suffix}").write_bytes(content.encode("utf-8", "replace"))
        if folder.exists():
            folder.rmdir()
        draft.rename(folder)


def _named(documents: Iterable[Document]) -> Iterator[tuple[str, Document]]:
    """File names from ids: inside the folder, and distinct even where letter case is ignored."""
    uses: Counter[str] = Counter()
    for number, document in enumerate(documents, 1):
        wanted = str(number if document.id is None else document.id)
        name = re.sub(r"[^\w.-]+", "_", wanted, flags=re.ASCII)[-_LONGEST_NAME:].lstrip(".") or "_"
        uses[name.lower()] += 1
        yield name if uses[name.lower()] == 1 else f"{name}+{uses[name.lower()]}", document


def _lines(document: Document) -> Iterator[str]:
    names = {event.id: f"T{number}" for number, event in enumerate(document.events, 1)}
    for event in document.events:
        yield f"{names[event.id]}\tEvent {_fragments(event)}\n"
    for number, link in enumerate(document.links, 1):
        label = "Causes" if link.directed else "Causally_related"
        yield f"R{number}\t{label} Arg1:{names[link.cause.id]} Arg2:{names[link.effect.id]}\t\n"


def _fragments(event: Event) -> str:
    """A span cannot hold a line break, so it is cut there."""
    parts = list(_WITHIN_A_LINE.finditer(event.text))
    offsets = ";".join(f"{event.start + part.start()} {event.start + part.end()}" for part in parts)
    return f"{offsets or f'{event.start} {event.start}'}\t{' '.join(part[0] for part in parts)}"
