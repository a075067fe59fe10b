"""The project's own marked-up passages. data/passages/README.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from propter.corpora.files import corpus_files, reading
from propter.document import Annotation, Document, Event, Link, Phrase


def read_passages(path: Path) -> Iterator[Document]:
    for file, content in corpus_files(path, "*.txt"):
        with reading(file, "UTF-8 text"):
            lines = content.decode("utf-8-sig").splitlines()
        for number, line in enumerate(lines, 1):
            if line.strip() and not line.startswith("#"):
                with reading(f"{file}, line {number}", "a marked-up passage"):
                    document = parse_passage(line)
                document.id = f"{file.stem}:{number}"
                yield document


def parse_passage(line: str) -> Document:
    """Parse `kind | The [1 pump *failure*] caused an [2 outage]. | 1>2`."""
    kind, marked, listed = line.strip().split(" | ")
    text, events = _strip_marks(marked)
    relations = [re.split("([>=])", relation) for relation in listed.split() if relation != "-"]
    mentions = {name: {name} for name in events}
    for first, sign, second in relations:
        if sign == "=":
            merged = mentions[first] | mentions[second]
            mentions.update(dict.fromkeys(merged, merged))
    events = {
        name: replace(event, cluster=min(mentions[name])) if len(mentions[name]) > 1 else event
        for name, event in events.items()
    }
    pairs = {
        pair
        for first, sign, second in relations
        if sign == ">" and second not in mentions[first]
        for pair in product(mentions[first], mentions[second])
    }
    return Document(
        text,
        events=sorted(events.values(), key=lambda event: event.start),
        links=[Link(events[cause], events[effect]) for cause, effect in sorted(pairs)],
        meta={"kind": kind},
        annotation=Annotation(),
        events_given=True,
    )


def _strip_marks(marked: str) -> tuple[str, dict[str, Event]]:
    text = ""
    events = {}
    open_phrases: list[tuple[str, int, list[int]]] = []  # name, start, offsets of its asterisks
    for part in re.split(r"(\[\d+ |\]|\*)", marked):
        if part.startswith("["):
            open_phrases.append((part[1:-1], len(text), []))
        elif part == "*":
            open_phrases[-1][2].append(len(text))
        elif part == "]":
            name, phrase_start, asterisks = open_phrases.pop()
            start, end = asterisks or (phrase_start, len(text))
            phrase = Phrase(phrase_start, len(text), text[phrase_start:])
            events[name] = Event(name, start, end, text[start:end], phrase)
        else:
            text += part
    if open_phrases:
        raise ValueError("a bracket is not closed")
    return text, events
