"""A benchmark run, from the corpus to its result."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec

from propter import __version__
from propter.benchmark.candidates import blinded
from propter.benchmark.corpora import corpus_named, within_sentences
from propter.benchmark.judging import Judged, imbalance_divergence
from propter.benchmark.results import FoldResult, Result, pooled
from propter.benchmark.splits import Fold, folds_of
from propter.benchmark.systems import System, default_scope, system_for
from propter.errors import InputError
from propter.formats.output import replacing
from propter.progress import say
from propter.training.checkpoint import Checkpoint


@dataclass
class Benchmark:
    """What to run. An empty split or scope becomes the usual one for the corpus and method."""

    corpus: str
    method: str
    split: str = ""
    scope: str = ""
    all_events: bool = False
    changes: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        corpus = corpus_named(self.corpus)
        self.corpus, self.split = corpus.name, self.split or corpus.splits[0]
        if self.split not in corpus.splits:
            splits = ", ".join(corpus.splits)
            raise InputError(f"{corpus.title} has no split {self.split!r}; choose from {splits}")
        self.scope = self.scope or default_scope(self.corpus, self.method)
        if self.scope not in ("intra", "all"):
            raise InputError(f"unknown scope {self.scope!r}; choose from intra, all")
        self.system = system_for(self.corpus, self.method, self.scope, self.changes)

    def folds(self, data: Path | None) -> list[Fold]:
        documents = corpus_named(self.corpus).read(data, all_events=self.all_events)
        if self.scope == "intra":
            documents = list(map(within_sentences, documents))
        return folds_of(self.corpus, self.split, documents)

    def run(self, data: Path | None, state: Path, command: str = "") -> Result:
        """Run the folds that `state` does not have yet."""
        folds = self.folds(data)
        judged, chosen = [], []
        for number, fold in enumerate(folds, 1):
            say(f"Fold {number} of {len(folds)}")
            scores = _fold_scores(self.method, self.system, fold, state)
            judged.append(Judged(fold, scores["dev"], scores["test"]))
            chosen.append(scores["chosen"])
        return self._result(judged, chosen, command)

    def _result(self, judged: list[Judged], chosen: list[dict[str, float]], command: str) -> Result:
        settings = msgspec.to_builtins(self.system.settings) or {}
        counts = [fold.by_scope(self.scope) for fold in judged]
        groups: dict[str, dict[str, str]] = {}
        for name, figures in sorted(pooled(fold.by_group() for fold in judged).items()):
            scope, group = name.split(" ", 1)
            groups.setdefault(scope, {})[group] = "{tp} {fp} {fn}".format_map(figures)
        listed = pooled(f.by_listing() for f in judged)["listed"] if self.corpus == "meci" else None
        return Result(
            propter_version=__version__,
            command=command,
            corpus=self.corpus,
            method=self.method,
            encoder=settings.get("encoder"),
            split=self.split,
            all_events=self.all_events,
            settings=settings,
            knowledge=self.system.knowledge,
            scores=pooled(counts),
            mean_f1={s: round(fmean(fold[s].f1 for fold in counts), 2) for s in counts[0]},
            untuned=pooled(fold.by_scope(self.scope, 0.5) for fold in judged),
            listed=listed,
            novelty=pooled(fold.by_novelty() for fold in judged),
            imbalance={
                "dev": imbalance_divergence([p for fold in judged for p in fold.dev_scores]),
                "test": imbalance_divergence([p for fold in judged for p in fold.test_scores]),
            },
            folds=[
                FoldResult(pooled([own]), fold.thresholds, weights)
                for own, fold, weights in zip(counts, judged, chosen, strict=True)
            ],
            groups=groups,
        )


def _fold_scores(method: str, system: System, fold: Fold, state: Path) -> dict[str, Any]:
    """The system never gets the fold: it trains first, and then sees test pairs without labels."""
    key = __version__, method, system.settings, system.knowledge, len(fold.train), len(fold.dev)
    documents = [*fold.train, *fold.dev, *fold.test]
    file = Checkpoint.of_run(state, key, documents).file.with_suffix(".scores.json")
    if not file.exists():
        fitted = system.fit(fold.train, fold.dev, state)
        dev, test = (fitted.score(list(map(blinded, part))) for part in (fold.dev, fold.test))
        with replacing(file) as draft:
            draft.write_text(json.dumps({"dev": dev, "test": test, "chosen": fitted.chosen}))
    scores: dict[str, Any] = json.loads(file.read_bytes())
    return scores
