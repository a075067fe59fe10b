"""Nothing of a test fold reaches training, the memory or tuning, and no label shapes an input."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_corpus import QUICK, toy_index, toy_storyline, with_events

from propter.benchmark import running, systems
from propter.benchmark.candidates import blinded, candidates_of
from propter.benchmark.running import Benchmark
from propter.benchmark.splits import DEVELOPMENT_TOPICS, folds_of
from propter.document import Link
from propter.errors import InputError
from propter.methods.encoder import Encoder
from propter.methods.pairwise.pairs import Labelled
from propter.methods.presets import METHODS
from propter.training.pairwise import PairTraining
from propter.training.settings import Source

DOCUMENTS = toy_storyline()
SPLITS = [("esl", "topics"), ("esl", "documents"), ("esl", "pairs")]
SPLITS += [("ctb", "documents"), ("ctb", "pairs")]


@pytest.fixture(scope="module")
def settings(tiny_encoder, tmp_path_factory):
    return QUICK | {"encoder": tiny_encoder, "knowledge": toy_index(tmp_path_factory.mktemp("k"))}


def pairs_in(documents):
    return [(c.gold.document.id, c.key, c.causal) for c in candidates_of(documents)]


def inverted(document):
    """The same pairs, each with the opposite label."""
    candidates = list(candidates_of([document]))
    links = [Link(c.second, c.first) for c in candidates if not c.causal]
    negatives = tuple((c.first.id, c.second.id) for c in candidates if c.causal)
    annotation = replace(document.annotation, negatives=negatives)
    return replace(document, links=links, annotation=annotation)


def run_fold(monkeypatch, state, method, changes, fold):
    """The fold's result, and the scores behind it."""
    judged, judge = [], running.Judged
    with monkeypatch.context() as patch:
        patch.setattr(Benchmark, "folds", lambda *_: [fold])
        patch.setattr(running, "Judged", lambda *args: judged.append(judge(*args)) or judged[0])
        return Benchmark("esl", method, changes=changes).run(None, state).folds[0], judged[0]


@pytest.mark.parametrize(("corpus", "split"), SPLITS)
def test_every_pair_is_tested_once_and_never_learned_in_that_fold(corpus, split):
    folds = folds_of(corpus, split, DOCUMENTS)
    for fold in folds:
        for a, b in combinations((fold.train, fold.dev, fold.test), 2):
            assert not {pair[:2] for pair in pairs_in(a)} & {pair[:2] for pair in pairs_in(b)}
            assert split == "pairs" or not {d.text for d in a} & {d.text for d in b}
    scored = [d for d in DOCUMENTS if corpus == "ctb" or d.meta["topic"] not in DEVELOPMENT_TOPICS]
    tested = [pair for fold in folds for pair in pairs_in(fold.test)]
    assert len(tested) == len(set(tested)) and set(tested) == set(pairs_in(scored))


def test_no_topic_is_on_two_sides():
    for fold in folds_of("esl", "topics", DOCUMENTS):
        train, dev, test = ({d.meta["topic"] for d in p} for p in (fold.train, fold.dev, fold.test))
        assert (len(train), dev, len(test), len(train | dev | test)) == (16, {37, 41}, 4, 22)


@pytest.mark.parametrize("split", ["topics", "pairs"])
@pytest.mark.parametrize("method", ["lexical", "cf-eci-k", "kade"])
def test_test_labels_change_no_score_or_choice(monkeypatch, tmp_path, settings, method, split):
    changes = {"lexical": {}, "kade": settings | {"second_epochs": 1}}.get(method, settings)
    fold = folds_of("esl", split, DOCUMENTS)[0]
    flipped = replace(fold, test=list(map(inverted, fold.test)))
    true, true_scores = run_fold(monkeypatch, tmp_path / "a", method, changes, fold)
    false, false_scores = run_fold(monkeypatch, tmp_path / "b", method, changes, flipped)
    assert true_scores.test_scores == false_scores.test_scores
    assert (true.thresholds, true.chosen) == (false.thresholds, false.chosen)
    labels = ([c.causal for c in one.candidates] for one in (true_scores, false_scores))
    assert all(a != b for a, b in zip(*labels, strict=True))


@pytest.mark.parametrize("method", ["cf-eci", "kade"])
def test_test_text_changes_nothing_that_is_learned(monkeypatch, tmp_path, settings, method):
    changes = settings | {"second_epochs": 1}
    fold = folds_of("esl", "topics", DOCUMENTS)[0]
    shouted = [replace(d, text=d.text.replace("the", "zzz")) for d in fold.test]
    _, plain = run_fold(monkeypatch, tmp_path / "a", method, changes, fold)
    _, other = run_fold(monkeypatch, tmp_path / "b", method, changes, replace(fold, test=shouted))
    assert (plain.dev_scores, plain.thresholds) == (other.dev_scores, other.thresholds)
    assert plain.test_scores != other.test_scores


def test_the_memory_holds_the_training_events_and_no_others(tmp_path, settings):
    fold = folds_of("esl", "topics", DOCUMENTS)[0]
    method = METHODS["kade"].changed(settings | {"second_epochs": 1})
    training = PairTraining(method, [Source("", fold.train)], [Source("", fold.dev)], tmp_path)
    model = training.run()
    memory = model.head.memory
    remembered = sorted((sentence, sentence[start:end]) for sentence, start, end in memory.quotes)
    assert remembered == sorted(
        (d.text[start:end], event.text)
        for d in fold.train
        for start, end in d.sentences
        for event in d.events
        if start <= event.start < end
    )
    features = model.features(training.pools[0][0].pairs)
    _, rows = model.head.analogies(features)
    assert features["identities"].flatten().unique().equal(memory.identities)
    assert not (memory.identities[rows] == features["identities"][..., None]).any()


@pytest.mark.parametrize("split", ["topics", "pairs"])
def test_a_test_document_looks_the_same_whatever_its_labels(split):
    for document in folds_of("esl", split, DOCUMENTS)[0].test:
        assert blinded(document) == blinded(inverted(document))
        assert not blinded(document).links


@pytest.fixture(scope="module")
def pieces(tiny_encoder):
    return Encoder.pretrained(tiny_encoder)[1]


@given(st.permutations(range(4)), st.lists(st.permutations(range(4)), max_size=4))
def test_a_pair_is_shown_in_text_order_whatever_its_label(pieces, order, linked):
    plain = with_events("the storm caused the flood . the fire and the quake .")
    links = [Link(plain.events[cause], plain.events[effect]) for cause, effect, *_ in linked]
    labelled = replace(plain, events=[plain.events[n] for n in order], links=links)
    shown = Labelled.of([labelled], pieces, 1)
    assert shown.pairs == Labelled.of([plain], pieces, 1).pairs
    assert all(pair.first.event.start < pair.second.event.start for pair in shown.pairs)
    assert shown.labels.sum() == len({frozenset(ends[:2]) for ends in linked})
    in_order = [(c.first, c.second) for c in candidates_of([labelled])]
    assert in_order == list(combinations(plain.events, 2))


@pytest.mark.parametrize("changes", [{"base": "folder"}, {"encoder": None}])
def test_one_pass_never_starts_from_a_model_that_may_have_seen_the_corpus(changes):
    with pytest.raises(InputError, match="starts from an encoder"):
        systems.system_for("esl", "one-pass", "all", changes)
