"""SemEval-2010 task 8 (Hendrickx et al., 2010): one pair of nouns in each sentence."""

import re
from collections.abc import Iterator
from pathlib import Path

from propter.corpora.files import corpus_files, reading
from propter.document import Annotation, Document, Event, Link

_ITEM = re.compile(r'^(\d+)\t"(.*)<e1>(.+)</e1>(.*)<e2>(.+)</e2>(.*)"\s*\n(\S+)', re.MULTILINE)


def read_semeval(path: Path) -> Iterator[Document]:
    """Cause-Effect gives a link; every other relation gives a pair that is not causal."""
    for file, content in corpus_files(path, "*_file*.txt"):
        with reading(file, "a SemEval file"):
            items = _ITEM.findall(content.decode("utf-8-sig"))
        for number, before, first, between, second, after, relation in items:
            text = before + first + between + second + after
            start = len(before + first + between)
            one = Event("e1", len(before), len(before + first), first)
            two = Event("e2", start, start + len(second), second)
            links = {
                "Cause-Effect(e1,e2)": [Link(one, two)],
                "Cause-Effect(e2,e1)": [Link(two, one)],
            }
            yield Document(
                text,
                int(number),
                [one, two],
                links.get(relation, []),
                sentences=[(0, len(text))],
                annotation=Annotation("semeval", events="linked"),
            )
