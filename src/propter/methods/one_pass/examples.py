"""What one window of a labelled document teaches: targets only where the annotation speaks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from propter.document import Document, Event, Span
from propter.extraction.candidates import candidate_pairs
from propter.extraction.config import WindowSettings
from propter.extraction.decoding import BEGINS, CONTINUES, OUTSIDE, tag_probabilities
from propter.extraction.pieces import Pieces
from propter.extraction.runtime import Floats, Runtime
from propter.extraction.windows import Indices, Window, windows_of, word_ranges
from propter.gold import Gold
from propter.methods.one_pass.network import PHRASE_REACH

UNKNOWN = -100


@dataclass(slots=True)
class Example:
    scheme: str
    window: Window
    tags: Floats
    """[W, 3] probabilities; a row of zeros where the tag is unknown."""
    events: Indices
    phrases: Indices
    """[E, 2] words added on each side, or UNKNOWN."""
    pairs: Indices
    links: Floats
    """[P, 3]: the probability of a link, that it runs forward, and the weight of that direction."""
    whole: bool
    """It is a whole document with every pair decided, so it can be set beside another."""


def examples_of(document: Document, pieces: Pieces, settings: WindowSettings) -> Iterator[Example]:
    gold = Gold(document)
    linked = {event_id for pair in gold.links for event_id in pair}
    windows = list(windows_of(document, pieces, settings))
    for window in windows:
        words, events = window.words(), window.events()
        triggers = word_ranges(words, [(event.start, event.end) for event in events])
        sentences = window.sentence_of_word()[triggers[:, 0]]
        candidates = candidate_pairs(sentences, repeated=0, reach=settings.reach).tolist()
        pairs = [(a, b) for a, b in candidates if gold.decides(events[a], events[b])]
        links = [_link_target(gold, events[a], events[b]) for a, b in pairs]
        example = Example(
            gold.annotation.scheme,
            window,
            _tag_targets(gold, words, events, triggers, linked),
            triggers,
            _phrase_targets(words, events, triggers),
            np.array(pairs, dtype=np.int64).reshape(-1, 2),
            np.array(links, dtype=np.float32).reshape(-1, 3),
            whole=len(windows) == 1 and gold.annotation.pairs == "all",
        )
        if pairs or example.tags.any():
            yield example


def join_examples(examples: Sequence[Example], reach: int) -> Example:
    """Set whole documents side by side in one window, with no links between them.

    Short passages then teach the model about long windows, and about neighbours that are unrelated.
    """
    window = Window([sentence for example in examples for sentence in example.window.sentences])
    word_offsets = np.cumsum([0, *(len(example.tags) for example in examples)])
    event_offsets = np.cumsum([0, *(len(example.events) for example in examples)])
    events = np.concatenate([e.events + n for e, n in zip(examples, word_offsets, strict=False)])
    owner = np.repeat(np.arange(len(examples)), np.diff(event_offsets))
    candidates = candidate_pairs(window.sentence_of_word()[events[:, 0]], repeated=0, reach=reach)
    strangers = candidates[owner[candidates[:, 0]] != owner[candidates[:, 1]]]
    own_pairs = [e.pairs + n for e, n in zip(examples, event_offsets, strict=False)]
    return Example(
        examples[0].scheme,
        window,
        np.concatenate([example.tags for example in examples]),
        events,
        np.concatenate([example.phrases for example in examples]),
        np.concatenate([*own_pairs, strangers]),
        np.concatenate([*(e.links for e in examples), np.zeros((len(strangers), 3), np.float32)]),
        whole=False,
    )


def keep_unknown_tags(example: Example, pieces: Pieces, base: Runtime) -> None:
    """Where the annotation is silent on a word, aim at what the base model says of it.

    Data that marks only some events would otherwise pull every word toward being one.
    """
    unknown = ~example.tags.any(axis=1)
    if unknown.any():
        _, logits = base.encode(*example.window.encoder_input(pieces))
        example.tags[unknown] = tag_probabilities(logits)[unknown]


def _tag_targets(
    gold: Gold, words: list[Span], events: list[Event], triggers: Indices, linked: set[str | int]
) -> Floats:
    annotation = gold.annotation
    tags = np.zeros((len(words), 3), dtype=np.float32)
    if annotation.events == "all":
        tags[:, OUTSIDE] = [annotation.covers(start) for start, _ in words]
    for event, (first, last) in zip(events, triggers, strict=True):
        if annotation.events == "all" or (annotation.events == "linked" and event.id in linked):
            certainty = _certainty(gold, event.score)
            tags[first : last + 1] = 0
            tags[first : last + 1, OUTSIDE] = 1 - certainty
            tags[first, BEGINS] = tags[first + 1 : last + 1, CONTINUES] = certainty
    return tags


def _phrase_targets(words: list[Span], events: list[Event], triggers: Indices) -> Indices:
    spans = [((e.phrase or e).start, (e.phrase or e).end) for e in events]
    added: Indices = (word_ranges(words, spans) - triggers) * np.array([-1, 1])
    added[(added < 0) | (added >= PHRASE_REACH)] = UNKNOWN
    added[np.array([event.phrase is None for event in events], dtype=bool)] = UNKNOWN
    return added


def _link_target(gold: Gold, first: Event, second: Event) -> tuple[float, float, float]:
    links = gold.links.get(frozenset((first.id, second.id)), [])
    certainty = max((_certainty(gold, link.score) for link in links), default=0.0)
    forward = [link.cause.id == first.id for link in links if link.directed]
    if not forward:
        return certainty, 0.5, 0.0
    return certainty, sum(forward) / len(forward), certainty


def _certainty(gold: Gold, score: float | None) -> float:
    return score if gold.annotation.soft and score is not None else 1.0
