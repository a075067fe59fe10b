import json
from dataclasses import replace

import pytest

import propter
from propter import Annotation, Document, Event, Link
from propter.corpora.passages import parse_passage
from propter.errors import InputError
from propter.evaluation import evaluate_predictions
from propter.scoring import Counts, score

TEXT = "[1 Rain] caused a [2 flood] and a [3 landslide]. [4 Delays] followed."


def labelled(links, **annotation):
    return replace(parse_passage(f"prose | {TEXT} | {links}"), annotation=Annotation(**annotation))


def test_counts_by_scope_and_direction():
    scores = score([labelled("1>2 1>3 3>4")], [labelled("1>2 3>1 2>3 1>4")])
    assert scores.undirected.intra == Counts(tp=2, fp=1, fn=0, pairs=3)
    assert scores.directed.intra == Counts(tp=1, fp=2, fn=1, pairs=3)
    assert scores.undirected.inter == Counts(tp=0, fp=1, fn=1, pairs=3)
    everything = scores.undirected.all
    assert (everything.precision, round(everything.recall), round(everything.f1)) == (50, 67, 57)


def test_predicting_both_directions_counts_once():
    assert score([labelled("1>2")], [labelled("1>2 2>1")]).undirected.all == Counts(1, 0, 0, 6)


def test_a_gold_link_without_direction_accepts_either():
    gold = labelled("1>2")
    gold.links = [replace(gold.links[0], directed=False)]
    assert score([gold], [labelled("2>1")]).directed.all.tp == 1
    assert score([labelled("1>2")], [gold]).directed.all.tp == 0


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        ({"pairs": "sentence"}, Counts(1, 2, 0, 3)),
        ({"spans": ((0, 36),)}, Counts(1, 2, 0, 3)),
        ({"pairs": "listed", "negatives": (("3", "1"),)}, Counts(1, 1, 0, 2)),
        ({"pairs": "none"}, Counts(1, 0, 0, 1)),
    ],
)
def test_only_annotated_pairs_count(annotation, expected):
    scores = score([labelled("1>2", **annotation)], [labelled("1>2 1>3 2>3 3>4")])
    assert scores.undirected.all == expected


def test_listed_pairs_are_reported_beside_every_pair():
    scores = score([labelled("1>2", negatives=(("1", "3"),))], [labelled("1>2 1>3 2>3")])
    assert (scores.listed, scores.undirected.all) == (Counts(1, 1, 0, 2), Counts(1, 2, 0, 6))


def test_found_events_match_by_overlap_and_never_by_id_alone():
    gold = labelled("1>2")
    rain, flood = Event("2", 0, 4, "Rain"), Event("x", 12, 19, "a flood")
    caused = Event("1", 5, 11, "caused")
    found = Document(
        gold.text, None, [rain, caused, flood], [Link(rain, flood), Link(caused, flood)]
    )
    scores = score([gold], [found])
    assert scores.events == Counts(2, 1, 2)
    assert scores.directed.all == Counts(1, 1, 0, 6)


def test_predictions_are_paired_whatever_their_order():
    other = parse_passage("forward | [1 Frost] caused [2 cracks]. | 1>2")
    assert (
        evaluate_predictions([labelled("1>2"), other], [other, labelled("1>2")]).directed.all.f1
        == 100
    )
    with pytest.raises(InputError, match="gold document 2"):
        evaluate_predictions([labelled("1>2"), other], [labelled("1>2")])


def test_the_command_scores_a_model_and_its_results_alike(run, tmp_path):
    gold, results = tmp_path / "gold.jsonl", tmp_path / "results.jsonl"
    propter.write_jsonl([labelled("1>2 1>3 3>4")], gold)
    run("extract", gold, "-o", results, check=True)
    of_model = json.loads(run("evaluate", gold, "--json").stdout)
    of_results = json.loads(run("evaluate", gold, "--predictions", results, "--json").stdout)
    assert of_model["links"] == of_results["links"]
    assert of_model["links"]["directed"]["intra"]["tp"] == 2
    assert "directed, across sentences" in run("evaluate", gold).stdout
