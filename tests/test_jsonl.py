import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propter import Annotation, Document, Event, Link, Phrase, read_jsonl, write_jsonl
from propter.errors import InputError
from propter.formats.destination import Destination
from propter.formats.jsonl import decode_json, decode_line, encode_line, from_record
from propter.formats.results import read_results

# A high surrogate is left out, since JSON would join it with a low one that follows.
TEXTS = st.text(st.characters() | st.sampled_from("\0\r\n\u2028\udc80"), min_size=1).filter(
    lambda text: not any("\ud800" <= character < "\udc00" for character in text)
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=5,
)


@st.composite
def documents(draw):
    text, events = draw(TEXTS), []
    for event_id in draw(st.sets(st.integers(0, 9) | st.sampled_from("abc"), max_size=4)):
        start = draw(st.integers(0, len(text) - 1))
        phrase = draw(st.sampled_from([None, Phrase(0, len(text), text)]))
        events.append(Event(event_id, start, start + 1, text[start], phrase, 0.5))
    links = [Link(events[0], event, 0.25, draw(st.booleans())) for event in events[1:]]
    return Document(
        text,
        draw(st.none() | st.integers() | TEXTS),
        events,
        links,
        draw(st.dictionaries(TEXTS, VALUES, max_size=3)),
        annotation=draw(st.sampled_from([None, Annotation("own", ((0, 1),), pairs="sentence")])),
        events_given=bool(events) or draw(st.booleans()),
    )


@given(documents())
def test_a_document_survives_its_line(document):
    line = encode_line(document)
    assert line.count(b"\n") == 1
    assert decode_line(line) == decode_line(line.decode()) == document
    assert from_record(json.loads(line)) == document


@pytest.mark.parametrize("name", ["out.jsonl", "parts/", "parts.parquet"])
@given(st.lists(documents(), max_size=3))
def test_results_survive_every_kind_of_output(tmp_path_factory, name, written):
    if name.endswith("parquet"):
        pytest.importorskip("pyarrow")
    folder = tmp_path_factory.mktemp("results")
    write_jsonl(written, folder / "done")
    Destination.named(f"{folder}/{name}").publish(folder / "done")
    assert list(read_results(folder / name)) == written


def test_parts_are_read_in_order(tmp_path, monkeypatch):
    monkeypatch.setattr("propter.formats.destination._PART_BYTES", 1)
    written = [Document("text", number) for number in range(12)]
    write_jsonl(written, tmp_path / "done")
    Destination.named(f"{tmp_path}/parts/").publish(tmp_path / "done")
    assert len(list((tmp_path / "parts").iterdir())) == 12
    assert list(read_results(tmp_path / "parts")) == written


FIELDS = st.sampled_from(["id", "text", "events", "links", "meta", "start", "end", "cause"])


@given(
    st.recursive(
        VALUES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(FIELDS, inner)
    ).map(json.dumps)
    | st.text()
)
def test_any_line_is_a_document_or_an_input_error(line):
    try:
        document = decode_line(line)
    except InputError as error:
        assert str(error)
    else:
        assert decode_line(encode_line(document)) == document


def test_only_offsets_are_needed_of_an_event():
    document = decode_line('{"text": "A storm.", "events": [{"start": 2, "end": 7}]}')
    assert document.events == [Event("e0", 2, 7, "storm")]


def test_no_unknown_field_is_lost():
    line = '{"text": "", "site": "a", "source": "b", "n": NaN, "meta": {"site": "c"}}'
    meta = decode_line(line).meta
    assert meta == {"site": "c", "input_site": "a", "input_source": "b", "n": None}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "cut', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"id": 1}', "missing required field `text`"),
        ('{"text": "ab", "events": [{"start": 1, "end": 9}]}', "outside the text"),
        ('{"text": "a", "events": [], "links": [{"cause": 0, "effect": 1}]}', "unknown event"),
        ('{"text": "a", "events": [{"id":0,"start":0,"end":1,"text":"b"}], "links": []}', "says"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    (tmp_path / "a.jsonl").write_text(f'{{"text": "fine"}}\n\n{line}\n')
    with pytest.raises(InputError, match=f"a.jsonl, line 3: .*{message}"):
        list(read_jsonl(tmp_path / "a.jsonl"))


def test_a_failed_write_keeps_the_earlier_file(tmp_path):
    def failing():
        yield Document("new")
        raise InputError("stop")

    write_jsonl([Document("old")], tmp_path / "a.jsonl")
    with pytest.raises(InputError):
        write_jsonl(failing(), tmp_path / "a.jsonl")
    assert [document.text for document in read_results(tmp_path)] == ["old"]
    assert len(list(tmp_path.iterdir())) == 1


def test_numbers_that_json_cannot_write_become_null():
    assert decode_json("[1e999, NaN, -Infinity, 0.5]") == [None, None, None, 0.5]
