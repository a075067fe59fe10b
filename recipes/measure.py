"""Measure a model on development data, and draw its reliability and precision-recall curves."""

import argparse
import json
from pathlib import Path

import numpy as np
from behaviour import percent_right
from matplotlib.figure import Figure
from sources import development_sources, held_out_news, other_languages

import propter
from propter.benchmark.splits import DEVELOPMENT_TOPICS
from propter.corpora import read_corpus
from propter.evaluation import evaluate_model
from propter.scoring import Counts, Scores
from propter.training.settings import Source
from propter.training.tuning import Outcomes

BINS = np.array([0.05, 0.2, 0.4, 0.6, 0.8, 0.9, 1.0001])


def rates(counts: Counts) -> str:
    return f"{counts.precision:.1f} / {counts.recall:.1f} / {counts.f1:.1f}"


def summary(scores: Scores) -> dict[str, object]:
    found = scores.undirected.all.tp
    rows = {
        "events": scores.events,
        "undirected": scores.undirected.all,
        "undirected within sentences": scores.undirected.intra,
        "undirected across sentences": scores.undirected.inter,
        "directed": scores.directed.all,
        "listed pairs": scores.listed,
    }
    figures: dict[str, object] = {name: rates(c) for name, c in rows.items() if c.tp + c.fn}
    if found:
        figures["direction right"] = round(100 * scores.directed.all.tp / found, 1)
    return figures


def unseen_sources(data: Path) -> list[Source]:
    """Data that neither trained the model nor chose anything about it."""
    stories = read_corpus(data / "EventStoryLine", "esl")
    storyline = [d for d in stories if d.meta["topic"] in DEVELOPMENT_TOPICS]
    return [
        Source("AQUAINT, every fifth document", held_out_news(data)),
        Source("EventStoryLine topics 37 and 41", storyline),
        Source("MAVEN-ERE sample", read_corpus(data / "MAVEN-ERE-sample", "maven-ere")),
    ]


def draw(outcomes: dict[str, Outcomes], file: Path) -> None:
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    reliability, curve = figure.subplots(1, 2)
    reliability.plot([0, 1], [0, 1], color="0.8")
    for name, one in outcomes.items():
        bins = np.digitize(one.scores, BINS)
        filled = [bins == n for n in range(1, len(BINS)) if (bins == n).sum() >= 8]
        means = [(one.scores[inside].mean(), one.right[inside].mean()) for inside in filled]
        reliability.plot(*zip(*means, strict=True), marker="o", label=name)
        hits = one.right[np.argsort(-one.scores)].cumsum()
        curve.plot(hits / one.wanted, hits / np.arange(1, len(hits) + 1))
    reliability.set(title="Reliability", xlabel="score", ylabel="share of links that are right")
    curve.set(title="Precision and recall", xlabel="recall", ylabel="precision")
    curve.set(xlim=(0, 1.01), ylim=(0, 1.02))
    reliability.legend(frameon=False, fontsize="small")
    figure.savefig(file, dpi=100)


def measure(model: propter.Extractor, data: Path, plot: Path) -> dict[str, object]:
    dev = development_sources(data)
    figures: dict[str, object] = {"behaviour cases right": percent_right(model)}
    for source in [*dev, *unseen_sources(data)]:
        figures[source.name] = summary(evaluate_model(model, source.documents))
    figures["passages from raw text"] = summary(
        evaluate_model(model, dev[0].documents, end_to_end=True)
    )
    outcomes = {source.name: Outcomes.of(model, source.documents) for source in dev}
    sure = {name: one.right[one.scores >= 0.9] for name, one in outcomes.items()}
    figures["right at 0.9 and above"] = {name: f"{r.sum()} of {len(r)}" for name, r in sure.items()}
    foreign = [document.text for document in other_languages(data, "dev").documents[::5]]
    linked = sum(bool(document.links) for document in model.extract_many(foreign))
    figures["passages in other languages with a link"] = f"{linked} of {len(foreign)}"
    draw(outcomes, plot)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--model")
    parser.add_argument("--plot", type=Path, default=Path("docs/images/calibration.png"))
    arguments = parser.parse_args()
    print(
        json.dumps(measure(propter.load(arguments.model), arguments.data, arguments.plot), indent=2)
    )
