import csv
from pathlib import Path

import pytest
from graph_samples import passage
from hypothesis import given
from hypothesis import strategies as st

from propter.graph.causal import build_graph
from propter.graph.names import key_of
from propter.graph.words import Merge

PAIRS = Path(__file__).parent.parent / "data" / "merging" / "pairs.tsv"


def merged(one, other, merge):
    return key_of(*one.split("*"), merge) == key_of(*other.split("*"), merge)


@pytest.mark.parametrize(
    ("one", "other", "from_level"),
    [
        ("*Storms*", "the *storm*", Merge.STRICT),
        ("prices *rose*", "*rising* prices", Merge.STRICT),
        ("*destroyed* about 300 homes", "two homes were *destroyed*", Merge.STRICT),
        ("valve didn't *open*", "valve did not *open*", Merge.STRICT),
        ("valve *failed* to open", "valve cannot *open*", Merge.STRICT),
        ("*lack* of rain", "no *rain*", Merge.STRICT),
        ("*pump failure*", "*failure* of the pump", Merge.STRICT),
        ("*quake*", "*earthquake*", Merge.NORMAL),
        ("pump *failed*", "pump *failure*", Merge.NORMAL),
        ("heavy *rainfall*", "*rain*", Merge.NORMAL),
        ("*killed* 12 people", "*deaths*", Merge.NORMAL),
        ("*typhoon*", "*hurricane* in Cuba", Merge.EAGER),
    ],
)
def test_names_merge_from_a_level_on(one, other, from_level):
    levels = list(Merge)
    assert [m for m in levels if merged(one, other, m)] == levels[levels.index(from_level) :]


@pytest.mark.parametrize("merge", Merge)
@pytest.mark.parametrize(
    "pair",
    [
        "prices *rose*|prices *fell*",
        "*increase*|*decrease*",
        "sales *surged*|sales *slumped*",
        "valve *opened*|valve *closed*",
        "*won*|*lost*",
        "*bought* shares|*sold* shares",
        "*imports*|*exports*",
        "*connected*|*disconnected*",
        "pump *started*|pump *stopped*",
        "high *pressure*|low *pressure*",
        "heavy *rain*|light *rain*",
        "good *harvest*|bad *harvest*",
        "*logged* in|*logged* out",
        "*turned* on the pump|*turned* off the pump",
        "valve *opened*|valve did not *open*",
        "valve *opened*|valve failed to *open*",
        "valve *failed* to open|valve *failed* to close",
        "*injuries*|no *injuries*",
        "3 *errors*|0 *errors*",
        "*compliance*|*non-compliance*",
        "pump *failure*|disk *failure*",
        "pump 3 *failed*|pump 4 *failed*",
        "*error* 404|*error* 500",
        "hepatitis A *outbreak*|hepatitis *outbreak*",
        "train *delay*|training *delay*",
        "heavy water *leak*|water *leak*",
        "*fire*|*fired*",
        "Spain *invaded* France|France *invaded* Spain",
        "Spain *invaded* France|Spain was *invaded* by France",
    ],
)
def test_opposites_negations_and_other_participants_never_merge(pair, merge):
    assert not merged(*pair.split("|"), merge)


@given(st.text(max_size=20), st.text(min_size=1, max_size=10), st.sampled_from(Merge))
def test_no_name_merges_with_its_negation(subject, trigger, merge):
    plain = key_of(f"{subject} ", trigger, "", merge)
    assert plain != key_of(f"{subject} did not ", trigger, "", merge)


def test_a_negation_outside_the_phrase_joins_the_name():
    documents = [
        passage("The valve did not [1 open], causing a [2 leak]."),
        passage("The valve was [1 open], causing a [2 leak]."),
        passage("Injuries: No\n[1 Frost] caused a [2 leak]."),
    ]
    assert {edge.cause for edge in build_graph(documents).edges()} == {"not open", "open", "Frost"}


def test_the_default_keeps_its_precision_on_the_labelled_pairs():
    pairs = csv.DictReader(PAIRS.read_text("utf-8").splitlines(), delimiter="\t")
    labels = [pair["label"] for pair in pairs if merged(pair["one"], pair["other"], Merge.NORMAL)]
    assert len(labels) > 200
    assert labels.count("same") / len(labels) > 0.98
