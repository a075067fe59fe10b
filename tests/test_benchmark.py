import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from toy_corpus import QUICK, serving, toy_document, toy_storyline
from typer.testing import CliRunner

from propter.benchmark import baselines
from propter.benchmark.candidates import candidates_of
from propter.benchmark.comparison import compare
from propter.benchmark.corpora import CORPORA, Corpus
from propter.benchmark.judging import Judged
from propter.benchmark.results import read_result
from propter.benchmark.running import Benchmark
from propter.benchmark.splits import Fold
from propter.cli import app
from propter.document import Link
from propter.errors import InputError
from propter.scoring import score
from propter.training import pairwise

ROOT = Path(__file__).parent.parent


@pytest.fixture
def storyline(monkeypatch):
    monkeypatch.setattr(Corpus, "read", lambda *_, **__: toy_storyline())


def write_meci(folder, parts):
    for number in range(12 * len(parts)):
        document = toy_document(number)
        ids = [event.id for event in document.events]
        lines = ["Text\t" + document.text.replace(". ", ".\t")]
        lines += [f"Event\t{e.id}\t{e.text}\tEVENT\t{e.start}" for e in document.events]
        lines += [f"Relation\t{ln.cause.id}\t{ln.effect.id}\tCauseEffect" for ln in document.links]
        lines += [f"Relation\t{ids[0]}\t{ids[3]}\tNoRel"]
        file = folder / "meci-v0.1-public/causal-en" / parts[number // 12] / f"{number}.ann.tsvx"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(lines))
    return folder


def invoke(*arguments):
    return CliRunner().invoke(app, ["benchmark", *map(str, arguments)], catch_exceptions=False)


def test_a_corpus_is_downloaded_once_at_its_pinned_commit(tmp_path, monkeypatch):
    meci = CORPORA["meci"]
    write_meci(tmp_path / "repository" / f"meci-dataset-{meci.commit}", ["train", "dev", "test"])
    archive = tmp_path / "site" / meci.repository / "archive" / meci.commit
    shutil.make_archive(archive, "zip", tmp_path / "repository")
    monkeypatch.setenv("PROPTER_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    with serving(tmp_path / "site") as (address, asked):
        monkeypatch.setenv("PROPTER_GITHUB_URL", address)
        for _ in range(2):
            printed = invoke("meci", "--method", "every-pair").stdout
        assert asked == [f"/{meci.repository}/archive/{meci.commit}.zip"]
        with pytest.raises(InputError, match="cannot download"):
            CORPORA["esl"].download()
    assert [folder.name for folder in (tmp_path / "cache/corpora").iterdir()] == [
        f"meci-{meci.commit}"
    ]
    assert "listed pairs" in printed and "EHNEM" in printed
    (file,) = (tmp_path / "benchmarks/results").iterdir()
    result = json.loads(file.read_text())
    assert (result["corpus"], result["method"], result["split"]) == (
        "meci",
        "every-pair",
        "official",
    )
    assert result["scores"]["intra"] == {
        "precision": 50.0,
        "recall": 100.0,
        "f1": 66.67,
        "tp": 12,
        "fp": 12,
        "fn": 0,
        "pairs": 24,
    }
    assert (result["scores"]["all"]["pairs"], result["listed"]["pairs"]) == (72, 24)


def test_one_pass_scores_every_pair_from_an_encoder(tmp_path, tiny_encoder):
    run = Benchmark(
        "meci", "one-pass", "development", changes={"encoder": tiny_encoder, "epochs": 1}
    )
    result = run.run(write_meci(tmp_path / "meci", ["train", "dev"]), tmp_path / "state")
    (scores,) = (json.loads(file.read_text()) for file in (tmp_path / "state").iterdir())
    assert len(scores["test"]) == result.scores["all"]["pairs"] == 72
    assert min(scores["test"]) > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["wiki"], "choose from esl"),
        (["ctb", "--split", "topics"], "choose from documents, pairs"),
        (["esl", "--method", "bert"], "kade, every-pair"),
        (["esl", "--scope", "far"], "unknown scope"),
        (["esl", "--method", "lexical", "--set", "epochs=1"], "no settings"),
        (["esl", "--method", "lexical", "-o", __file__], "not a benchmark result"),
        (["meci", "--method", "lexical"], "--split development"),
    ],
)
def test_bad_requests_are_refused(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        invoke(*arguments, "--data", write_meci(tmp_path, ["train", "dev"]))


def test_a_killed_run_resumes_at_its_fold(storyline, tmp_path, monkeypatch):
    fitted = []

    def dying(train):
        fitted.append(train)
        if len(fitted) == 3:
            raise KeyboardInterrupt
        return baselines.every_pair(train)

    whole = Benchmark("esl", "every-pair").run(None, tmp_path / "whole")
    monkeypatch.setitem(baselines.BASELINES, "every-pair", dying)
    with pytest.raises(KeyboardInterrupt):
        Benchmark("esl", "every-pair").run(None, tmp_path / "killed")
    assert Benchmark("esl", "every-pair").run(None, tmp_path / "killed") == whole
    assert len(fitted) == 3 + 3


def test_variants_share_their_backbones_encoder_run(storyline, tmp_path, tiny_encoder, monkeypatch):
    trained, fit = [], pairwise.fit
    monkeypatch.setattr(pairwise, "fit", lambda *arguments: trained.append(fit(*arguments)))

    def run(method, state="shared", **changes):
        settings = QUICK | {"encoder": tiny_encoder} | changes
        return Benchmark("esl", method, "third", changes=settings).run(None, tmp_path / state)

    assert set(run("pair").scores) == {"intra"}
    shared = run("cf-eci", joint=False, second_epochs=1)
    assert len(trained) == 1
    assert run("cf-eci", "alone", joint=False, second_epochs=1).scores == shared.scores
    assert list(run("cf-eci", joint=False, second_epochs=1, context_weight=0).folds[0].chosen) == [
        "events"
    ]
    assert len(trained) == 2
    run("pair", seed=1)
    assert len(trained) == 3


def test_counts_agree_with_evaluate_and_novelty_counts_lemmas():
    documents = [toy_document(number) for number in range(9)]
    fold = Fold(documents[:1], documents[1:2], documents[2:])
    candidates = list(candidates_of(fold.test))
    judged = Judged(fold, [0.0] * 6, [float(n % 3 == 2) for n in range(len(candidates))])
    predicted = [
        replace(
            d, links=[Link(c.first, c.second) for c in candidates[2::3] if c.gold.document is d]
        )
        for d in fold.test
    ]
    wanted = score(fold.test, predicted).undirected
    assert judged.by_scope("all") == {
        "intra": wanted.intra,
        "inter": wanted.inter,
        "all": wanted.all,
    }
    seen = {event.text for event in documents[0].events}
    both = sum({c.first.text, c.second.text} <= seen for c in candidates)
    assert judged.by_novelty()["both seen"].pairs == both < len(candidates)


def test_comparing_two_runs(storyline, tmp_path):
    lexical, trivial = (Benchmark("esl", m).run(None, tmp_path) for m in ("lexical", "every-pair"))
    better, same = compare(lexical, trivial), compare(lexical, lexical)
    gap = lexical.scores["intra"]["f1"] - trivial.scores["intra"]["f1"]
    assert 0 < better.low <= better.high and better.difference == pytest.approx(gap, abs=0.02)
    assert (same.low, same.high, same.p_value) == (0, 0, None)
    with pytest.raises(InputError, match="same pairs"):
        compare(lexical, Benchmark("esl", "lexical", "pairs").run(None, tmp_path))


def test_the_t_test_and_interval_on_known_counts(storyline, tmp_path):
    first, second = (Benchmark("esl", "every-pair").run(None, tmp_path) for _ in range(2))
    for fold, gain in zip(first.folds, [1, 2, 3, 4, 5], strict=True):
        fold.scores["intra"]["f1"] += gain
    first.groups["intra"] = {"a": "1 0 0", "b": "0 1 1"}
    second.groups["intra"] = {"a": "1 1 1", "b": "1 1 1"}
    found = compare(first, second)
    assert (found.difference, found.low, found.high) == (0, -50, 50)
    assert found.p_value == pytest.approx(0.01324, abs=1e-5)  # t = 4.243 with 4 degrees of freedom


@pytest.mark.parametrize(
    ("name", "archive", "counts"),
    [
        ("esl", "EventStoryLine", {"intra": (6995, 1572), "inter": (40940, 3458)}),
        ("ctb", "Causal-TimeBank", {"intra": (9721, 298)}),
    ],
)
def test_the_real_folds_hold_the_known_pairs(corpus, tmp_path, name, archive, counts):
    scores = Benchmark(name, "every-pair").run(corpus(archive), tmp_path).scores
    assert {scope: (scores[scope]["pairs"], scores[scope]["tp"]) for scope in counts} == counts


def test_the_docs_tables_are_those_of_the_result_files(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(sys, "path", [str(ROOT / "benchmarks"), *sys.path])
    from papers_tables import PAGE, generated

    assert PAGE.read_text("utf-8").endswith(generated())


def test_each_result_file_is_the_sum_of_its_folds():
    files = sorted((ROOT / "benchmarks/results").glob("*.json"))
    assert files
    for result in map(read_result, files):
        for scope, figures in result.scores.items():
            for count in "tp", "fp", "fn", "pairs":
                assert figures[count] == sum(fold.scores[scope][count] for fold in result.folds)
