"""Score a model on behaviour cases. data/passages/dev/behaviour.tsv describes their format."""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import propter

CASES = Path(__file__).parent.parent / "data/passages/dev/behaviour.tsv"


@dataclass
class Case:
    kind: str
    text: str
    spans: dict[str, range]

    def passed(self, document: propter.Document) -> bool:
        def joined(cause: str, effect: str) -> bool:
            return any(
                link.cause.start in self.spans[cause] and link.effect.start in self.spans[effect]
                for link in document.links
            )

        if "c" in self.spans:
            return joined("c", "e") and not joined("e", "c")
        return not joined("a", "b") and not joined("b", "a")


def read_cases(file: Path = CASES) -> Iterator[Case]:
    for line in file.read_text("utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            kind, text = line.split("\t")
            spans = {}
            while mark := re.search(r"\{(\w) ([^{}]*)\}", text):
                spans[mark[1]] = range(mark.start(), mark.start() + len(mark[2]))
                text = text[: mark.start()] + mark[2] + text[mark.end() :]
            yield Case(kind, text, spans)


def percent_right(
    model: propter.Extractor, file: Path = CASES, show: bool = False
) -> dict[str, float]:
    cases = list(read_cases(file))
    passed = defaultdict(list)
    for case, document in zip(cases, model.extract_many(c.text for c in cases), strict=True):
        for kind in ("all", case.kind):
            passed[kind].append(case.passed(document))
        if show and not case.passed(document):
            links = [f"{ln.cause.text} > {ln.effect.text} {ln.score:.2f}" for ln in document.links]
            print(case.kind, case.text, [event.text for event in document.events], links, sep=" | ")
    return {kind: round(100 * sum(right) / len(right), 1) for kind, right in passed.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    print(percent_right(propter.load(arguments.model), arguments.cases, show=True))
