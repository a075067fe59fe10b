"""Each part of the two papers, against the equation written out plainly."""

import random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy
from toy_corpus import toy_document, toy_index, with_events

from propter.benchmark.judging import imbalance_divergence
from propter.knowledge.index import KnowledgeIndex
from propter.methods.encoder import Encoder
from propter.methods.pairwise.analogy import GraphFusion, MeanFusion, Memory
from propter.methods.pairwise.counterfactual import debiased
from propter.methods.pairwise.model import PairModel
from propter.methods.pairwise.pairs import Labelled, pairs_of
from propter.methods.pairwise.reading import read_tuples, read_views
from propter.methods.pairwise.views import Viewer
from propter.methods.presets import METHODS
from propter.training.sampling import draw

TEXT = "the storm caused the flood . the fire and the quake ."
unit = st.floats(0, 1)


@pytest.fixture(scope="module")
def build(tiny_encoder, tmp_path_factory):
    index = KnowledgeIndex(toy_index(tmp_path_factory.mktemp("index")))

    def build(name, text=TEXT, **changes):
        torch.manual_seed(0)
        encoder, pieces = Encoder.pretrained(tiny_encoder)
        model = PairModel(encoder, Viewer(METHODS[name].changed(changes), pieces, index))
        model.extend()
        return model.eval(), list(pairs_of(with_events(text), pieces, 1))

    return build


def read(model, ids):
    return model.viewer.pieces.tokenizer.decode(list(ids), skip_special_tokens=False)


def test_the_three_views(build):
    model, (within, across, *_) = build("cf-eci")
    viewer = model.viewer
    assert read(model, viewer.factual(within).ids) == "[CLS] the storm caused the flood. [SEP]"
    assert read(model, viewer.context(within).ids) == "[CLS] the [MASK] caused the [MASK]. [SEP]"
    assert read(model, viewer.events(within).ids) == "[CLS] storm [SEP] flood [SEP]"
    assert read(model, viewer.context(across).ids) == (
        "[CLS] the [MASK] caused the flood. [SEP] the [MASK] and the quake. [SEP]"
    )


def test_knowledge_follows_each_events_sentence(build):
    model, pairs = build("pair-kg", facts=1)
    assert read(model, model.viewer.factual(pairs[1]).ids) == (
        "[CLS] the storm caused the flood. [SEP] storm is a weather. [SEP] "
        "the fire and the quake. [SEP] fire causes smoke. [SEP]"
    )
    for pair in pairs:
        for view in model.viewer.factual(pair), model.viewer.events(pair):
            found = [read(model, view.ids[slice(*span)]) for span in view[1:]]
            assert found == [pair.first.event.text, pair.second.event.text]


def test_long_sentences_and_their_knowledge_fit_the_encoder(build):
    model, pairs = build("pair-kg", f"{'the ' * 248}storm . {'the ' * 248}fire .")
    assert len(model.viewer.factual(pairs[0]).ids) <= 512
    assert len(model.probabilities(pairs)) == 1


def test_shared_passes_give_each_pair_its_own_vectors(build):
    model, pairs = build("pair")
    views = [model.viewer.factual(pair) for pair in pairs * 2]
    for view, found in zip(views, read_views(model.encoder, views), strict=True):
        vectors = model.encoder(torch.tensor([view.ids]))[0]
        wanted = [vectors[0], *(vectors[slice(*span)].mean(0) for span in view[1:])]
        assert torch.allclose(found, torch.stack(wanted), atol=0.05)


def test_tuples_are_pooled_as_in_equation_3(build):
    model, pairs = build("pair-k")
    table = model.encoder.transformer.get_input_embeddings().weight

    def concept(text):
        mean = table[list(model.viewer.ids_of(text))].mean(0)
        return torch.nn.functional.layer_norm(mean, mean.shape)

    tuples = [
        torch.cat([concept(h), concept(t)]) for h, t in [("storms", "flood"), ("storm", "damage")]
    ]
    storm, quake = read_tuples(model.encoder, model.viewer, [pairs[2]])[0]
    assert torch.allclose(storm, torch.stack(tuples).mean(0), atol=1e-5)
    assert not quake.any()


def test_the_bias_losses_train_the_projection_but_not_the_encoder(build):
    def gradients(**changes):
        model, pairs = build("cf-eci", **changes)
        model([(pair, n == 0) for n, pair in enumerate(pairs)]).backward()
        return {name: weight.grad for name, weight in model.named_parameters()}

    joint, factual = gradients(), gradients(context_weight=0, events_weight=0)
    encoder = [name for name in joint if name.startswith("encoder.")]
    assert any(joint[name].any() for name in encoder)
    assert all(torch.equal(joint[name], factual[name]) for name in encoder)
    assert not torch.equal(*(g["head.factual.projection.weight"] for g in (joint, factual)))
    assert joint["head.void_event"].any() and joint["head.void_context"].any()


def test_each_branch_is_blind_to_the_other_part(build):
    def branches(text):
        model, pairs = build("cf-eci", text)
        return model.head.branches(model.features(pairs))

    plain = branches("the storm caused the flood .")
    other_events = branches("the fire caused the smoke .")
    other_context = branches("by storm and flood .")
    assert plain["context"] == other_events["context"] != other_context["context"]
    assert plain["events"] == other_context["events"] != other_events["events"]


@given(unit, unit, unit, unit, unit)
def test_the_debiased_probability_keeps_the_decision_of_equation_10(f, c, e, alpha, beta):
    causal, other = f - alpha * c - beta * e, (1 - f) - alpha * (1 - c) - beta * (1 - e)
    p = debiased({"factual": f, "context": c, "events": e}, {"context": alpha, "events": beta})
    assert -1e-9 <= p <= 1 + 1e-9
    assert abs(causal - other) < 1e-9 or (p > 0.5) == (causal > other)


def test_mean_fusion_with_a_quarter_is_the_plain_mean_of_four():
    nodes = torch.rand(4, 5, generator=torch.manual_seed(0))
    assert torch.allclose(MeanFusion(0.25)(nodes[0], nodes[1:], None), nodes.mean(0))


def test_graph_fusion_is_equation_7():
    torch.manual_seed(0)
    fusion, nodes, cosines = GraphFusion(5), torch.randn(4, 5), torch.tensor([0.9, 0.5, 0.2])
    for weight in fusion.parameters():
        torch.nn.init.normal_(weight)
    adjacency = torch.eye(4)
    adjacency[0, 1:] = adjacency[1:, 0] = cosines
    root = torch.diag(adjacency.sum(1) ** -0.5)
    a = root @ adjacency @ root
    wanted = a @ torch.relu(a @ nodes @ fusion.first) @ fusion.second
    assert torch.allclose(fusion(nodes[0], nodes[1:], cosines), wanted[0], atol=1e-5)


@given(st.integers(2, 9), st.integers(1, 12))
def test_a_query_retrieves_its_nearest_but_never_itself(size, count):
    memory = Memory([("", 0, 0)] * size, 4)
    memory.vectors.normal_(generator=torch.manual_seed(size))
    memory.identities.copy_(torch.arange(size))
    _, rows = memory.nearest(memory.vectors, memory.identities, count)
    cosines = torch.cosine_similarity(memory.vectors[:, None], memory.vectors[None], dim=-1)
    assert torch.equal(rows, cosines.argsort(descending=True)[:, 1 : count + 1])


def test_sampling_repeats_causal_pairs_and_thins_the_rest(build):
    pieces = build("pair")[0].viewer.pieces
    labelled = Labelled.of(map(toy_document, range(200)), pieces, 1)
    drawn = draw([(labelled, 1)], positive_copies=3, negatives=0.6, generator=random.Random(0))
    labels = [label for _, label in drawn]
    assert labels.count(True) == 3 * 200
    assert labels.count(False) == pytest.approx(0.6 * 5 * 200, rel=0.1)


@given(st.lists(unit, min_size=1))
def test_imbalance_divergence_is_jensen_shannon(probabilities):
    def divergence(p):
        middle = np.array([p + 0.5, 1.5 - p]) / 2
        return (entropy([p, 1 - p], middle) + entropy([0.5, 0.5], middle)) / 2

    wanted = 100 * np.mean([divergence(p) for p in probabilities])
    assert imbalance_divergence(probabilities) == pytest.approx(wanted, abs=0.006)
