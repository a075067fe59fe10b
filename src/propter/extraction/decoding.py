"""From the network's logits to triggers, phrases and link scores."""

import numpy as np
from numpy.typing import NDArray

from propter.extraction.runtime import Floats
from propter.extraction.windows import Indices

Scores = NDArray[np.float64]

OUTSIDE, BEGINS, CONTINUES = range(3)


def tag_probabilities(tags: Floats) -> Floats:
    weights = np.exp(tags - tags.max(axis=1, keepdims=True))
    probabilities: Floats = weights / weights.sum(axis=1, keepdims=True)
    return probabilities


def decode_triggers(tags: Floats, sentences: Indices, threshold: float) -> tuple[Indices, Floats]:
    """Each trigger's first and last word, and its probability."""
    inside = 1 - tag_probabilities(tags)[:, OUTSIDE]
    triggers: list[list[int]] = []
    for word in np.flatnonzero(inside >= threshold).tolist():
        follows = (
            triggers and triggers[-1][1] == word - 1 and sentences[word] == sentences[word - 1]
        )
        if follows and tags[word, CONTINUES] > tags[word, BEGINS]:
            triggers[-1][1] = word
        else:
            triggers.append([word, word])
    ranges = np.array(triggers, dtype=np.int64).reshape(-1, 2)
    return ranges, inside[ranges[:, 0]]


def decode_phrases(phrases: Floats, triggers: Indices) -> Indices:
    """Each phrase's first and last word."""
    ranges: Indices = triggers + phrases.argmax(axis=2) * np.array([-1, 1])
    return ranges


def link_scores(links: Floats) -> Scores:
    """The probability that a pair is linked, and in its likelier direction."""
    logits = links.astype(np.float64)
    return _sigmoid(logits[:, 0]) * _sigmoid(np.abs(logits[:, 1]))


def log_odds(scores: Scores) -> Scores:
    inside = scores.clip(1e-9, 1 - 1e-9)
    odds: Scores = np.log(inside / (1 - inside))
    return odds


def calibrated(scores: Scores, calibration: tuple[float, float]) -> Scores:
    slope, intercept = calibration
    return _sigmoid(slope * log_odds(scores) + intercept).round(4)


def _sigmoid(logits: Scores) -> Scores:
    probabilities: Scores = np.exp(-np.logaddexp(0, -logits))
    return probabilities
