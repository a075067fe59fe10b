"""One fold's scores against its labels, and CF-ECI's analyses of them."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import entr

from propter.benchmark.candidates import Candidate, candidates_of
from propter.benchmark.splits import Fold
from propter.knowledge.facts import term_key
from propter.scoring import Counts
from propter.training.tuning import Outcomes, best_threshold

NOVELTY = ("both unseen", "one unseen", "both seen")


class Judged:
    """A fold's test pairs, cut at the thresholds that its development pairs chose."""

    def __init__(self, fold: Fold, dev_scores: list[float], test_scores: list[float]) -> None:
        self.fold, self.dev_scores, self.test_scores = fold, dev_scores, test_scores
        self.candidates = list(candidates_of(fold.test))
        dev = list(zip(candidates_of(fold.dev), dev_scores, strict=True))
        scopes = sorted({candidate.scope for candidate in self.candidates}, reverse=True)
        self.thresholds = {s: _threshold([(c, p) for c, p in dev if c.scope == s]) for s in scopes}

    def counts(
        self, name_of: Callable[[Candidate], str], threshold: float | None = None
    ) -> dict[str, Counts]:
        """Counts for each name that `name_of` gives."""
        counts: dict[str, Counts] = defaultdict(Counts)
        for candidate, score in zip(self.candidates, self.test_scores, strict=True):
            found, causal = (
                score >= (threshold or self.thresholds[candidate.scope]),
                candidate.causal,
            )
            own = counts[name_of(candidate)]
            own.tp += found and causal
            own.fp += found and not causal
            own.fn += causal and not found
            own.pairs += 1
        return dict(counts)

    def by_scope(self, scope: str, threshold: float | None = None) -> dict[str, Counts]:
        counts = self.counts(lambda candidate: candidate.scope, threshold)
        intra, inter = (counts.get(name, Counts()) for name in ("intra", "inter"))
        if scope == "intra":
            return {"intra": intra}
        return {"intra": intra, "inter": inter, "all": intra + inter}

    def by_novelty(self) -> dict[str, Counts]:
        """An event is seen if a training document has an event with the same lemmas."""
        seen = {term_key(event.text) for document in self.fold.train for event in document.events}
        return self.counts(
            lambda c: NOVELTY[sum(term_key(event.text) in seen for event in (c.first, c.second))]
        )

    def by_listing(self) -> dict[str, Counts]:
        return self.counts(lambda c: "listed" if c.causal or c.key in c.gold.negatives else "other")

    def by_group(self) -> dict[str, Counts]:
        """Named "SCOPE GROUP". The documents of one topic tell one story, so they are one group."""
        return self.counts(
            lambda c: f"{c.scope} {c.gold.document.meta.get('topic', c.gold.document.id)}"
        )


def imbalance_divergence(probabilities: Sequence[float]) -> float:
    """The mean Jensen-Shannon divergence from the uniform distribution, in hundredths of a nat."""
    causal = np.array(probabilities)
    middle = (causal + 0.5) / 2
    entropy, middle_entropy = (entr(p) + entr(1 - p) for p in (causal, middle))
    return round(float(100 * np.mean(middle_entropy - (entropy + np.log(2)) / 2)), 2)


def _threshold(scored: list[tuple[Candidate, float]]) -> float:
    causal = np.array([candidate.causal for candidate, _ in scored], dtype=bool)
    scores = np.array([score for _, score in scored])
    return best_threshold([Outcomes(scores, causal, int(causal.sum()))])[0]
