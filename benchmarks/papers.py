"""Make every run of docs/benchmarks.md, most informative first, and rewrite that page's tables.

Run it from the repository root. It skips finished runs, and resumes a killed one.
"""

import argparse
import shlex
import sys
from pathlib import Path

import msgspec
from papers_plan import RESULTS, RUNS, STATE, WITH_SENTENCES, Run

from propter.benchmark.results import read_result
from propter.cli import app
from propter.knowledge.building import build_index
from propter.knowledge.conceptnet import OFFICIAL_DUMP
from propter.methods.presets import METHODS, TwoStageSettings

INDEX = STATE / "conceptnet.sqlite"
FOLDERS = {"esl": "EventStoryLine", "ctb": "Causal-TimeBank"}

# The same for all nine methods, so that they are comparable and can share encoders.
SMALL_SCHEDULE = {
    "encoder": "sentence-transformers/all-MiniLM-L6-v2",
    "patience": 0,
    "learning_rate": 2e-4,
    "head_learning_rate": 3e-4,
    "warmup": 0.06,
    "weight_decay": 0.01,
    "dropout": 0.1,
    "batch_size": 32,
    "facts": 2,
    "frozen_embeddings": "true",
    "sorted_batches": "true",
    "seed": 0,
}
FULL = {
    "esl": {"epochs": 3, "negatives": 1, "positive_copies": 1},
    "ctb": {"epochs": 3, "negatives": 0.3, "positive_copies": 3},
}
# With facts written out, the pairs of a sentence cannot share a pass, and cost ten times as much.
SAMPLED = {
    "esl": {"epochs": 2, "negatives": 0.3, "positive_copies": 1},
    "ctb": {"epochs": 2, "negatives": 0.1, "positive_copies": 2},
}
ACROSS = {"epochs": 2, "negatives": 0.05, "positive_copies": 0.5}


def settings_of(run: Run, paper_settings: bool) -> dict[str, object]:
    if run.method not in METHODS:
        return {}
    settings: dict[str, object] = {"knowledge": INDEX.as_posix()}
    if paper_settings and run.variant == "sampled":
        settings = msgspec.structs.asdict(METHODS["pair-kg"].settings) | settings | {"reach": 0}
    elif not paper_settings:
        sampled = run.method in WITH_SENTENCES or run.variant == "sampled"
        within = (SAMPLED if sampled else FULL)[run.corpus]
        settings |= SMALL_SCHEDULE | (ACROSS if run.scope == "all" else within)
        if isinstance(METHODS[run.method].settings, TwoStageSettings):
            settings |= {"second_epochs": 2, "second_negatives": settings["negatives"]}
        if run.method.startswith("cf-eci"):
            settings["joint"] = "false"
    return settings | run.changes


def command_of(run: Run, data: Path | None, paper_settings: bool) -> list[str]:
    words = ["propter", "benchmark", run.corpus, "--method", run.method]
    words += ["--split", run.split, "--scope", run.scope]
    words += ["--data", (data / FOLDERS[run.corpus]).as_posix()] if data else []
    for name, value in settings_of(run, paper_settings).items():
        words += ["--set", f"{name}={value}"]
    return [*words, "--state", (STATE / "stages").as_posix(), "-o", run.file.as_posix()]


def make_runs(options: argparse.Namespace) -> None:
    if not INDEX.exists():
        build_index(options.conceptnet, INDEX)
    for run in RUNS:
        command = command_of(run, options.data, options.paper_settings)
        if not run.file.match(f"{options.only}.json"):
            continue
        if not (run.file.exists() and _made_by(run.file, command)):
            print(f"\n== {run.file.stem}", flush=True)
            # In this process, so that PyTorch is imported once.
            sys.argv = command
            app(standalone_mode=False)


def _made_by(file: Path, command: list[str]) -> bool:
    """Whether the result is this command's, wherever it read the corpus from."""

    def without_data(words: list[str]) -> list[str]:
        at = words.index("--data") if "--data" in words else len(words)
        return words[:at] + words[at + 2 :]

    return without_data(shlex.split(read_result(file).command)) == without_data(command)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help=f"holds {' and '.join(FOLDERS.values())}")
    parser.add_argument("--conceptnet", default=OFFICIAL_DUMP, help="the dump's path or URL")
    parser.add_argument("--only", default="*", help=f"a pattern for the names in {RESULTS}")
    parser.add_argument("--paper-settings", action="store_true", help="bert-base, for a GPU")
    parser.add_argument("--tables", action="store_true", help="only rewrite the tables")
    options = parser.parse_args()
    if not options.tables:
        make_runs(options)
    from papers_tables import rewrite_page

    rewrite_page()


if __name__ == "__main__":
    main()
