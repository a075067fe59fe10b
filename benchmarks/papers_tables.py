"""The generated part of docs/benchmarks.md, from the files in benchmarks/results."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from papers_plan import ABLATIONS, BASELINES, CF_ECI, CLAIMS, RESULTS, RUNS, Run, ctb, esl, sweep

from propter.benchmark.comparison import Comparison, compare
from propter.benchmark.judging import NOVELTY
from propter.benchmark.published import CAVEATS, PUBLISHED
from propter.benchmark.results import Result, read_result
from propter.formats.output import replacing
from propter.knowledge.conceptnet import OFFICIAL_DUMP
from propter.methods.presets import METHODS

PAGE = Path("docs/benchmarks.md")
MARKER = "<!-- The rest of this page is written by benchmarks/papers.py -->"
NOT_RUN = "not run"


@cache
def result_of(run: Run) -> Result | None:
    return read_result(run.file) if run.file.exists() else None


def label(run: Run) -> str:
    result = result_of(run)
    stand_in = (
        result and result.knowledge and result.knowledge["source"] != Path(OFFICIAL_DUMP).name
    )
    return f"`{run.method}`{f' {run.variant}' if run.variant else ''}{' †' if stand_in else ''}"


def table(header: str, rows: Iterable[Sequence[object]]) -> str:
    names = header.split(" | ")
    lines = [
        names,
        ["---"] * len(names),
        *([*row, *[""] * (len(names) - len(row))] for row in rows),
    ]
    cells = ([f"{c:.1f}" if isinstance(c, float) else str(c) for c in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def setup(result: Result) -> list[str]:
    """The encoder, the schedule and the sampling."""
    settings = result.settings
    if not settings:
        return ["none", "", "none"]
    second = settings.get("second_epochs") and not settings.get("joint")
    epochs = f"{settings['epochs']}" + (f" + {settings['second_epochs']}" if second else "")
    sampling = "none"
    if "negatives" in settings:
        sampling = f"{settings['negatives']:.0%}, {settings['positive_copies']:.0%}"
    return [settings["encoder"].split("/")[-1], epochs, sampling]


def main_table(runs: list[Run]) -> str:
    def row(run: Run) -> list[object]:
        published = next((p.intra for p in PUBLISHED[run.corpus] if p.method == run.method), "")
        if not (result := result_of(run)):
            return [label(run), "", "", NOT_RUN, "", "", published]
        rates = [float(result.scores["intra"][name]) for name in ("precision", "recall", "f1")]
        others = result.mean_f1["intra"], f1_of(run, field="untuned"), published
        return [label(run), *rates, *others, *setup(result)]

    header = "method | P | R | F1 | mean of folds | F1 at 0.5 | published"
    return table(f"{header} | encoder | epochs | sampling", map(row, runs))


def f1_of(run: Run, scope: str = "intra", field: str = "scores") -> float | str:
    result = result_of(run)
    return float(getattr(result, field).get(scope, {}).get("f1", 0)) if result else NOT_RUN


def verdict(comparison: Comparison) -> str:
    if comparison.low > 0:
        return "held"
    return "reversed" if comparison.high < 0 else "not shown"


def claim_row(first: Run, second: Run) -> list[object]:
    row: list[object] = [f"{first.corpus}, {first.split}", f"{label(first)} over {label(second)}"]
    if not all(results := (result_of(first), result_of(second))):
        return [*row, "", "", "", "", NOT_RUN]
    found = compare(*results)
    p_value = "" if found.p_value is None else f"{found.p_value:.3f}"
    interval = f"{found.low:+.1f} to {found.high:+.1f}"
    untuned = f1_of(first, field="untuned") - f1_of(second, field="untuned")
    return [*row, f"{found.difference:+.1f}", interval, p_value, f"{untuned:+.1f}", verdict(found)]


def claims() -> Iterator[str]:
    rows = {claim: [claim_row(*pair) for pair in pairs] for claim, pairs in CLAIMS.items()}
    verdicts = "held", "not shown", "reversed", NOT_RUN
    yield "## The papers' claims"
    yield (
        "Each comparison is of F1 within sentences. A claim **held** if the 95% interval is above "
        "zero, is **reversed** if it is below, and is otherwise **not shown**. The first table "
        "counts the comparisons."
    )
    counts = [[c, *(sum(r[-1] == v for r in own) for v in verdicts)] for c, own in rows.items()]
    yield table(f"claim | {' | '.join(verdicts)}", counts)
    for claim, own in rows.items():
        yield f"### {claim}"
        header = "data | comparison | difference | 95% interval | t-test p | difference at 0.5"
        yield table(f"{header} | verdict", own)


def results() -> Iterator[str]:
    yield "## EventStoryLine by topic, within sentences"
    yield main_table([*map(esl, (*BASELINES, *METHODS)), esl("pair", "sampled")])
    yield "## Causal-TimeBank, within sentences"
    yield main_table([*map(ctb, (*BASELINES, *METHODS)), ctb("pair", "sampled")])
    yield CAVEATS["ctb"]
    yield "## EventStoryLine across sentences, by topic"
    across = [run for run in RUNS if (run.split, run.scope) == ("topics", "all")]
    rows = []
    for run in across:
        published = next((p.inter for p in PUBLISHED["esl"] if p.method == run.method), "")
        scores = [f1_of(run, scope) for scope in ("intra", "inter", "all")]
        rows.append([label(run), *scores, published, *(setup(r) if (r := result_of(run)) else ())])
    header = "method | within | across | all | published, across | encoder | epochs | sampling"
    yield table(header, rows)
    yield "## The split"
    yield "F1 within sentences on EventStoryLine, with the settings of the first table."
    splits = "topics", "documents", "pairs"
    rows = [
        [label(esl(m)), *(f1_of(r) if (r := esl(m, split=s)) in RUNS else "" for s in splits)]
        for m in (run.method for run in RUNS if run.split == "pairs")
    ]
    yield table("method | by topic | shuffled documents | shuffled pairs", rows)


def analyses() -> Iterator[str]:
    yield "## Ablations and imbalance divergence"
    yield "EventStoryLine by topic. Imbalance divergence (ID) is at most 21.6."
    runs = [
        esl(method, variant)
        for method in CF_ECI
        for variant in ("", *(ABLATIONS if method.startswith("cf") else ()))
    ]
    rows = [
        [label(run), f1_of(run), f1_of(run, field="untuned"), *(r.imbalance.values() if r else ())]
        for run, r in zip(runs, map(result_of, runs), strict=True)
    ]
    yield table("method | F1 | F1 at 0.5 | ID, development | ID, test", rows)
    yield "## Unseen events"
    yield "F1 after training on a third of EventStoryLine's documents (`--split third`)."
    runs = [esl(method, split="third") for method in CF_ECI]
    rows = [[label(run), *(f1_of(run, kind, "novelty") for kind in NOVELTY)] for run in runs]
    yield table(f"method | {' | '.join(NOVELTY)}", rows)
    yield "## The number of neighbours"
    yield "F1 on EventStoryLine by topic."
    yield table("k | 1 | 2 | 3 | 4 | 5", [[label(esl("kade")), *map(f1_of, sweep("kade"))]])


def status() -> Iterator[str]:
    yield "## What has been run"
    missing = [f"`{run.file.stem}`" for run in RUNS if not result_of(run)]
    done = (
        f"{len(RUNS) - len(missing)} of the {len(RUNS)} planned runs are in {RESULTS.as_posix()}."
    )
    yield done + (f" These have **not been run**: {', '.join(missing)}." if missing else "")


def generated() -> str:
    result_of.cache_clear()
    return "\n\n".join([MARKER, *results(), *claims(), *analyses(), *status()]) + "\n"


def rewrite_page() -> None:
    opening = PAGE.read_text("utf-8").partition(MARKER)[0]
    with replacing(PAGE) as draft:
        draft.write_text(opening + generated(), "utf-8")
