import json
import zipfile
from pathlib import Path

import pytest

import propter
from propter.corpora import read_corpus
from propter.errors import InputError
from propter.evaluation import evaluate_model
from propter.scoring import score

PASSAGES = Path(__file__).parent.parent / "data/passages"
SENTENCES = [["A", "headline"], ["Frost", "cracked", "it", "open", "."], ["Leaks", "began", "."]]


def cat(markables, relations="", token_id="t_id"):
    words = [(number, word) for number, sentence in enumerate(SENTENCES) for word in sentence]
    tokens = "".join(
        f'<token {token_id}="{index}" sentence="{number}">{word}</token>'
        for index, (number, word) in enumerate(words, 1)
    )
    labels = f"<Markables>{markables}</Markables><Relations>{relations}</Relations>"
    return f"<Document>{tokens}{labels}</Document>"


ACTIONS = """
<ACTION_STATE m_id="1"><token_anchor t_id="3"/></ACTION_STATE>
<ACTION_OCCURRENCE m_id="2"><token_anchor t_id="4"/><token_anchor t_id="6"/></ACTION_OCCURRENCE>
<NEG_ACTION_OCCURRENCE m_id="3"><token_anchor t_id="8"/></NEG_ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="4" instance_id="no anchor"/>
<NON_HUMAN_PART m_id="5"><token_anchor t_id="5"/></NON_HUMAN_PART>"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def links(document):
    return [(link.cause.text, link.effect.text) for link in document.links]


def test_eventstoryline(tmp_path):
    write(tmp_path / "annotated_data/v0.9/7/7_1ecbplus.xml.xml", cat(ACTIONS))
    gold = "evaluation_format/full_corpus/v0.9/event_mentions_extended/7/7_1ecbplus.tab"
    write(tmp_path / gold, "3\t4_6\tPRECONDITION\n8\t4_6\tFALLING_ACTION\n3\t8\tnull\n")
    (document,) = read_corpus(tmp_path, "esl")
    assert links(document) == [
        ("Frost", "cracked it open"),
        ("cracked it open", "Leaks"),
        ("Frost", "Leaks"),
    ]
    assert [link.directed for link in document.links] == [True, True, False]
    assert (document.id, document.meta, len(document.events)) == ("7_1ecbplus", {"topic": 7}, 3)
    assert not document.annotation.covers(0)
    assert read_corpus(tmp_path / "annotated_data/v0.9", "ESL") == [document]


def test_ecb_has_coreference_and_says_nothing_of_causes(tmp_path):
    sources = '<source m_id="2"/><source m_id="3"/>'
    coreference = f'<CROSS_DOC_COREF r_id="9" note="ACT1">{sources}</CROSS_DOC_COREF>'
    with zipfile.ZipFile(tmp_path / "ECB+.zip", "w") as archive:
        archive.writestr("ECB+/7/7_1ecb.xml", cat(ACTIONS, coreference))
        archive.writestr("__MACOSX/ECB+/7/._7_1ecb.xml", "junk")
    (document,) = read_corpus(tmp_path, "ecb")
    assert [event.cluster for event in document.events] == [None, "ACT1", "ACT1"]
    assert document.annotation.pairs == "none"


def test_causal_timebank_in_both_formats(tmp_path):
    events = (
        '<EVENT id="1"><token_anchor id="3"/></EVENT><EVENT id="2"><token_anchor id="8"/></EVENT>'
    )
    as_cat = cat(events, '<CLINK id="3"><source id="1"/><target id="2"/></CLINK>', "id")
    as_timeml = """<TimeML><TEXT>A <TIMEX3>headline</TIMEX3>
<EVENT eid="e1">Frost</EVENT> cracked it &amp; more.
<EVENT eid="e2">Leaks</EVENT> began.</TEXT>
<MAKEINSTANCE eventID="e1" eiid="i1"/><MAKEINSTANCE eventID="e2" eiid="i2"/>
<CLINK eventInstanceID="i1" relatedToEventInstance="i2"/></TimeML>"""
    for file in (write(tmp_path / "a.xml", as_cat), write(tmp_path / "a.tml", as_timeml)):
        (document,) = read_corpus(file, "ctb")
        assert (links(document), len(document.sentences)) == ([("Frost", "Leaks")], 3)
    assert len(read_corpus(tmp_path, "ctb")) == 1


def test_meci(tmp_path):
    rows = [
        "Text\tLeaks began .\tFrost came .",
        "Event\tT0\tLeaks\tEVENT\t0",
        "Event\tT1\tFrost\tEVENT\t14",
        "Event\tT2\tcame\tEVENT\t20",
        "Relation\tT0\tT1\tEffectCause\ttrue\tLeaks\tFrost",
        "Relation\tT1\tT0\tCauseEffect\ttrue\tFrost\tLeaks",
        "Relation\tT2\tT0\tNoRel\ttrue\tcame\tLeaks",
    ]
    write(tmp_path / "causal-en/dev/a.ann.tsvx", "\r\n".join(rows))
    (document,) = read_corpus(tmp_path, "meci")
    assert (links(document), document.sentences) == ([("Frost", "Leaks")], [(0, 13), (14, 26)])
    assert document.annotation.negatives == (("T0", "T2"),)
    assert document.meta == {"language": "en", "split": "dev"}


def test_maven_links_every_mention(tmp_path, run):
    def event(name, *places):
        mentions = [{"id": f"{name}{s}{t}", "sent_id": s, "offset": [t, t + 1]} for s, t in places]
        return {"id": name, "type": "Damaging", "mention": mentions}

    record = {
        "id": "d",
        "tokens": SENTENCES,
        "events": [event("a", (1, 0)), event("b", (1, 1), (2, 0))],
        "causal_relations": {"CAUSE": [], "PRECONDITION": [["a", "b"]]},
    }
    source = write(tmp_path / "valid.jsonl", json.dumps(record))
    run("convert", source, "--from", "maven-ere", "-o", tmp_path / "out.jsonl", check=True)
    (document,) = propter.read_jsonl(tmp_path / "out.jsonl")
    assert links(document) == [("Frost", "cracked"), ("Frost", "Leaks")]
    assert [document] == read_corpus(source, "maven-ere")


def test_semeval_and_litbank(tmp_path):
    item = '5\t"The <e1>rust</e1> came from <e2>damp</e2>."\r\nCause-Effect(e2,e1)\r\nComment:\r\n'
    assert links(read_corpus(write(tmp_path / "TRAIN_FILE.TXT", item), "semeval")[0]) == [
        ("damp", "rust")
    ]
    (story,) = read_corpus(write(tmp_path / "a.tsv", "Hm\tO\n\nShe\tO\nran\tEVENT\n"), "litbank")
    assert ([event.text for event in story.events], len(story.sentences)) == (["ran"], 2)


def test_passages_nest_and_share_links_between_mentions(tmp_path):
    line = "across | A [2 [1 storm] *hit*]. It [3 *felled* trees]. | 1=2 1>3"
    (document,) = read_corpus(write(tmp_path / "a.txt", line), "passages")
    assert [event.name for event in document.events] == ["storm", "storm hit", "felled trees"]
    assert links(document) == [("storm", "felled"), ("hit", "felled")]


def test_the_development_passages_are_not_trained_on():
    train, dev = (
        {d.text for d in read_corpus(PASSAGES / part, "passages")} for part in ("train", "dev")
    )
    assert len(train) >= 3000 and dev and not train & dev


@pytest.mark.parametrize("format", ["ecb", "ctb", "meci", "maven-ere", "litbank", "passages"])
def test_a_foreign_file_is_named(tmp_path, format):
    with pytest.raises(InputError, match=r"notes\.dat.*: not a"):
        read_corpus(write(tmp_path / "notes.dat", "<Document>plain words"), format)


@pytest.mark.parametrize(
    ("name", "inside", "format", "sizes", "within", "across"),
    [
        ("EventStoryLine", "", "esl", (258, 5334), (10347, 1770), (60232, 3855)),
        ("Causal-TimeBank", "", "ctb", (183, 6811), (9721, 298), (250364, 20)),
        (
            "Causal-TimeBank",
            "Causal-TimeBank-TimeML.zip",
            "ctb",
            (183, 6811),
            (9721, 298),
            (250364, 20),
        ),
        ("meci-v0.1-public", "causal-en/dev", "meci", (88, 1785), (3830, 412), (14453, 36)),
    ],
)
def test_counts_of_the_real_corpora(corpus, name, inside, format, sizes, within, across):
    documents = read_corpus(corpus(name) / inside, format)
    found = score(documents, documents).undirected
    assert (len(documents), sum(len(document.events) for document in documents)) == sizes
    assert ((found.intra.pairs, found.intra.tp), (found.inter.pairs, found.inter.tp)) == (
        within,
        across,
    )


def test_the_bundled_model_on_meci(corpus, model):
    scores = evaluate_model(
        model, read_corpus(corpus("meci-v0.1-public") / "causal-en/dev", "meci")
    )
    assert scores.listed.pairs == 3849
    assert scores.undirected.all.f1 >= 40
