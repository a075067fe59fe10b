"""The runs behind docs/benchmarks.md, and which of them test each claim of the two papers."""

from dataclasses import dataclass
from pathlib import Path

RESULTS = Path("benchmarks/results")
STATE = Path("runs/papers")

BASELINES = ("every-pair", "lexical")
# Each family shares one encoder run for each fold.
PLAIN = ("pair", "cf-eci", "pair-mean", "pair-graph")
WITH_TUPLES = ("pair-k", "cf-eci-k")
WITH_SENTENCES = ("pair-kg", "kade-mean", "kade")
CF_ECI = ("pair", "cf-eci", "pair-k", "cf-eci-k")

VARIANTS = {
    "": {},
    "sampled": {},  # `pair` on the schedule of `pair-kg`
    "no-context": {"context_weight": 0},
    "no-events": {"events_weight": 0},
    "no-debiasing": {"context_weight": 0, "events_weight": 0},
    "paper-weights": {"search": "false"},
    "no-analogy": {"own_share": 1},
    **{f"k{k}": {"neighbours": k} for k in (1, 2, 4, 5)},
}
ABLATIONS = ("no-debiasing", "no-context", "no-events", "paper-weights")


@dataclass(frozen=True)
class Run:
    corpus: str
    method: str
    split: str
    scope: str = "intra"
    variant: str = ""

    @property
    def changes(self) -> dict[str, object]:
        return VARIANTS[self.variant]

    @property
    def file(self) -> Path:
        across = "across" if self.scope == "all" and self.method not in BASELINES else ""
        parts = self.corpus, self.method, self.split, across, self.variant
        return RESULTS / f"{'-'.join(filter(None, parts))}.json"


def esl(method: str, variant: str = "", split: str = "topics") -> Run:
    return Run("esl", method, split, "all" if method in BASELINES else "intra", variant)


def ctb(method: str, variant: str = "") -> Run:
    return Run("ctb", method, "documents", variant=variant)


def sweep(method: str) -> list[Run]:
    return [esl(method, variant) for variant in ("k1", "k2", "", "k4", "k5")]


RUNS = list(
    dict.fromkeys(
        [
            *map(esl, BASELINES),
            *map(ctb, BASELINES),
            *(esl("lexical", split=split) for split in ("documents", "pairs")),
            *map(esl, PLAIN),
            *(esl("cf-eci", variant) for variant in ABLATIONS),
            esl("pair-mean", "no-analogy"),
            *map(esl, WITH_TUPLES + WITH_SENTENCES),
            esl("pair", "sampled"),
            *(esl("cf-eci-k", variant) for variant in ABLATIONS),
            esl("kade-mean", "no-analogy"),
            *sweep("kade"),
            *(esl(method, split="third") for method in CF_ECI),
            *map(ctb, PLAIN + WITH_TUPLES),
            *(esl(method, split="pairs") for method in ("pair", "pair-graph", "pair-kg", "kade")),
            *map(ctb, WITH_SENTENCES),
            ctb("pair", "sampled"),
            Run("esl", "kade", "topics", "all"),
        ]
    )
)

# Each claim says that the first run of a pair beats the second.
CLAIMS = {
    "De-biasing helps beyond a tuned threshold": [
        (esl("cf-eci"), esl("pair")),
        (esl("cf-eci"), esl("cf-eci", "no-debiasing")),
        (esl("cf-eci-k"), esl("pair-k")),
        (esl("cf-eci-k"), esl("cf-eci-k", "no-debiasing")),
        (ctb("cf-eci"), ctb("pair")),
        (ctb("cf-eci-k"), ctb("pair-k")),
    ],
    "The context bias outweighs the event-pair bias": [
        (esl(method, "no-events"), esl(method, "no-context")) for method in ("cf-eci", "cf-eci-k")
    ],
    "Knowledge helps": [
        (corpus(method), corpus("pair", variant))
        for corpus in (esl, ctb)
        for method, variant in (("pair-k", ""), ("pair-kg", "sampled"))
    ],
    "Analogy helps": [
        (corpus(method), corpus(backbone))
        for corpus in (esl, ctb)
        for backbone, methods in (("pair", PLAIN[2:]), ("pair-kg", WITH_SENTENCES[1:]))
        for method in methods
    ]
    + [(esl(method), esl(method, "no-analogy")) for method in ("pair-mean", "kade-mean")]
    + [
        (esl(method, split="pairs"), esl(backbone, split="pairs"))
        for method, backbone in (("pair-graph", "pair"), ("kade", "pair-kg"))
    ],
    "Graph fusion beats mean fusion": [
        (corpus(graph), corpus(mean))
        for corpus in (esl, ctb)
        for graph, mean in (("pair-graph", "pair-mean"), ("kade", "kade-mean"))
    ],
}
