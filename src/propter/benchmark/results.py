"""The result file of a benchmark run."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from propter.errors import InputError
from propter.formats.output import replacing
from propter.scoring import Counts

FORMAT_VERSION = 1

Figures = dict[str, int | float]
"""Precision, recall and F1 in percent, with tp, fp, fn and pairs."""


class FoldResult(msgspec.Struct):
    scores: dict[str, Figures]
    thresholds: dict[str, float]
    chosen: dict[str, float]
    """CF-ECI's de-biasing weights."""


class Result(msgspec.Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    propter_version: str
    command: str
    corpus: str
    method: str
    encoder: str | None
    split: str
    all_events: bool
    settings: dict[str, Any]
    knowledge: dict[str, Any] | None
    scores: dict[str, Figures]
    """By scope, pooled over the folds."""
    mean_f1: dict[str, float]
    untuned: dict[str, Figures]
    """The same at the threshold 0.5."""
    listed: Figures | None
    """Over only the pairs that MECI lists."""
    novelty: dict[str, Figures]
    """By how many of a pair's events occur in the training data."""
    imbalance: dict[str, float]
    """Imbalance divergence on the development and test pairs."""
    folds: list[FoldResult]
    groups: dict[str, dict[str, str]]
    """By scope, "tp fp fn" for each topic or document: what confidence intervals resample."""

    def save(self, file: Path) -> None:
        with replacing(file) as draft:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n")


def read_result(file: Path) -> Result:
    try:
        result = msgspec.json.decode(file.read_bytes(), type=Result)
    except msgspec.DecodeError as error:
        raise InputError(f"{file} is not a benchmark result: {error}") from error
    if result.format_version > FORMAT_VERSION:
        raise InputError(f"{file} has result format {result.format_version}. Upgrade propter.")
    return result


def pooled(parts: Iterable[Mapping[str, Counts]]) -> dict[str, Figures]:
    totals: dict[str, Counts] = {}
    for part in parts:
        for name, counts in part.items():
            totals[name] = totals.get(name, Counts()) + counts
    return {name: counts.as_dict() for name, counts in totals.items()}
