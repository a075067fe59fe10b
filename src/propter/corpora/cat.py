"""CAT XML, the format of EventStoryLine, ECB+ and Causal-TimeBank."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from propter.corpora.tokens import join_tokens, sentence_bounds
from propter.document import Event, Span


@dataclass
class CatFile:
    root: Element
    text: str
    sentences: dict[str, Span]
    """By the file's sentence number."""
    tokens: dict[str, Span]
    """By token id."""

    @classmethod
    def parse(cls, content: bytes) -> "CatFile":
        root = ElementTree.fromstring(content)
        groups = {
            number: list(tokens)
            for number, tokens in groupby(
                root.iter("token"), lambda token: token.attrib["sentence"]
            )
        }
        if not groups:
            raise ValueError("it has no tokens")
        text, spans = join_tokens([t.text or " " for t in group] for group in groups.values())
        tokens = {
            identifier(token): span
            for group, group_spans in zip(groups.values(), spans, strict=True)
            for token, span in zip(group, group_spans, strict=True)
        }
        return cls(root, text, dict(zip(groups, sentence_bounds(spans), strict=True)), tokens)

    def events(self, *tag_prefixes: str) -> Iterator[tuple[Event, list[str]]]:
        """Each anchored markable with its token ids. A discontinuous one spans its gaps."""
        for markable in self.root.iterfind("Markables/*"):
            anchors = [identifier(anchor) for anchor in markable.iter("token_anchor")]
            if anchors and markable.tag.startswith(tag_prefixes):
                start = min(self.tokens[anchor][0] for anchor in anchors)
                end = max(self.tokens[anchor][1] for anchor in anchors)
                kind = markable.get("class", markable.tag)
                yield (
                    Event(identifier(markable), start, end, self.text[start:end], type=kind),
                    anchors,
                )

    def relations(self, *tags: str) -> Iterator[tuple[Element, list[str], list[str]]]:
        """Each relation with the ids of its sources and of its targets."""
        for relation in self.root.iterfind("Relations/*"):
            if relation.tag in tags:
                sources, targets = (relation.iter(end) for end in ("source", "target"))
                yield relation, list(map(identifier, sources)), list(map(identifier, targets))

    def sentences_with(self, events: list[Event]) -> tuple[Span, ...]:
        return tuple(
            (start, end)
            for start, end in self.sentences.values()
            if any(start <= event.start < end for event in events)
        )


def identifier(element: Element) -> str:
    return element.get("t_id") or element.get("m_id") or element.attrib["id"]
