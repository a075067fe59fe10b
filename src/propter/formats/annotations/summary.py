"""Telling the user how their annotations were read."""

from collections import Counter
from collections.abc import Iterator

from propter.document import Annotation
from propter.formats.annotations.labels import Meaning
from propter.formats.annotations.markup import Omissions

_EVENTS = {
    "all": "an unmarked word is no event",
    "linked": "only linked events are certain",
    "none": "the spans do not teach what an event is",
}
_PAIRS = {
    "all": "an unlinked pair is not causal",
    "sentence": "an unlinked pair is not causal only within a sentence",
    "listed": "a pair is not causal only if labelled so",
    "none": "unlinked pairs teach nothing",
}


def summary(
    labels: dict[Meaning, Counter[str]], omitted: Omissions, covered: Annotation | None
) -> Iterator[str]:
    for meaning, counts in labels.items():
        if counts:
            named = (f"{repr(k) if k else 'no label'} ({n:,})" for k, n in counts.most_common())
            yield f"{meaning.value}: {', '.join(named)}"
    if labels[Meaning.UNMAPPED]:
        yield "  these teach nothing until mapped with --cause, --caused-by or --not-cause"
    for what, count in (+omitted).items():
        yield f"left out: {what} ({count:,})"
    if covered:
        yield f"--events {covered.events}: {_EVENTS[covered.events]}"
        yield f"--pairs {covered.pairs}: {_PAIRS[covered.pairs]}"
