"""The readers of the core install, and how files are found."""

import csv
import io
import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propter.errors import InputError
from propter.formats import limits
from propter.formats.sources import read_sources

STORM, FIRE = "The storm, at 3°C, caused a “flood”.", "A fire in the café caused smoke."
TABLE = f'id,site,report\n7,Leeds,"{STORM}"\n8,York,{FIRE}\n'


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def read(name, content, **options):
    return list(read_sources(save(name, content), **options))


def texts(documents):
    return [document.text for document in documents]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_plain_text_is_kept_as_given(encoding):
    text = f"  {STORM}\r\n\r\n{FIRE}\r\n"
    (document,) = read("A.TXT", text.encode(encoding))
    assert (document.id, document.text, document.meta) == ("A.TXT", text, {"source": "A.TXT"})


def test_a_late_accent_still_decides_the_encoding():
    text = "The storm caused a flood. " * 20_000 + FIRE
    assert texts(read("a.txt", text.encode("cp1252"))) == [text]


@pytest.mark.parametrize("text", ["The storm\0 caused a flood.", "A \x1b[31mfire\x1b[0m\f."])
def test_control_characters_stay(text):
    assert texts(read("a.log", text)) == [text]


def test_markdown_is_read_as_it_shows():
    markup = (
        "---\ntitle: x\n---\n# Outage\nThe **disk** [failed](http://x.test) &amp; `db` "
        "stopped.\n\n```\nrm -rf x\n```\n- one\n- two\n\n|a|\n|-|\n|b|\n"
    )
    expected = "Outage\n\nThe disk failed & db stopped.\n\none\n\ntwo\n\na\n\nb"
    assert texts(read("a.md", markup)) == [expected]


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.encode("utf-16"),
        TABLE.encode("cp1252"),
        TABLE.replace("\n", "\r"),
        TABLE.replace("report", "REPORT "),
        "Incidents at our sites, by day\n\n" + TABLE + ",,\n",
        "Exported,2024-01-01\n" + TABLE.replace("\n8", "\n\n8"),
        f"id;site;report\r\n7;Leeds;{STORM}\r\n8;York;{FIRE}\r\n",
        f"sep=|\nid|site|report\n7|Leeds|{STORM}\n8|York|{FIRE}\n",
        f"id\tsite\treport\t\n7\tLeeds\t{STORM}\t\n8\tYork\t{FIRE}\t\n",
        f'id, site, report\n7, Leeds, "{STORM}"\n8, York, {FIRE}',
    ],
    ids=lambda content: ascii(content[:20]),
)
def test_a_table_as_people_save_it(content):
    assert [(d.id, d.text, d.meta) for d in read("a.csv", content)] == [
        ("7", STORM, {"id": "7", "site": "Leeds", "source": "a.csv"}),
        ("8", FIRE, {"id": "8", "site": "York", "source": "a.csv"}),
    ]


CELLS = st.text(" ab,;\t|\"\n'é.", max_size=30).map(lambda cell: f"x{cell}".strip())


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_writes_is_read_back(tmp_path_factory, rows, separator):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows([("note", "text"), *rows])
    found = read(tmp_path_factory.getbasetemp() / "written.csv", content.getvalue())
    assert [(document.meta["note"], document.text) for document in found] == rows


@pytest.mark.parametrize("header", ["text", "Report", "All of our incidents\n\nText"])
def test_commas_in_a_single_column_are_not_separators(header):
    assert texts(read("a.csv", f"{header}\n{STORM}\n{STORM}\n")) == [STORM, STORM]


def test_tabs_with_no_quoting():
    rows = ['"Big" storms caused a flood.', '"It broke, he said.', FIRE]
    assert texts(read("a.tsv", "n\ttext\n" + "".join(f"1\t{row}\n" for row in rows))) == rows


def test_several_columns_of_prose_are_named():
    table = f"n,What happened?,Action taken\n1,{FIRE},We opened all the windows.\n"
    with pytest.raises(InputError, match=r"'What happened\?', 'Action taken'.*--text-column"):
        read("a.csv", table)
    assert texts(read("a.csv", table, text_column="action_taken")) == ["We opened all the windows."]
    with pytest.raises(InputError, match="no column is named 'story'; there are 'n'"):
        read("a.csv", table, text_column="story")


@pytest.mark.parametrize("row", [FIRE, f"Leeds,{FIRE}", "1,pump failure caused an outage"])
def test_a_missing_header_does_not_swallow_a_row(row):
    with pytest.raises(InputError, match="line 1 reads like data"):
        read("a.csv", f"{row}\n{row}\n")


def test_a_header_may_hold_a_sentence():
    assert texts(read("a.csv", f"Rate us from 1 to 5.,text\n2,{FIRE}\n")) == [FIRE]


def test_one_object_with_a_list_in_it():
    assert texts(read("a.json", json.dumps({"story": FIRE, "by": [{"name": "A"}]}))) == [FIRE]


def test_no_column_is_lost():
    (document,) = read("a.csv", f",source,input_source,page_starts,n,n,text\n0,a,b,c,d,e,{FIRE}\n")
    assert document.id == "a.csv#1"
    assert document.meta == {
        "column 1": "0",
        "input_input_source": "a",
        "input_source": "b",
        "input_page_starts": "c",
        "n": "d",
        "n 6": "e",
        "source": "a.csv",
    }


def test_bad_rows_are_named_and_the_rest_are_read():
    problems, notes = [], []
    table = f'n,text\n1,{FIRE}\n2,{STORM}\n3,\n4,{FIRE}\n5,"never closed\n6,{FIRE}\n'
    found = read("a.csv", table, on_problem=problems.append, on_note=notes.append)
    assert [document.meta["n"] for document in found] == ["1", "4"]
    assert sorted(problem.split(":")[0] for problem in problems) == [
        "a.csv, line 3",
        "a.csv, line 6",
    ]
    assert notes == ["a.csv: rows left out for having no text: 1"]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{"text": STORM}, {"text": FIRE}], indent=1),
        json.dumps([STORM, FIRE]),
        json.dumps({"description": "An export", "rows": [{"Body": STORM}, {"Body": FIRE}]}),
        f'{{"story": "{STORM}"}}\n{{"story": "{FIRE}"}}\n',
    ],
)
def test_shapes_of_json(content):
    found = read("a.json", content)
    assert [(d.id, d.text) for d in found] == [("a.json#1", STORM), ("a.json#2", FIRE)]


def test_a_list_saved_as_json_lines():
    assert texts(read("a.jsonl", json.dumps([{"text": STORM}], indent=1))) == [STORM]


def test_json_lines_keep_their_own_ids_events_and_source():
    lines = [
        {"id": 0, "text": "A storm.", "events": [{"start": 2, "end": 7}], "source": "wire"},
        {"text": "\ud800\0", "meta": {"source": "b.pdf"}},
    ]
    first, second = read("a.jsonl", "\n".join(map(json.dumps, lines)))
    assert (first.id, first.events[0].text) == (0, "storm")
    assert first.meta == {"input_source": "wire", "source": "a.jsonl"}
    assert (second.id, second.text, second.meta) == ("a.jsonl#2", "\ud800\0", {"source": "b.pdf"})


def test_a_file_of_bad_lines_gets_a_few_messages():
    problems = []
    assert read("a.jsonl", "no\n" * 1000, on_problem=problems.append) == []
    assert problems[5:] == ["a.jsonl: 995 more problems"]


@given(
    st.sampled_from(["csv", "json", "jsonl", "md"]), st.text('{}[]",:;\n\t text1\\\0', max_size=40)
)
def test_our_own_parsers_never_crash(tmp_path_factory, suffix, content):
    problems = []
    read(tmp_path_factory.getbasetemp() / f"fuzz.{suffix}", content, on_problem=problems.append)
    assert not [problem for problem in problems if "cannot be read" in problem]


def test_folders_and_globs():
    for name in ["r/b.txt", "r/a [1].md", "r/x/c.txt", "r/.git/d.txt", "r/~$e.docx", "r/f.png"]:
        save(name, FIRE)
    Path("r/x/loop").symlink_to(Path("r").resolve())
    notes = []

    def ids(*inputs):
        return [document.id for document in read_sources(inputs, on_note=notes.append)]

    assert ids("./r/") == ["r/a [1].md", "r/b.txt", "r/x/c.txt"]
    assert notes == ["./r/: left out files of other kinds: 1 .png"]
    Path("r/x/loop").unlink()
    assert ids("r/**/*.txt") == ["r/b.txt", "r/x/c.txt"]
    assert ids("r/**") == ids("r/a [1].md", "r") == ids("r")


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone.txt", "No such file"), ("*.pdf", "No such file"), (".", "no files to read")],
)
def test_nothing_to_read_is_a_problem(name, message):
    with pytest.raises(InputError, match=message):
        list(read_sources(name))


def test_binary_is_not_read_as_text():
    with pytest.raises(InputError, match=r"a\.txt: not text"):
        read("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_limits(monkeypatch):
    with open("huge.txt", "wb") as file:
        file.truncate(limits.TEXT_BYTES + 1)
    with pytest.raises(InputError, match="over the limit of 100 MB"):
        list(read_sources("huge.txt"))
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 10)
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 30)
    problems = []
    lines = "".join(json.dumps({"text": "x" * size}) + "\n" for size in (11, 10, 99))
    assert texts(read("a.jsonl", lines, on_problem=problems.append)) == ["x" * 10]
    assert "limit of 10 characters" in problems[0]
    assert "limit of 30 characters" in problems[1]


@pytest.mark.parametrize(("name", "row"), [("a.csv", "{}\n"), ("a.jsonl", '{{"text": "{}"}}\n')])
def test_memory_does_not_grow_with_the_number_of_rows(name, row):
    def peak(rows):
        save(name, row.format("text") + row.format("The storm caused a flood. " * 9) * rows)
        tracemalloc.start()
        assert sum(1 for _ in read_sources(name)) >= rows
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(500) + 50_000 > peak(5000)
