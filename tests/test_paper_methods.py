"""Training, saving, reloading and explaining each of the nine methods."""

import json
import shutil
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import pytest
from toy_corpus import QUICK, toy_document, toy_index, with_events

import propter
from propter.errors import InputError, ModelError
from propter.evaluation import evaluate_predictions
from propter.methods.explaining.explanation import explain_link
from propter.methods.explaining.page import page_of
from propter.methods.presets import METHODS
from propter.training import pairwise, trainer
from propter.training.settings import Source

TRAIN, DEV, TEST = ([toy_document(n) for n in range(*ends)] for ends in ((40,), (40, 50), (50, 70)))
PLAIN = "the storm caused the flood ."


@pytest.fixture(scope="module")
def settings_of(tiny_encoder, tmp_path_factory):
    index = toy_index(tmp_path_factory.mktemp("index"))

    def settings_of(method):
        second = {"second_epochs": 1} if METHODS[method].fusion else {}
        shared = {"encoder": tiny_encoder, "knowledge": index, "epochs": 10, "reach": 0, "facts": 1}
        return QUICK | shared | {"patience": 0, "positive_copies": 1, "negatives": 1} | second

    return settings_of


@pytest.fixture(scope="module")
def folder_of(settings_of, tmp_path_factory):
    @cache
    def folder_of(method):
        folder, settings = tmp_path_factory.mktemp(method) / "model", settings_of(method)
        settings["knowledge"] = str(shutil.copy(settings["knowledge"], folder.parent))
        propter.train(TRAIN, folder, dev=DEV, method=method, settings=settings)
        Path(settings["knowledge"]).unlink()
        return folder

    return folder_of


def scores_of(model):
    return [link.score for d in model.extract_many(TEST, threshold=0) for link in d.links]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_learns_and_reloads_from_its_folder_alone(folder_of, method):
    folder = folder_of(method)
    assert list(folder.parent.iterdir()) == [folder]
    kinds = {file.suffix for file in folder.iterdir() if file.name != "README.md"}
    assert kinds <= {".json", ".safetensors", ".sqlite"}
    found = list(propter.load(folder).extract_many(TEST))
    assert evaluate_predictions(TEST, found).undirected.all.f1 > 85  # every pair causal gives 67
    assert not any(link.directed for document in found for link in document.links)


@pytest.mark.parametrize("method", ["cf-eci-k", "kade"])
def test_the_reloaded_model_is_the_trained_one(settings_of, folder_of, tmp_path, method):
    chosen = METHODS[method].changed(settings_of(method))
    sources = [Source("train", TRAIN)], [Source("dev", DEV)]
    trained = pairwise.PairTraining(chosen, *sources, tmp_path).run()
    trained.cache = None
    loaded = propter.load(folder_of(method))
    assert scores_of(pairwise.PairExtractor(loaded.config, trained)) == scores_of(loaded)


def test_a_killed_run_resumes_to_the_same_model(settings_of, folder_of, tmp_path, monkeypatch):
    def train():
        settings = settings_of("pair-graph")
        return propter.train(TRAIN, tmp_path / "m", dev=DEV, method="pair-graph", settings=settings)

    wanted = scores_of(propter.load(folder_of("pair-graph")))
    steps, descend = [], trainer._descend

    def dying(*arguments):
        steps.append(None)
        if len(steps) == 23:
            raise KeyboardInterrupt
        descend(*arguments)

    monkeypatch.setattr(trainer, "_descend", dying)
    with pytest.raises(KeyboardInterrupt):
        train()
    assert scores_of(train()) == wanted
    assert len(steps) == 23 + (10 + 1 - 4) * 5  # five steps in an epoch, and four epochs were saved


def test_a_retrained_folder_keeps_nothing_of_the_old_memory(settings_of, folder_of, tmp_path):
    folder = shutil.copytree(folder_of("kade"), tmp_path / "copy")
    propter.train(TRAIN, folder, method="pair", settings=settings_of("pair") | {"epochs": 1})
    files = {file.name: file.stat().st_mode for file in folder.iterdir()}
    assert files.keys() == {"README.md", "config.json", "model.safetensors", "tokenizer.json"}
    assert len(set(files.values())) == 1


def test_raw_text_takes_the_bundled_models_events(folder_of, model):
    text = "The storm caused a flood."
    document = propter.load(folder_of("pair")).extract(text, threshold=0)
    assert document.events == model.extract(text).events
    assert document.links and not any(link.directed for link in document.links)
    assert propter.load(folder_of("pair")).extract("").links == []


@pytest.mark.parametrize(
    ("method", "changes", "message"),
    [
        ("bert", {}, "choose from one-pass, pair"),
        ("pair", {"neighbours": 2}, "unknown field `neighbours`"),
        ("kade", {"knowledge": "absent.sqlite"}, "propter knowledge build"),
    ],
)
def test_bad_requests_are_refused(tmp_path, method, changes, message):
    with pytest.raises(InputError, match=message):
        propter.train(TRAIN, tmp_path / "model", method=method, settings=changes)


@pytest.mark.parametrize("file", ["memory.json", "knowledge.sqlite", "model.safetensors"])
def test_a_damaged_folder_is_reported(folder_of, tmp_path, file):
    folder = shutil.copytree(folder_of("kade"), tmp_path / "copy")
    (folder / file).write_text("[]")
    with pytest.raises(ModelError, match="damaged"):
        propter.load(folder)


def test_cf_ecis_explanation_has_every_branch_and_finds_the_cue(folder_of):
    model = propter.load(folder_of("cf-eci"))
    explanation = explain_link(model, with_events(PLAIN))
    assert list(explanation.probabilities) == [
        "de-biased",
        "factual",
        "context only",
        "events only",
    ]
    assert explanation.probabilities["de-biased"] == pytest.approx(explanation.link.score, abs=0.01)
    effects = {PLAIN[slice(*word)]: effect for word, effect in explanation.effects.items()}
    assert max(effects, key=lambda word: abs(effects[word]["factual"])) == "caused"
    assert effects["caused"]["events only"] == effects["storm"]["context only"] == 0


def test_kades_explanation_has_knowledge_analogies_and_the_plot(folder_of):
    explanation = explain_link(propter.load(folder_of("kade")), with_events(PLAIN))
    storm = explanation.link.cause
    assert explanation.facts[storm] == ["storm is a weather."]
    assert len(explanation.analogies[storm]) == 3
    assert all(any(a.sentence in d.text for d in TRAIN) for a in explanation.analogies[storm])
    (arrow,) = explanation.arrows
    assert arrow.before != arrow.after
    assert page_of(explanation).count("marker-end") == 2


def test_text_stays_text_on_the_page(folder_of, tmp_path):
    folder = shutil.copytree(folder_of("kade"), tmp_path / "copy")
    quotes = json.loads((folder / "memory.json").read_text())
    (folder / "memory.json").write_text(json.dumps([["<i><i><i>", 3, 6]] * len(quotes)))
    text = with_events("<script> the storm caused the flood <img src=x> .")
    page = page_of(explain_link(propter.load(folder), text, ("<script>", "flood")))
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(page)
    assert "svg" in tags and not tags & {"script", "img", "i"}


def test_explain_as_a_command_with_the_bundled_model(run, tmp_path):
    page = tmp_path / "page.html"
    assert run("explain", "The storm caused a flood.", "-o", page).returncode == 0
    assert "<h1>storm → flood</h1>" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [("", None, "no pair"), (PLAIN, ("storm", "hail"), "'hail'"), ("a " * 2000, None, "at most")],
)
def test_explain_refuses_what_it_cannot_explain(model, text, words, message):
    with pytest.raises(InputError, match=message):
        explain_link(model, text, words)
