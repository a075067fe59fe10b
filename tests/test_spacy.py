import pickle
import shutil

import pytest
from pages import blocks, run_blocks

from propter.extraction.locating import BUNDLED_MODEL

spacy = pytest.importorskip("spacy")

TEXTS = ["The storm caused a flood.", "", "  🌧 The fire was caused by a leak.\n\n", "Hello."]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("propter", config=config)
    return nlp


def findings(doc, key="events"):
    events = doc.spans[key]
    links = [
        (events[ln["cause"]].text, events[ln["effect"]].text, ln["score"])
        for ln in doc._.causal_links
    ]
    return [(span.start_char, span.end_char) for span in events], links


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


@pytest.fixture(scope="module")
def expected(model):
    results = [
        (
            [(event.start, event.end) for event in document.events],
            [(link.cause.text, link.effect.text, link.score) for link in document.links],
        )
        for document in model.extract_many(TEXTS)
    ]
    assert results[0][1][0][:2] == ("storm", "flood")
    return results


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("options", [{}, {"batch_size": 3}, {"batch_size": 1, "n_process": 2}])
def test_pipe_gives_the_extractors_results(nlp, expected, options):
    assert [findings(doc) for doc in nlp.pipe(TEXTS, **options)] == expected


def test_links_survive_saving_a_doc(nlp, expected, tmp_path):
    for text, wanted in zip(TEXTS, expected, strict=True):
        doc = nlp(text)
        doc.to_disk(tmp_path / "doc")
        packed = spacy.tokens.DocBin(docs=[doc]).to_bytes()
        copies = [
            spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes()),
            spacy.tokens.Doc(nlp.vocab).from_disk(tmp_path / "doc"),
            *spacy.tokens.DocBin().from_bytes(packed).get_docs(nlp.vocab),
        ]
        assert [findings(copy) for copy in copies] == [wanted] * 3


def test_a_used_pipeline_survives_pickle_and_bytes(nlp, expected):
    nlp(TEXTS[0])
    assert findings(pickle.loads(pickle.dumps(nlp))(TEXTS[0])) == expected[0]
    assert findings(pipeline().from_bytes(nlp.to_bytes())(TEXTS[0])) == expected[0]


def test_a_saved_pipeline_carries_its_model_and_settings(expected, tmp_path):
    shutil.copytree(BUNDLED_MODEL, tmp_path / "model")
    pipeline(model=str(tmp_path / "model"), spans_key="mine").to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "model")
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    assert findings(spacy.load(tmp_path / "saved")(TEXTS[0]), "mine") == expected[0]


def test_the_threshold_is_used(nlp):
    text = "The storm caused a flood, and the mayor said that crews arrived."
    assert len(pipeline(threshold=0.0)(text)._.causal_links) > len(nlp(text)._.causal_links)


def test_a_trigger_inside_a_token_takes_the_whole_token(nlp):
    doc = nlp(spacy.tokens.Doc(nlp.vocab, ["The storm", "caused", "a flood."]))
    assert findings(doc)[1][0][:2] == ("The storm", "a flood.")


def test_the_docs_examples_find_the_component_by_its_entry_point(tmp_path):
    lines = run_blocks(blocks("spacy.md", "python"), "python", tmp_path).splitlines()
    assert lines[0].startswith("storm -> flood")
    assert lines[-1] == lines[-2] != "[]"
