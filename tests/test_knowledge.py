import gzip
import sqlite3
from contextlib import closing

import pytest
from toy_corpus import EDGES, dump_of, serving, toy_index

from propter.errors import InputError
from propter.knowledge.building import FACTS_PER_RELATION, build_index
from propter.knowledge.facts import TUPLE_RELATIONS, WORDING
from propter.knowledge.index import KnowledgeIndex

PACKED = gzip.compress(dump_of(EDGES).encode())


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return KnowledgeIndex(toy_index(tmp_path_factory.mktemp("knowledge")))


def sentences(facts):
    return [fact.sentence for fact in facts]


def test_the_papers_relations():
    assert (len(WORDING), len(TUPLE_RELATIONS)) == (19, 11)


def test_facts_are_english_in_known_relations_and_strongest_first(index):
    assert sentences(index.facts("storm")) == [
        "storm is a weather.",
        "storms causes flood.",
        "storm causes damage.",
        "storm causes power cut.",
    ]


@pytest.mark.parametrize(
    ("term", "same"), [("Storms", "storm"), ("broke out", "break out"), ("big floods", "flood")]
)
def test_look_ups_are_lemmatised(index, term, same):
    assert index.facts(term) == index.facts(same) != []


def test_senses_merge_and_either_end_matches(index):
    assert index.facts("temblor") == index.facts("earthquake")
    assert [fact.weight for fact in index.facts("temblor")] == [2.0]


@pytest.mark.parametrize("term", ["", "?", "unheard", "' OR 1 --", "\ud800", "a\0b"])
def test_unknown_terms_have_no_facts(index, term):
    assert index.facts(term) == []


def test_tuples_are_the_best_two_of_each_of_cf_ecis_relations(index):
    assert [fact.tail for fact in index.tuples("storm", 2)] == ["flood", "damage"]


def test_the_index_keeps_the_strongest_of_a_relation(tmp_path):
    edges = [("Causes", "en/storm", f"en/thing{n}", float(n)) for n in range(20)]
    facts = KnowledgeIndex(toy_index(tmp_path, edges)).facts("storm")
    assert [fact.weight for fact in facts] == list(range(19, 19 - FACTS_PER_RELATION, -1))


def test_build_from_a_url_and_show(tmp_path, run, monkeypatch):
    monkeypatch.setenv("PROPTER_CACHE", str(tmp_path / "cache"))
    assert "propter knowledge build" in run("knowledge", "show", "temblor").stderr
    (tmp_path / "dump.csv.gz").write_bytes(PACKED)
    with serving(tmp_path) as (address, _):
        assert run("knowledge", "build", f"{address}/dump.csv.gz").returncode == 0
        with pytest.raises(InputError, match=r"cannot download.*404"):
            build_index(f"{address}/absent.csv.gz", tmp_path / "other.sqlite")
    assert "temblor is a synonym of earthquake." in run("knowledge", "show", "temblors").stdout


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.csv.gz", PACKED[:-30], "cut short"),
        ("plain.csv.gz", b"text", "not gzip"),
        ("commas.csv", b"a,b,c,d,e\n", "line 1: expected ConceptNet's five"),
        ("empty.csv", b"", "no English facts"),
    ],
)
def test_a_bad_dump_leaves_the_old_index(tmp_path, name, content, message):
    file = toy_index(tmp_path)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        build_index(str(tmp_path / name), tmp_path / "index.sqlite")
    assert KnowledgeIndex(file).facts("storm")


def test_foreign_and_newer_files_are_refused(tmp_path):
    file = toy_index(tmp_path)
    with pytest.raises(InputError, match="not a usable knowledge index"):
        KnowledgeIndex(tmp_path / "edges.csv")
    with pytest.raises(InputError, match="is an input"):
        build_index(str(tmp_path / "edges.csv"), tmp_path / "edges.csv")
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="Upgrade"):
        KnowledgeIndex(file)
