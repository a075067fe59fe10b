from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propter import Document
from propter.errors import InputError
from propter.formats.jsonl import encode_line
from propter.formats.resuming import open_journal

DOCUMENTS = [Document(f"Café {n}", n, meta={"n": [n]}) for n in range(5)]


def result(document):
    return encode_line(replace(document, events_given=True))


WHOLE = b"".join(map(result, DOCUMENTS))


def leave(output, content):
    with open_journal(output, {"model": "a"}, resume=False) as journal:
        journal.append(content)


def resume(output, documents):
    with open_journal(output, {"model": "a"}, resume=True) as journal:
        done = list(journal.remaining(documents))
        for document in done:
            journal.append(result(document))
    return journal.path.read_bytes(), done


@given(st.integers(0, len(WHOLE)), st.sampled_from([b"", b"\0\0\0\n"]))
def test_a_run_cut_at_any_byte_redoes_only_what_is_missing(tmp_path_factory, size, debris):
    output = tmp_path_factory.getbasetemp() / "cut.jsonl"
    leave(output, WHOLE[:size] + debris)
    assert resume(output, DOCUMENTS) == (WHOLE, DOCUMENTS[WHOLE[:size].count(b"\n") :])


@pytest.mark.parametrize("change", [{"text": "new"}, {"id": "new"}, {"meta": {}}])
def test_results_of_changed_input_are_not_kept(tmp_path, change):
    leave(tmp_path / "out", WHOLE)
    changed = [*DOCUMENTS[:2], replace(DOCUMENTS[2], **change), *DOCUMENTS[3:]]
    assert resume(tmp_path / "out", changed) == (b"".join(map(result, changed)), changed[2:])


def test_wholly_other_input_is_refused_and_destroys_nothing(tmp_path):
    leave(tmp_path / "out", WHOLE)
    with pytest.raises(InputError, match="other input"):
        resume(tmp_path / "out", [Document("other")])
    assert resume(tmp_path / "out", DOCUMENTS) == (WHOLE, [])


def test_two_runs_cannot_share_an_output(tmp_path):
    with open_journal(tmp_path / "out", {}, resume=False) as journal:
        journal.append(WHOLE)
        with pytest.raises(InputError, match="another run"):
            leave(tmp_path / "out", b"")
    assert journal.path.read_bytes() == WHOLE
