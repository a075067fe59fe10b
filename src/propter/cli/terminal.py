"""Results as a person reads them in a terminal."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.text import Text

from propter.document import Document, Event, Link
from propter.extraction.sentences import sentence_index, sentences_of
from propter.formats.plain import blanked

_CAUSE, _EFFECT, _BOTH, _UNLINKED = "bold yellow", "bold cyan", "bold magenta", "underline"


def printable(text: str) -> str:
    """One line that cannot steer the terminal."""
    return re.sub(r"\s+", " ", blanked(text))


def show(documents: Iterable[Document]) -> None:
    console = Console()
    for document in documents:
        if document.id is not None:
            console.rule(Text(printable(str(document.id))), style="dim")
        for line in _lines(document):
            console.print(line)
        summary = Text(f"{len(document.events)} events, {len(document.links)} links: ", "dim")
        legend = ("cause", _CAUSE), ", ", ("effect", _EFFECT), ", ", ("both", _BOTH), ", "
        console.print(Text.assemble("\n", summary, *legend, ("other event", _UNLINKED)))


def _lines(document: Document) -> Iterator[Text]:
    """Each sentence, and under it the links that it completes."""
    sentences = sentences_of(document)
    causes = {link.cause.id for link in document.links}
    effects = {link.effect.id for link in document.links}
    events: dict[int, list[Event]] = defaultdict(list)
    for event in sorted(document.events, key=lambda event: event.start):
        events[sentence_index(sentences, event.start)].append(event)
    links: dict[int, list[Link]] = defaultdict(list)
    for link in document.links:
        links[sentence_index(sentences, max(link.cause.start, link.effect.start))].append(link)
    for index, (position, end) in enumerate(sentences):
        line = Text()
        for event in events[index]:
            roles = event.id in causes, event.id in effects
            style = (
                _BOTH if all(roles) else _CAUSE if roles[0] else _EFFECT if roles[1] else _UNLINKED
            )
            line.append(printable(document.text[position : event.start]))
            line.append(printable(document.text[max(position, event.start) : event.end]), style)
            position = max(position, event.end)
        yield line.append(printable(document.text[position:end]))
        yield from map(_link_line, _without_repeats(links[index]))


def _without_repeats(links: list[Link]) -> list[Link]:
    """Of links between the same two triggers, keep the surest."""
    by_score = sorted(links, key=lambda link: link.score or 0)
    surest = {(link.cause.text.lower(), link.effect.text.lower()): link for link in by_score}
    return sorted(surest.values(), key=lambda link: (link.effect.start, link.cause.start))


def _link_line(link: Link) -> Text:
    return Text.assemble(
        "    ",
        (printable(link.cause.name), _CAUSE),
        " → " if link.directed else " ↔ ",
        (printable(link.effect.name), _EFFECT),
        (f"  {link.score or 0:.2f}", "dim"),
    )
