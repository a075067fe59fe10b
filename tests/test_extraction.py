"""The bundled model through the Python API."""

import subprocess
import sys
import textwrap
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import propter
from propter import Document, Event
from propter.errors import InputError
from propter.extraction.locating import BUNDLED_MODEL

ARTICLE = (Path(__file__).parent.parent / "examples/article.txt").read_text("utf-8")
QUAKE = "The earthquake generated a tsunami."
FILLER = "The committee met on Monday and discussed the annual budget. "


def pairs(document):
    return [(link.cause.text, link.effect.text) for link in document.links]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (QUAKE, [("earthquake", "tsunami")]),
        ("The flooding was caused by the storm.", [("storm", "flooding")]),
        ("The pump failed. As a result, the cellar flooded.", [("failed", "flooded")]),
        ("The outage was not caused by the upgrade.", []),
    ],
)
def test_plain_sentences(model, text, expected):
    assert pairs(model.extract(text)) == expected


def test_events_are_named_by_their_phrase(model):
    (link,) = model.extract("A pump failure caused the outage.").links
    assert (link.cause.text, link.cause.name) == ("failure", "pump failure")


@pytest.mark.parametrize("text", ["", " \r\n\t", "\0\u200b"])
def test_empty_text_has_no_events(model, text):
    document = model.extract(text)
    assert (document.text, document.events, document.links) == (text, [], [])


def test_a_link_at_the_end_of_fifty_pages_is_found(model):
    document = model.extract((FILLER * 10 + "\n\n") * 250 + QUAKE)
    assert ("earthquake", "tsunami") in pairs(document)


@pytest.mark.parametrize(
    "before",
    ["🌊🇯🇵 ", "Cafe\u0301 déjà vu.\r\n\r\n", "\n" * 1000, "x" * 20_000 + ". ", "\ud800\0. "],
    ids=["emoji", "accents", "blank lines", "long word", "surrogate"],
)
def test_offsets_hold_after_awkward_text(model, before):
    document = model.extract(before + QUAKE)
    document.validate()
    assert (len(before) + 4, "tsunami") in [(k.cause.start, k.effect.text) for k in document.links]


@given(st.lists(st.text(max_size=8) | st.sampled_from([QUAKE, " ", "\r\n", "fire"]), max_size=12))
def test_any_text_gives_a_valid_document(model, parts):
    model.extract("".join(parts), threshold=0.05).validate()


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
def test_hard_wrapping_changes_nothing(model, line_break):
    flat = " ".join(ARTICLE.split())
    wrapped = line_break.join(textwrap.wrap(flat, 17, break_on_hyphens=False))
    one, other = model.extract(flat), model.extract(wrapped)
    assert pairs(one) and pairs(one) == pairs(other)
    assert [link.score for link in one.links] == [link.score for link in other.links]


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_a_result_is_the_same_in_any_batch(model, workers):
    texts = [ARTICLE * 3, "", QUAKE, FILLER * 40, ARTICLE]
    assert list(model.extract_many(texts, workers=workers)) == list(map(model.extract, texts))


def test_extract_many_is_lazy(model):
    endless = (Document(QUAKE, id=number) for number in count())
    assert [document.id for document in islice(model.extract_many(endless), 3)] == [0, 1, 2]


def test_results_before_a_failing_source_still_come(model):
    def source():
        yield QUAKE
        raise InputError("broken")

    results = model.extract_many(source(), workers=2)
    assert next(results).text == QUAKE
    with pytest.raises(InputError, match="broken"):
        next(results)


def test_given_events_are_used_as_they_are(model):
    events = [Event(7, 27, 34, "tsunami"), Event("q", 0, 14, "The earthquake")]
    document = model.extract(Document(QUAKE, "a1", events, meta={"site": "Leeds"}))
    assert (document.id, document.events, document.meta) == ("a1", events, {"site": "Leeds"})
    assert pairs(document) == [("The earthquake", "tsunami")]
    assert model.extract(Document(QUAKE, events_given=True)).events == []


def test_every_pair_of_a_crowded_sentence_is_scored_once(model):
    events = [Event(n, 5 * n, 5 * n + 4, "fire") for n in range(500)]
    document = model.extract(Document("fire " * 500, events=events), threshold=0)
    scored = {frozenset((link.cause.id, link.effect.id)) for link in document.links}
    assert len(scored) == len(document.links) == 500 * 499 // 2


def test_input_past_a_limit_is_refused(model):
    with pytest.raises(InputError, match="limit"):
        model.extract(" " * 20_000_001)
    with pytest.raises(InputError, match="1,001 events in one sentence"):
        model.extract(Document("fire", events=[Event(n, 0, 4, "fire") for n in range(1001)]))


def test_bad_arguments_are_refused_at_once(model):
    with pytest.raises(InputError, match="between 0 and 1"):
        model.extract_many([QUAKE], threshold=50)
    with pytest.raises(TypeError, match="for one, call extract"):
        model.extract_many(QUAKE)
    with pytest.raises(InputError, match="outside the text"):
        model.extract(Document("fire", events=[Event(0, 2, 9, "re")]))


def test_extraction_needs_no_pytorch():
    code = (
        "import sys, propter; propter.load().extract('It rained.'); print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_bundled_model_is_small():
    assert propter.load().config.phrases
    assert sum(file.stat().st_size for file in BUNDLED_MODEL.iterdir()) <= 45_000_000


def test_another_language_gives_a_warning_and_no_links(model, caplog):
    german = (
        "Nach dem heftigen Gewitter am Sonntag standen mehrere Keller unter Wasser, weil die "
        "Kanalisation überlastet war. Die Feuerwehr sperrte deshalb die Hauptstraße, und der "
        "Busverkehr fiel bis zum nächsten Morgen aus. Verletzt wurde "
        "nach Angaben der Polizei niemand."
    )
    results = list(model.extract_many([Document(german, "de"), Document(ARTICLE, "en")]))
    assert [bool(document.links) for document in results] == [False, True]
    assert caplog.messages == ["'de': almost no events found; the model reads only English prose"]
