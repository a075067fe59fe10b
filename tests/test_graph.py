import csv
import json
import shutil
import subprocess
from collections import defaultdict
from dataclasses import replace

import networkx
import pytest
from graph_samples import HOSTILE, hostile, passage, plant, stating
from hypothesis import given
from hypothesis import strategies as st

from propter import Document, PropterError
from propter.graph.causal import build_graph


def counts(graph):
    return {(edge.cause, edge.effect): edge.documents for edge in graph.edges()}


def test_links_merge_into_ranked_edges_with_their_best_evidence():
    graph = build_graph(plant())
    first, *_ = graph.edges(evidence=2)
    assert (first.cause, first.effect, first.documents) == ("pump failure", "outage", 3)
    assert first.confidence == 0.95
    assert [found.document for found in first.evidence] == ["b", "c"]
    assert first.evidence[0].sentence == "A pump failure caused an outage on Friday."
    assert graph.counts() == {"documents": 6, "duplicates": 0, "nodes": 6, "edges": 4}


def test_repeats_duplicates_and_links_to_the_same_event_do_not_count():
    twice = passage("A [1 quake] hit. The [2 earthquake] caused a [3 fire].", "1>2 1>3 2>3")
    graph = build_graph([twice, replace(twice, id="copy")])
    assert counts(graph) == {("quake", "fire"): 1}
    assert graph.counts()["duplicates"] == 1


NAMES = st.sampled_from(["storm", "flood", "fire", "strike"])


@given(st.lists(st.tuples(NAMES, NAMES, st.integers(0, 3), st.floats(0, 1)), max_size=20))
def test_edges_agree_with_a_plain_count(links):
    documents = [stating(cause, effect, id, score=score) for cause, effect, id, score in links]
    scores = defaultdict(dict)
    for cause, effect, id, score in links:
        if cause != effect:
            scores[cause, effect].setdefault(id, score)
    edges = list(build_graph(documents).edges())
    found = [(edge.documents, edge.confidence) for edge in edges]
    assert found == sorted(found, reverse=True)
    assert {(e.cause, e.effect): (e.documents, e.confidence) for e in edges} == {
        pair: (len(each), max(each.values())) for pair, each in scores.items()
    }


def test_undirected_links_are_one_edge_apart_from_directed_ones():
    documents = [
        stating("fire", "smoke", 1, directed=False),
        stating("smoke", "fire", 2, directed=False),
        stating("fire", "smoke", 3),
    ]
    edges = build_graph(documents).edges()
    assert [(edge.directed, edge.documents) for edge in edges] == [(False, 2), (True, 1)]


@pytest.mark.parametrize(
    ("where", "documents"),
    [
        ({"Site": "LEEDS"}, 3),
        ({"site": ["York", "Hull"]}, 3),
        ({"year": "2024"}, 2),
        ({"year": 2024, "site": "York"}, 1),
    ],
)
def test_where_filters_by_meta(where, documents):
    assert build_graph(plant(), where=where).counts()["documents"] == documents


def test_a_duplicate_that_the_filter_drops_does_not_hide_its_copy():
    documents = [stating("fire", "smoke", site=site) for site in ("York", "Leeds")]
    assert counts(build_graph(documents, where={"site": "Leeds"})) == {("fire", "smoke"): 1}


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        (plant(), {"where": {"town": "Leeds"}}, "none has the field 'town'.*'site'"),
        (plant(), {"where": {"site": "Leds"}}, "values of 'site' are .*'leeds'"),
        (plant(), {"merge": "all"}, "strict, normal, eager"),
        (plant(), {"threshold": 50}, "between 0 and 1"),
        ([Document("Raw text.")], {}, "run `propter extract`"),
    ],
)
def test_mistakes_are_named(documents, options, message):
    with pytest.raises(PropterError, match=message):
        build_graph(documents, **options)


def test_the_threshold_recounts_documents():
    assert counts(build_graph(plant(), threshold=0.7))["pump failure", "outage"] == 2


def test_evidence_across_sentences_knows_its_page_and_leaves_out_what_lies_between():
    marked = "Title here. The [2 town *flooded*]. Nobody was there. A [1 dam had *burst*]."
    document = passage(marked, id="a.pdf", source="a.pdf", page_starts=[0, 12, 60])
    (found,) = next(build_graph([document]).edges()).evidence
    assert found.place == "a.pdf, page 2"
    assert found.sentence == "The town flooded. … A dam had burst."
    marks = [part for part in found.parts() if part[1]]
    assert marks == [("town flooded", "effect"), ("dam had burst", "cause")]
    assert document.text[slice(*found.cause)] == "dam had burst"


def test_an_endless_sentence_is_quoted_in_part():
    filler = "and so on " * 2000
    document = passage(f"{filler}a [1 leak] {filler}caused a [2 fire] {filler}")
    (found,) = next(build_graph([document]).edges()).evidence
    assert len(found.sentence) < 1000
    assert [text for text, role in found.parts() if role] == ["leak", "fire"]


def test_networkx_and_the_table():
    graph = build_graph(plant())
    network = graph.to_networkx()
    assert networkx.ancestors(network, "outage") == {"pump failure", "Corrosion"}
    assert network["pump failure"]["outage"][0]["documents"] == 3
    table = graph.table()
    assert [row["document"] for row in table] == list("abcdef")
    wanted = {"cause": "pump failure", "cause_phrase": "pumps failed", "meta.site": "leeds "}
    assert wanted.items() <= table[2].items()


@pytest.fixture
def saved(tmp_path):
    def saved(suffix):
        build_graph(hostile()).save(tmp_path / f"graph{suffix}")
        return tmp_path / f"graph{suffix}"

    return saved


def test_graphml_keeps_any_text_as_text(saved):
    network = networkx.read_graphml(saved(".graphml"))
    assert {HOSTILE[0], HOSTILE[1], "outage"} < set(dict(network.nodes(data="label")).values())
    assert [data["confidence"] for *_, data in network.edges(data=True)] == [0.9] * 4
    assert all(data["directed"] is True for *_, data in network.edges(data=True))


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_dot_keeps_any_text_as_text(saved):
    drawn = json.loads(subprocess.check_output(["dot", "-Tjson", saved(".dot")]))
    labels = [s["text"] for node in drawn["objects"] for s in node["_ldraw_"] if s["op"] == "T"]
    assert sorted(labels) == sorted(node.name for node in build_graph(hostile()).nodes())
    assert len(drawn["edges"]) == 4


def test_csv_holds_no_formula(saved):
    rows = list(csv.DictReader(saved(".CSV").read_text("utf-8-sig").splitlines()))
    assert [row["cause"] for row in rows[:2]] == [HOSTILE[0], f"'{HOSTILE[1]}"]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_json_offsets_point_into_the_documents(saved):
    written = json.loads(saved(".json").read_text("utf-8"))
    assert (written["version"], len(written["nodes"])) == (1, 5)
    for edge, document, text in zip(written["edges"], hostile(), HOSTILE, strict=True):
        assert document.text[slice(*edge["evidence"][0]["cause"])] == text


@pytest.mark.parametrize("suffix", ["html", "graphml", "dot", "csv", "json"])
def test_results_without_links_give_an_empty_graph(tmp_path, suffix):
    graph = build_graph([Document("Nothing happened.", events_given=True)])
    graph.save(tmp_path / f"graph.{suffix}")
    assert graph.counts()["edges"] == 0
    assert (tmp_path / f"graph.{suffix}").stat().st_size


@pytest.mark.parametrize("suffix", ["html", "graphml", "dot", "csv", "json"])
def test_without_evidence_no_sentence_is_written(tmp_path, suffix):
    path = tmp_path / f"graph.{suffix}"
    for evidence in (1, 0):
        build_graph(plant()).save(path, evidence=evidence)
        assert ("Friday" in path.read_text("utf-8")) == bool(evidence)
    assert suffix != "html" or '"views":[]' in path.read_text("utf-8")
