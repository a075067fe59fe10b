import contextlib
import json
import shutil
import sys
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
import torch

import propter
from propter import Annotation
from propter.corpora.passages import parse_passage
from propter.errors import InputError, MissingExtraError, ModelError
from propter.extraction.config import WindowSettings, read_config
from propter.extraction.locating import BUNDLED_MODEL
from propter.extraction.one_pass import OnePassExtractor
from propter.extraction.runtime import OnnxRuntime, read_pieces
from propter.methods.one_pass.examples import examples_of, join_examples, keep_unknown_tags
from propter.methods.one_pass.runtime import TorchRuntime
from propter.scoring import score
from propter.training import one_pass, trainer
from propter.training.api import hold_out
from propter.training.export import read_network
from propter.training.settings import Source
from propter.training.tuning import Outcomes, best_threshold

FORMS = [
    "forward | The [1 {}] caused the [2 {}]. | 1>2",
    "backward | The [1 {}] was caused by the [2 {}]. | 2>1",
    "unrelated | The [1 {}] and the [2 {}]. | -",
]
NOUNS = ["storm", "flood", "fire", "smoke"]
DOCUMENTS = [parse_passage(form.format(*two)) for two in permutations(NOUNS, 2) for form in FORMS]


def settings(encoder, **changes):
    return {"encoder": encoder, "epochs": 25, "batch_pieces": 96, "learning_rate": 3e-3} | changes


@pytest.fixture(scope="module")
def folder(tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "model"
    propter.train(DOCUMENTS, folder, dev=DOCUMENTS, settings=settings(tiny_encoder))
    return folder


@pytest.fixture
def full_precision(monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)


def test_a_model_learns_links_and_their_direction(folder):
    results = propter.load(folder).extract_many(DOCUMENTS)
    assert score(DOCUMENTS, results).directed.all.f1 >= 95


def test_the_folder_holds_data_only(folder):
    names = "README.md config.json encoder.onnx head.onnx model.safetensors tokenizer.json"
    assert sorted(file.name for file in folder.iterdir()) == names.split()
    assert list(folder.parent.iterdir()) == [folder]
    assert b"site-packages" not in (folder / "encoder.onnx").read_bytes()


@pytest.mark.parametrize("length", [3, 9, 70])
def test_onnx_agrees_with_pytorch(folder, full_precision, length):
    onnx, pytorch = OnnxRuntime(folder), TorchRuntime(read_network(folder, read_config(folder)))
    generator = np.random.default_rng(length)
    ids, starts = generator.integers(5, 18, length), np.arange(1, length - 1)
    words, _ = expected = pytorch.encode(ids, starts)
    for exported, original in zip(onnx.encode(ids, starts), expected, strict=True):
        assert np.abs(exported - original).max() < 0.05 * np.abs(original).max()  # int8
    events = np.sort(generator.integers(0, len(starts), (length // 3, 1)), axis=0).repeat(2, axis=1)
    inputs = (
        words,
        starts // 6,
        events,
        np.sort(generator.integers(0, len(events), (length // 2, 2))),
    )
    for exported, original in zip(onnx.relate(*inputs), pytorch.relate(*inputs), strict=True):
        np.testing.assert_allclose(exported, original, atol=2e-3)


def test_the_bundled_weights_come_back_from_onnx(model, full_precision):
    config = read_config(BUNDLED_MODEL)
    runtime = TorchRuntime(read_network(BUNDLED_MODEL, config))
    text = "The storm caused a flood, which closed the road."
    restored = OnePassExtractor(config, read_pieces(BUNDLED_MODEL), runtime).extract(text)
    assert len(restored.links) >= 2
    expected = [link.score for link in model.extract(text).links]
    assert [link.score for link in restored.links] == pytest.approx(expected, abs=0.05)


def test_a_killed_run_resumes_to_the_same_weights(tiny_encoder, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(one_pass, "export_graphs", lambda _, to, **__: copy_graphs(folder, to))
    chosen = settings(tiny_encoder, epochs=3)
    propter.train(DOCUMENTS, tmp_path / "whole", settings=chosen)
    descend, steps = trainer._descend, []

    def dying(*arguments):
        steps.append(None)
        if len(steps) % 4 == 0:
            raise KeyboardInterrupt
        descend(*arguments)

    monkeypatch.setattr(trainer, "_descend", dying)
    for _ in range(20):
        with contextlib.suppress(KeyboardInterrupt):
            propter.train(DOCUMENTS, tmp_path / "killed", settings=chosen)
            break
    assert len(steps) > 8
    whole, killed = (tmp_path / name / "model.safetensors" for name in ("whole", "killed"))
    assert whole.read_bytes() == killed.read_bytes()


def copy_graphs(source, target):
    for graph in source.glob("*.onnx"):
        shutil.copy(graph, target)


def test_the_command_continues_from_a_model(folder, run, tmp_path):
    propter.write_jsonl(DOCUMENTS, tmp_path / "data.jsonl")
    arguments = "--model", folder, "--epochs", 1, "--set", "windows.reach=1"
    finished = run("train", tmp_path / "data.jsonl", "-o", tmp_path / "more", *arguments)
    assert finished.returncode == 0, finished.stderr
    assert "before" in finished.stderr and "after" in finished.stderr
    assert propter.load(tmp_path / "more").config.windows.reach == 1


def examples(line, **annotation):
    document = replace(parse_passage(line), annotation=Annotation(**annotation))
    return list(examples_of(document, read_pieces(BUNDLED_MODEL), WindowSettings()))


def test_silence_is_not_learned_as_no():
    line = "prose | [1 Delays] came from [2 rain] and [3 fog]. [4 Talks] ended. | 2>1"
    (complete,), (partial,) = examples(line), examples(line, pairs="listed", events="linked")
    assert (len(complete.pairs), complete.tags.sum()) == (6, 10)
    assert (partial.links.tolist(), partial.tags.sum()) == ([[1, 0, 1]], 2)
    assert len(examples(line, pairs="sentence")[0].pairs) == 3
    assert len(examples(line, spans=((0, 30),))[0].tags) == 7


def test_fine_tuning_keeps_the_base_models_events_where_labels_are_silent(model):
    (example,) = examples("prose | Ann said the [1 rain] caused [2 delays]. | 1>2", events="linked")
    keep_unknown_tags(example, model.reader.pieces, model.reader.runtime)
    assert example.tags.argmax(axis=1).tolist() == [0, 1, 0, 1, 0, 1, 0]


def test_joined_passages_keep_their_links_and_gain_only_negatives():
    (example,) = examples("forward | [1 Rain] caused [2 delays]. | 1>2")
    joined = join_examples([example, example], reach=3)
    assert joined.pairs[joined.links[:, 0] == 1].tolist() == [[0, 1], [2, 3]]
    assert (len(joined.pairs), joined.events[:, 0].tolist()) == (6, [0, 2, 4, 6])


def test_the_threshold_maximises_f1():
    outcomes = Outcomes(np.array([0.9, 0.3, 0.25, 0.2]), np.array([True, True, False, False]), 2)
    assert best_threshold([outcomes]) == (0.3, 100)


def test_copies_of_a_text_are_held_out_together():
    (kept,), (held,) = hold_out([Source("twice", DOCUMENTS * 2)], seed=0)
    assert any(document.links for document in held.documents)
    assert not {d.text for d in kept.documents} & {d.text for d in held.documents}


def test_bad_requests_are_refused_before_training(tmp_path):
    (tmp_path / "thesis.txt").write_text("keep me")
    with pytest.raises(InputError, match="not a model folder"):
        propter.train(DOCUMENTS, tmp_path)
    with pytest.raises(InputError, match="unknown field `epoch`"):
        propter.train(DOCUMENTS, tmp_path / "a", settings={"epoch": 2})
    with pytest.raises(InputError, match="has no `events`"):
        propter.train([propter.Document("Plain text.")], tmp_path / "a")


def test_a_missing_extra_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    for name in [
        name for name in sys.modules if name.startswith(("propter.training.", "propter.methods."))
    ]:
        if not name.endswith((".api", ".settings")):
            monkeypatch.delitem(sys.modules, name)
    with pytest.raises(MissingExtraError, match=r"pip install .*\[train\]"):
        propter.train(DOCUMENTS, tmp_path / "a")


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "encoder.onnx", "head.onnx"])
def test_a_truncated_folder_is_refused(folder, tmp_path, name):
    damaged = shutil.copytree(folder, tmp_path / "damaged")
    (damaged / name).write_bytes((damaged / name).read_bytes()[:200])
    with pytest.raises(ModelError, match="damaged"):
        propter.load(damaged)


def test_foreign_and_newer_folders_are_refused(tiny_encoder, tmp_path):
    with pytest.raises(ModelError, match="not a propter model"):
        propter.load(tiny_encoder)
    (tmp_path / "config.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(ModelError, match="Upgrade propter"):
        propter.load(tmp_path)
    with pytest.raises(ModelError, match="no such model folder"):
        propter.load(tmp_path / "absent")
