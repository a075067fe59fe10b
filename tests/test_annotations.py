"""The exports of brat, Label Studio and doccano, and results written for people to correct."""

import json
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import blocks, run_blocks

from propter import Document, Event, Link, write_jsonl
from propter.corpora import Guidelines, read_corpus
from propter.errors import InputError
from propter.formats.annotations.brat_output import write_brat
from propter.formats.annotations.label_studio_output import write_tasks
from propter.gold import Gold

EXAMPLES = Path(__file__).parent.parent / "examples" / "annotations"
TEXT = "The storm caused a flood. Roads closed and crews arrived."
WORDS = "storm", "flood", "closed", "arrived"


def links(document):
    return [(link.cause.text, link.effect.text) for link in document.links]


def decides(document, first, second):
    events = {event.text: event for event in document.events}
    return Gold(document).decides(events[first], events[second])


def span(word, text=TEXT):
    return text.index(word), text.index(word) + len(word)


def brat(folder, *lines, text=TEXT, words=WORDS, **guidelines):
    marks = [
        f"T{number}\tEvent {' '.join(map(str, span(word, text)))}\t{word}"
        for number, word in enumerate(words, 1)
    ]
    (folder / "a.txt").write_bytes(text.encode())
    (folder / "a.ann").write_bytes("\n".join([*marks, *lines]).encode())
    (document,) = read_corpus(folder, None, Guidelines(**guidelines))
    return document


def result(*relations, text=TEXT):
    regions = [
        {
            "id": word,
            "type": "labels",
            "to_name": "text",
            "value": dict(zip(("start", "end"), span(word, text), strict=True), text=word),
        }
        for word in WORDS
    ]
    arrows = [{"type": "relation", "from_id": "storm", "to_id": "flood"} | r for r in relations]
    return [*regions, *arrows]


def read_json(folder, records, **guidelines):
    (folder / "export.json").write_text(json.dumps(records))
    return read_corpus(folder / "export.json", None, Guidelines(**guidelines))


def task(*relations):
    return {"id": 7, "data": {"text": TEXT}, "annotations": [{"result": result(*relations)}]}


@pytest.mark.parametrize(
    "lines",
    [
        ["R1\tCAUSES Arg1:T1 Arg2:T2\t"],
        ["R1\tcause Arg2:T2 Arg1:T1"],
        ["R1\tCaused_by Arg1:T2 Arg2:T1"],
        ["R1\tcausedBy Effect:T2 Cause:T1"],
        ["E1\tEvent:T1", "E2\tEvent:T2", "R1\tCauses Arg1:E1 Arg2:E2"],
        ["E1\tFlood:T2 Cause:T1"],
        ["T9\tConsequence 10 16\tcaused", "E1\tConsequence:T9 Effect:T2 Cause:T1"],
        ["T9\tCausation 10 16\tcaused", "E1\tCausation:T9 Theme:T2 Cause:T1"],
        ["T9\tEffect 3 10\t storm ", "R1\tCause Arg1:T9 Arg2:T2", "#1\tAnnotatorNotes T9\tsure"],
    ],
)
def test_each_way_that_brat_says_cause(tmp_path, lines):
    document = brat(tmp_path, *lines)
    assert links(document) == [("storm", "flood")]
    assert tuple(event.text for event in document.events) == WORDS


@pytest.mark.parametrize("attribute", ["A1\tDegree E1 Inhibit", "M1\tNegation E1"])
def test_a_negated_statement_is_no_cause(tmp_path, attribute):
    statement = "T9\tConsequence 10 16\tcaused", "E1\tConsequence:T9 Cause:T1 Effect:T2"
    document = brat(tmp_path, *statement, attribute)
    assert not document.links
    assert decides(document, "storm", "flood")


def test_a_discontinuous_span_keeps_its_longest_fragment_as_trigger(tmp_path):
    document = brat(tmp_path, "T1\tEvent 3 6;12 17\twas tired", text="He was very tired.", words=())
    assert [(event.text, event.name) for event in document.events] == [("tired", "was very tired")]


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("a\r\nb\r\nstorm", 6),
        ("a\r\nb\r\nstorm", 4),
        ("\ufeffa storm", 3),
        ("\ufeffa storm", 2),
        ("🌧🌧 storm hit", 3),
        ("🌧🌧 storm hit", 5),
    ],
)
def test_the_quote_settles_how_offsets_were_counted(tmp_path, text, counted):
    document = brat(tmp_path, f"T1\tEvent {counted} {counted + 5}\tstorm\r", text=text, words=())
    assert [event.text for event in document.events] == ["storm"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("T9\tEvent 5 10\tstorm", r"a.ann: span 'T9' says 'storm'"),
        ("T9 Event 4 9 storm", "line 5 .* not separated by tabs"),
        ("T1\tEvent 4 9\tstorm", "line 5 .* used twice"),
        ("R1\tCause Arg1:T1 Arg2:T77", "'T77', which is not a span"),
    ],
)
def test_bad_standoff_is_named(tmp_path, line, message):
    with pytest.raises(InputError, match=message):
        brat(tmp_path, line)


def test_an_unmapped_label_is_listed_and_not_learned_as_no(tmp_path, capsys):
    lines = "R1\tCause Arg1:T1 Arg2:T2", "R2\tBrings Arg1:T3 Arg2:T4"
    document = brat(tmp_path, *lines, pairs="all")
    assert "unmapped: 'Brings' (1)" in capsys.readouterr().err
    assert not decides(document, "closed", "arrived")
    assert decides(document, "storm", "closed")
    assert ("closed", "arrived") in links(brat(tmp_path, *lines, cause=["brings"]))
    assert ("arrived", "closed") in links(brat(tmp_path, *lines, caused_by=["brings"]))
    assert decides(brat(tmp_path, *lines, not_cause=["brings"]), "closed", "arrived")


def test_an_unmapped_label_never_hides_a_linked_event(tmp_path):
    lines = "R1\tCause Arg1:T1 Arg2:T2", "R2\tCause Arg1:T3 Arg2:T4", "R3\tBrings Arg1:T2 Arg2:T3"
    document = brat(tmp_path, *lines, pairs="all")
    assert not decides(document, "flood", "closed")
    assert all(document.annotation.covers(event.start) for event in document.events)


def test_what_was_annotated_is_judged_from_the_labels(tmp_path):
    within, across = "R1\tCause Arg1:T1 Arg2:T2", "R2\tCause Arg1:T2 Arg2:T3"
    dense = brat(tmp_path, within).annotation
    assert (dense.events, dense.pairs) == ("all", "sentence")
    assert brat(tmp_path, within, across).annotation.pairs == "all"
    assert brat(tmp_path).annotation.pairs == "listed"
    assert brat(tmp_path, within, words=WORDS[:2]).annotation.events == "linked"
    assert brat(tmp_path, within, text="Rain fell. " * 30 + TEXT).annotation.events == "linked"
    person = "T9\tPerson 43 48\tcrews"
    assert brat(tmp_path, within, person).annotation.events == "linked"
    assert brat(tmp_path, within, person, event=["event"]).annotation.events == "all"
    clauses = "The storm caused a flood", "Roads closed and crews arrived"
    assert brat(tmp_path, within, words=clauses).annotation.events == "none"
    unread = brat(tmp_path, within, text=TEXT + " Rain fell." * 60).annotation
    assert unread.covers(len(TEXT) - 2) and not unread.covers(len(TEXT) + 1)


def test_texts_in_one_file_can_be_split(tmp_path):
    text, cause = f"Nothing marked.\n***\n{TEXT}", "R1\tCause Arg1:T1 Arg2:T2"
    document = brat(tmp_path, cause, text=text, split_at="***")
    assert (document.id, document.text, links(document)) == ("a:2", TEXT, [("storm", "flood")])
    with pytest.raises(InputError, match="crosses the line"):
        brat(tmp_path, cause, text=TEXT.replace(" caused ", "\n***\n"), split_at="***")


def test_brat_is_recognised_as_a_folder_an_archive_or_either_file(tmp_path):
    folder = read_corpus(EXAMPLES / "brat")
    assert read_corpus(shutil.make_archive(tmp_path / "brat", "zip", EXAMPLES / "brat")) == folder
    assert read_corpus(EXAMPLES / "brat/gate.ann") == folder[1:]
    assert read_corpus(EXAMPLES / "brat/gate.txt") == folder[1:]


@pytest.mark.parametrize(
    ("direction", "label", "expected"),
    [
        ("right", "Causes", ("storm", "flood", True)),
        ("left", "Causes", ("flood", "storm", True)),
        ("left", "caused by", ("storm", "flood", True)),
        ("bi", "Causes", ("storm", "flood", False)),
    ],
)
def test_label_studio_directions(tmp_path, direction, label, expected):
    (document,) = read_json(tmp_path, [task({"direction": direction, "labels": [label]})])
    assert [(ln.cause.text, ln.effect.text, ln.directed) for ln in document.links] == [expected]


@pytest.mark.parametrize("bare", [{}, {"labels": []}, {"labels": None}])
def test_a_bare_arrow_is_a_cause_only_where_no_other_kind_is_drawn(tmp_path, capsys, bare):
    assert links(read_json(tmp_path, [task(bare)])[0]) == [("storm", "flood")]
    mixed = [task(bare), task({"labels": ["before"]})]
    assert not read_json(tmp_path, mixed)[0].links
    assert "unmapped: no label (1)" in capsys.readouterr().err
    assert read_json(tmp_path, mixed, cause=[""])[0].links


def test_label_studio_takes_one_submitted_annotation(tmp_path, capsys):
    right, left = result({}), result({"direction": "left"})
    choices = [
        [{"result": right}, {"result": left, "was_cancelled": True}],
        [{"result": right, "ground_truth": True}, {"result": left, "updated_at": "2025"}],
        [{"result": right, "updated_at": "2025"}, {"result": left, "updated_at": "2024"}],
        [{"result": left, "was_cancelled": True}],
        [],
    ]
    tasks = [task() | {"annotations": each, "predictions": [{"result": left}]} for each in choices]
    assert list(map(links, read_json(tmp_path, tasks))) == [[("storm", "flood")]] * 3
    assert "cancelled annotations (2)" in capsys.readouterr().err


def test_label_studio_finds_the_field_that_was_shown(tmp_path):
    data = {"text": "A long title of no interest. " * 5, "body": TEXT}
    (document,) = read_json(tmp_path, [task({}) | {"data": data}])
    assert (document.id, document.text, document.meta) == (7, TEXT, {"text": data["text"]})


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": TEXT, "label": [], "annotator": 1, "annotation_id": 1}, "JSON-MIN.*lost"),
        ({"text": TEXT, "label": [[4, 9, "Event"]]}, "doccano export has spans but no relations"),
        (task({"direction": "up"}), "record 1: .*direction"),
        ({"text": "a", "entities": [{"id": 1, "start_offset": 0, "end_offset": 9}]}, "outside"),
    ],
)
def test_unusable_exports_say_why(tmp_path, record, message):
    with pytest.raises(InputError, match=message):
        read_json(tmp_path, [record])


@st.composite
def labelled(draw):
    gaps = st.text(" a.\n\r\t🌧é", max_size=4)
    words = st.sampled_from(["storm", "🔥", "shut\r\ndown", "a\\nb", "洪水", "a\tb"])
    text, events = draw(gaps), []
    for number, word in enumerate(draw(st.lists(words, min_size=2, max_size=4))):
        events.append(Event(number, len(text), len(text) + len(word), word))
        text += word + draw(gaps)
    pairs = draw(
        st.lists(st.permutations(events).map(lambda e: tuple(e[:2])), unique=True, max_size=3)
    )
    return Document(
        text, "d1", events, [Link(*pair, directed=draw(st.booleans())) for pair in pairs]
    )


def essence(document):
    arrows = {(ln.cause.start, ln.effect.start, ln.directed) for ln in document.links}
    return document.id, document.text, [(e.start, e.end) for e in document.events], arrows


@given(labelled())
def test_round_trips_and_utf16_offsets_keep_every_span_and_link(document):
    def units(offset):
        return len(document.text[:offset].encode("utf-16-le")) // 2

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_brat([document], folder / "brat")
        assert essence(*read_corpus(folder / "brat")) == essence(document)

        write_tasks([document], folder / "tasks.json")
        (written,) = json.loads((folder / "tasks.json").read_text())
        accepted = written | {"annotations": written["predictions"]}
        assert essence(*read_json(folder, [accepted])) == essence(document)

        entities = [
            {"id": e.id, "start_offset": units(e.start), "end_offset": units(e.end)}
            for e in document.events
        ]
        example = {"id": "d1", "text": document.text, "entities": entities}
        assert essence(*read_json(folder, [example]))[:3] == essence(document)[:3]


def test_uncorrected_predictions_are_not_labels(tmp_path):
    write_tasks(read_corpus(EXAMPLES / "brat"), tmp_path / "tasks.json")
    with pytest.raises(InputError, match="found no label-studio documents"):
        read_corpus(tmp_path / "tasks.json")


def test_brat_output_stays_in_its_folder_and_spares_corrections(tmp_path):
    documents = [Document(str(n), name) for n, name in enumerate(["../x", "A", "a", "a", "", None])]
    write_brat(documents, tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert len({path.name.lower() for path in tmp_path.glob("out/[!.]*.txt")}) == len(documents)
    with pytest.raises(InputError, match="already exists"):
        write_brat(documents, tmp_path / "out")


@pytest.mark.parametrize(("source", "output"), [("a.ann", "a.txt"), (".", "a.ann")])
def test_convert_overwrites_no_part_of_its_input(run, tmp_path, source, output):
    brat(tmp_path)
    before = (tmp_path / output).read_bytes()
    assert "choose another output" in run("convert", source, "-o", output, cwd=tmp_path).stderr
    assert (tmp_path / output).read_bytes() == before


def test_check_finds_each_fault(run, tmp_path):
    storm, flood, part = (
        Event(0, 4, 9, "storm"),
        Event(1, 19, 24, "flood"),
        Event(2, 32, 37, "close"),
    )
    faulty = [Link(storm, storm), Link(storm, flood), Link(flood, storm)]
    write_jsonl([Document(TEXT, "a", [storm, flood, part], faulty)], tmp_path / "train.jsonl")
    write_jsonl([Document(f"{TEXT.upper()}\n", "b", events_given=True)], tmp_path / "test.jsonl")
    done = run("check", "train.jsonl", "test.jsonl", "--json", cwd=tmp_path)
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert report["counts"]["train.jsonl"]["links_within_sentences"] == 3
    assert [(problem["kind"], problem["document"]) for problem in report["problems"]] == [
        ("conflicting directions", "a"),
        ("document in two splits", "b"),
        ("offset misses a word boundary", "a"),
        ("self-link", "a"),
    ]


def test_because(corpus):
    documents = read_corpus(corpus("BECAUSE"), "brat")
    assert (len(documents), sum(len(document.links) for document in documents)) == (15, 354)
    assert {event.type for d in documents for event in d.events} == {"Argument", "Note"}
    assert {document.annotation.events for document in documents} == {"none"}


def test_caters(corpus):
    stories = read_corpus(corpus("CaTeRS"), None, Guidelines(split_at="***"))
    assert (len(stories), sum(len(story.links) for story in stories)) == (280, 286)
    assert Counter((s.annotation.events, s.annotation.pairs) for s in stories) == {
        ("all", "all"): 280
    }


def test_the_docs_round_trip_trains_a_model(tmp_path):
    pytest.importorskip("torch")
    output = run_blocks(blocks("annotations.md", "sh"), "sh", tmp_path)
    assert "No problems found" in output
    assert output.count("undirected, all") == 2
    assert (tmp_path / "my-model" / "config.json").exists()
    output = run_blocks(blocks("annotations.md", "python"), "python", tmp_path)
    assert output.splitlines() == ["[('Smoke', 'evacuation')]", "[('fog', 'delay')]"]
