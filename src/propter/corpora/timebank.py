"""Causal-TimeBank (Mirza et al., 2014) in CAT or TimeML, and other TimeML corpora."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from propter.corpora.cat import CatFile
from propter.corpora.files import corpus_files, descend, reading
from propter.document import Annotation, Document, Event, Link


def read_ctb(path: Path) -> Iterator[Document]:
    """Read either release. Of a folder that has both, read CAT."""
    path = descend(
        path, "Causal-TimeBank-CAT.zip", "Causal-TimeBank-CAT", "Causal-TimeBank-TimeML.zip"
    )
    files = list(corpus_files(path, "*.xml")) or list(corpus_files(path, "*.tml"))
    for file, content in files:
        with reading(file, "a Causal-TimeBank file"):
            document = _from_timeml(content) if b"<TimeML" in content else _from_cat(content)
        document.id = file.stem
        document.annotation = Annotation("timeml")
        yield document


def read_timeml(path: Path) -> Iterator[Document]:
    """Read the events of a TimeML corpus that does not annotate causes, such as AQUAINT."""
    for document in read_ctb(path):
        document.annotation = Annotation("timeml", pairs="none")
        document.sentences = None  # only Causal-TimeBank keeps a sentence to a line
        yield document


def _from_cat(content: bytes) -> Document:
    cat = CatFile.parse(content)
    events = {event.id: event for event, _ in cat.events("EVENT")}
    links = [
        Link(events[source], events[target]) for _, (source,), (target,) in cat.relations("CLINK")
    ]
    ordered = sorted(events.values(), key=lambda event: event.start)
    sentences = list(cat.sentences.values())
    return Document(cat.text, None, ordered, links, sentences=sentences, events_given=True)


def _from_timeml(content: bytes) -> Document:
    root = ElementTree.fromstring(content)
    body = root.findall(".//TEXT")[0]
    text = "".join(body.itertext())
    events = {event.id: event for event in _inline_events(body, 0)}
    instances = {tag.attrib["eiid"]: tag.attrib["eventID"] for tag in root.iter("MAKEINSTANCE")}
    links = [
        Link(
            events[instances[tag.attrib["eventInstanceID"]]],
            events[instances[tag.attrib["relatedToEventInstance"]]],
        )
        for tag in root.iter("CLINK")
    ]
    lines = [line.span() for line in re.finditer(r"\S(.*\S)?", text)]
    return Document(text, None, list(events.values()), links, sentences=lines, events_given=True)


def _inline_events(element: Element, offset: int) -> Iterator[Event]:
    offset += len(element.text or "")
    for child in element:
        inner = "".join(child.itertext())
        if child.tag == "EVENT" and inner:
            end = offset + len(inner)
            yield Event(child.attrib["eid"], offset, end, inner, type=child.get("class"))
        yield from _inline_events(child, offset)
        offset += len(inner) + len(child.tail or "")
