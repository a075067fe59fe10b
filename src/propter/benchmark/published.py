"""Published F1, to set beside a run."""

from typing import NamedTuple


class Published(NamedTuple):
    system: str
    split: str
    intra: float | None
    inter: float | None = None
    all: float | None = None
    method: str | None = None
    """Its counterpart here."""


_UNSTATED = "not stated"
_KADE = "topics; pairs in its code"

PUBLISHED = {
    "esl": [
        Published("every pair causal", "any", 36.6, 15.6, 19.0, "every-pair"),
        Published("GPT-4, zero-shot", "none", 42.2),
        Published("CF-ECI's BERT", _UNSTATED, 50.9, method="pair"),
        Published("CF-ECI's BERT with knowledge", _UNSTATED, 52.2, method="pair-k"),
        Published("CF-ECI", _UNSTATED, 53.4, method="cf-eci"),
        Published("CF-ECI with knowledge", _UNSTATED, 55.1, method="cf-eci-k"),
        Published("KADE's BERT with knowledge", _KADE, 50.3, 40.8, 43.8, "pair-kg"),
        Published("KADE, mean fusion, no knowledge", _KADE, 65.6, method="pair-mean"),
        Published("KADE, graph fusion, no knowledge", _KADE, 64.8, method="pair-graph"),
        Published("KADE, mean fusion", _KADE, 67.1, 47.9, 53.5, "kade-mean"),
        Published("KADE", _KADE, 66.8, 60.5, 59.8, "kade"),
        Published("KEPT", "topics", 57.9),
        Published("SemDI (epoch chosen on test)", "roughly topics", 62.0),
        Published("ERGO", "documents", 63.9, 47.1),
        Published("ICCL", "documents", 70.4, 61.3),
    ],
    "ctb": [
        Published("GPT-4, zero-shot", "none", 11.5),
        Published("CF-ECI's BERT", "ten folds", 50.1, method="pair"),
        Published("CF-ECI's BERT with knowledge", "ten folds", 51.2, method="pair-k"),
        Published("CF-ECI", "ten folds", 53.5, method="cf-eci"),
        Published("CF-ECI with knowledge", "ten folds", 54.8, method="cf-eci-k"),
        Published("KADE's BERT with knowledge", "ten folds", 27.4, method="pair-kg"),
        Published("KADE, mean fusion, no knowledge", "ten folds", 57.8, method="pair-mean"),
        Published("KADE, graph fusion, no knowledge", "ten folds", 56.5, method="pair-graph"),
        Published("KADE, mean fusion", "ten folds", 64.8, method="kade-mean"),
        Published("KADE", "ten folds", 66.7, method="kade"),
        Published("KEPT", _UNSTATED, 53.5),
        Published("ERGO", _UNSTATED, 61.7),
        Published("ICCL", _UNSTATED, 65.4),
        Published("SemDI (epoch chosen on test)", _UNSTATED, 67.0),
    ],
    "meci": [
        Published("MECI's baseline", "official", None, all=53.7),
        Published("ERGO", "official", None, all=56.8),
        Published("EHNEM", "official", None, all=68.7),
    ],
}

CAVEATS = {
    "esl": "Figures from different splits are not comparable: a shuffled split is much easier.",
    "ctb": (
        "The papers count 184 documents and 7,608 pairs, which cannot be derived from the release "
        "(183 and 9,721). CF-ECI tunes on EventStoryLine's development topics; propter holds "
        "development documents out of each training fold."
    ),
    "meci": "The published figures are probably over the listed pairs, not over every pair.",
}
