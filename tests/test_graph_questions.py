import json

import pytest
from graph_samples import hostile, passage, plant, stating
from pages import blocks, run_blocks

from propter import write_jsonl
from propter.graph.causal import build_graph
from propter.graph.terms import UnknownTermError


def outline(findings):
    return {found.name: outline(found.chain) or found.stop for found in findings}


def chain(*pairs):
    return build_graph(stating(*pair.split(">"), index) for index, pair in enumerate(pairs))


def test_why_ranks_the_causes_of_every_event_that_the_term_names():
    answer = build_graph(plant()).why("Outages")
    assert answer.matches == ["outage", "long outage"]
    assert [(f.name, f.documents) for f in answer.findings] == [
        ("pump failure", 3),
        ("disk failure", 1),
    ]
    assert (answer.documents, answer.total) == (4, 2)


def test_a_document_counts_once_over_several_matches():
    document = passage("[1 Rain] caused [2 floods] and [3 flash *floods*].", "1>2 1>3")
    assert [found.documents for found in build_graph([document]).why("flooding").findings] == [1]


@pytest.mark.parametrize(
    ("term", "causes"),
    [
        ("flood", ["rain"]),
        ("flood warnings", ["forecast"]),
        ("no floods", ["dyke"]),
        ("valve", ["signal"]),
        ("the valve opened", ["signal"]),
        ("valve didn't open", ["rust"]),
    ],
)
def test_a_term_names_the_event_itself_and_not_its_negation(term, causes):
    documents = [
        passage("The [1 rain] caused [2 flash *flooding*]."),
        passage("The [1 forecast] led to a [2 flood *warning*]."),
        passage("Thanks to the [1 dyke] there was [2 no *flood*]."),
        passage("Because of [1 rust] the [2 valve did not *open*]."),
        passage("Because of a [1 signal] the [2 valve *opened*]."),
    ]
    assert [found.name for found in build_graph(documents).why(term).findings] == causes


def test_depth_reaches_root_causes_and_final_effects():
    graph = chain("rust>leak", "leak>fire", "fire>outage")
    assert outline(graph.why("outage", depth=2).findings) == {"fire": {"leak": "depth"}}
    assert outline(graph.why("outage", depth=9).findings) == {"fire": {"leak": {"rust": "end"}}}
    assert outline(graph.effects("leak", depth=9).findings) == {"fire": {"outage": "end"}}


def test_depth_survives_cycles_and_follows_an_event_once():
    graph = chain("load>outage", "retry>load", "load>retry", "outage>retry", "retry>outage")
    assert outline(graph.why("outage", depth=12).findings) == {
        "load": {"retry": "repeat"},
        "retry": {"outage": "cycle", "load": "repeat"},
    }
    ring = chain("load>outage", "retry>load", "load>retry")
    assert outline(ring.why("outage", depth=12).findings) == {"load": {"retry": {"load": "cycle"}}}


def test_an_undirected_link_answers_both_questions_and_says_so():
    graph = build_graph([stating("fire", "smoke", directed=False)])
    for answer in (graph.why("fire"), graph.effects("fire")):
        assert [(found.name, found.directed) for found in answer.findings] == [("smoke", False)]


@pytest.mark.parametrize(("term", "near"), [("outtage", "outage"), ("fan failure", "disk failure")])
def test_an_unknown_term_suggests_near_ones(term, near):
    with pytest.raises(UnknownTermError, match="Did you mean") as caught:
        build_graph(plant()).why(term)
    assert near in caught.value.suggestions


@pytest.fixture
def results(tmp_path):
    write_jsonl([*plant(), *hostile()], tmp_path / "results.json")
    return tmp_path / "results.json"


def test_why_prints_quotations_that_cannot_steer_the_terminal(run, results):
    shown = run("why", results, "outage", "--depth", 2).stdout
    assert "1. pump failure  (3 documents, confidence 0.95)" in shown
    assert "“A pump failure caused an outage on Friday.” [b]" in shown
    assert "Corrosion  (1 document, confidence 0.90, root cause)" in shown
    assert "[bold]" in shown
    assert "\x1b" not in shown


def test_effects_prints_json_for_the_chosen_documents(run, results):
    done = run("effects", results, "pump failure", "--where", "site=Leeds", "--json")
    (finding,) = json.loads(done.stdout)["findings"]
    assert (finding["documents"], finding["evidence"][0]["document"]) == (2, "c")


def test_commands_refuse_with_one_message(run, results):
    before = results.read_bytes()
    for arguments, message in [
        (("graph", results, "-o", results), "is an input"),
        (("graph", results, "-o", results.with_suffix(".png")), "must end in one of .html"),
        (("why", results, "outage", "--where", "Leeds"), "FIELD=VALUE"),
        (("why", results, "outage", "--threshold", 1), "no links to ask about"),
        (("why", results, "outtage"), "Did you mean 'outage'"),
    ]:
        done = run(*arguments)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert message in done.stderr
    assert results.read_bytes() == before


def test_the_examples_in_the_docs_run(tmp_path):
    assert "Causes of outage" in run_blocks(blocks("graph.md", "sh"), "sh", tmp_path)
    assert "outage" in run_blocks(blocks("graph.md", "python"), "python", tmp_path)
    assert (tmp_path / "report.html").exists()
