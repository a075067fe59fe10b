from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propter import Document
from propter.extraction.candidates import candidate_pairs
from propter.extraction.config import WindowSettings
from propter.extraction.locating import BUNDLED_MODEL
from propter.extraction.runtime import read_pieces
from propter.extraction.sentences import split_sentences
from propter.extraction.windows import windows_of

PIECES = read_pieces(BUNDLED_MODEL)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee saw 3.5 m of water in the U.S. plant.", "It rose."],
        ["The pump\r\nfailed at noon.", "It was\nrepaired."],
        ['The 5" pipe burst.', "Water ran out.", 'A 2" pipe held.'],
        ['He said "stop."', '"We did," she said.'],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


def test_blank_lines_and_list_items_end_sentences():
    text = "Findings\r\n\r\n- Pump failed\n- Tank leaked"
    assert [text[a:b] for a, b in split_sentences(text)] == [
        "Findings",
        "- Pump failed",
        "- Tank leaked",
    ]


@given(st.lists(st.text(max_size=4) | st.sampled_from([". ", "\n\n", '"', "It ran", "\ud800"])))
def test_sentences_hold_all_the_text_in_order(parts):
    text = "".join(parts)
    kept = "".join(text[start:end] for start, end in split_sentences(text))
    assert "".join(kept.split()) == "".join(text.split())


@given(
    lengths=st.lists(st.integers(1, 12), min_size=1, max_size=12),
    size=st.integers(1, 40),
    overlap=st.integers(1, 3),
)
def test_neighbouring_sentences_are_paired_exactly_once(lengths, size, overlap):
    text = "\n\n".join("fire " * length for length in lengths)
    scored = Counter()
    for window in windows_of(Document(text), PIECES, WindowSettings(size, overlap, reach=2)):
        starts = [start for start, _ in window.words()]
        pairs = candidate_pairs(window.sentence_of_word(), repeated=window.repeated, reach=2)
        scored.update((starts[first], starts[second]) for first, second in pairs)
        assert window.size <= size or len(window.sentences) <= 2
    sentence = {at: text.count("\n\n", 0, at) for at in range(len(text)) if text[at] == "f"}
    assert all(
        scored[a, b] == 1 for a, b in combinations(sentence, 2) if sentence[b] - sentence[a] < 2
    )
    assert all(n <= 1 and sentence[b] - sentence[a] <= 2 for (a, b), n in scored.items())


def test_text_without_sentence_breaks_is_cut_to_fit_the_encoder():
    windows = list(windows_of(Document("fire " * 5000), PIECES, WindowSettings()))
    assert max(len(window.encoder_input(PIECES)[0]) for window in windows) <= 512
    assert len({word for window in windows for word in window.words()}) == 5000
