"""Choosing the threshold and the calibration on development data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from propter.document import Document
from propter.extraction.decoding import calibrated, log_odds
from propter.extraction.extractor import Extractor
from propter.gold import Gold

_LOWEST_SCORE = 0.002
_HIGHEST_SCORE = 0.99995  # what a score that was rounded up to 1 stands for
_FEWEST_TO_CALIBRATE = 30
_THRESHOLDS = np.arange(2, 99) / 100


@dataclass(frozen=True)
class Outcomes:
    """A model's links on one development set with its events given: scores, and which are right."""

    scores: NDArray[np.float64]
    right: NDArray[np.bool_]
    wanted: int
    """The number of gold links."""

    @classmethod
    def of(
        cls, extractor: Extractor, documents: Sequence[Document], workers: int | None = None
    ) -> "Outcomes":
        golds = list(map(Gold, documents))
        predictions = extractor.extract_many(documents, threshold=_LOWEST_SCORE, workers=workers)
        verdicts = [v for gold, p in zip(golds, predictions, strict=True) for v in gold.judge(p)]
        return cls(
            np.array([verdict.link.score for verdict in verdicts], dtype=float),
            np.array([v.right if v.link.directed else v.linked for v in verdicts], dtype=bool),
            sum(len(gold.links) for gold in golds),
        )

    def recalibrated(self, calibration: tuple[float, float]) -> "Outcomes":
        return replace(self, scores=calibrated(self.scores, calibration))

    def f1(self, threshold: float) -> float:
        kept = self.scores >= threshold
        return float(200 * (self.right & kept).sum() / max(kept.sum() + self.wanted, 1))


def best_threshold(sets: Sequence[Outcomes]) -> tuple[float, float]:
    """The threshold with the highest mean F1 over the sets, and that F1. Ties go toward 0.5."""
    f1 = {float(t): float(np.mean([outcomes.f1(t) for outcomes in sets])) for t in _THRESHOLDS}
    best = max(f1, key=lambda threshold: (f1[threshold], -abs(threshold - 0.5)))
    return best, f1[best]


def fit_calibration(sets: Sequence[Outcomes]) -> tuple[float, float]:
    """Platt's slope and intercept for uncalibrated scores. With little data, no change."""
    scores = np.concatenate([outcomes.scores for outcomes in sets])
    right = np.concatenate([outcomes.right for outcomes in sets])
    if min(right.sum(), (~right).sum()) < _FEWEST_TO_CALIBRATE:
        return 1.0, 0.0
    fitted = LogisticRegression().fit(log_odds(scores.clip(max=_HIGHEST_SCORE))[:, None], right)
    slope, intercept = float(fitted.coef_[0, 0]), float(fitted.intercept_[0])
    return (round(slope, 4), round(intercept, 4)) if slope > 0 else (1.0, 0.0)
