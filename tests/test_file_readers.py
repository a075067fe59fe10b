"""The readers of the `files` extra."""

import datetime
import decimal
import io
import struct
import zipfile

import pytest

from propter.errors import InputError
from propter.formats import limits
from propter.formats.sources import read_sources

docx = pytest.importorskip("docx")
fpdf = pytest.importorskip("fpdf")
openpyxl = pytest.importorskip("openpyxl")
pyarrow = pytest.importorskip("pyarrow")

STORM = "The storm caused a flood in the café."


def read(path, **options):
    return list(read_sources(path, **options))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_page_gives_its_article_and_not_its_menus(tmp_path, encoding):
    paragraphs = [f"{STORM} Water stood in street {n} for days, and shops shut." for n in range(6)]
    page = (
        "<html><body><nav><a href='/'>Home</a><a href='/s'>Join</a></nav><script>ads()</script>"
        f"<article><h1>Flood</h1>{''.join(f'<p>{text}</p>' for text in paragraphs)}</article>"
        "<footer>Cookie policy</footer></body></html>"
    )
    (tmp_path / "a.html").write_text(page, encoding)
    assert read(tmp_path / "a.html")[0].text == "\n\n".join(["Flood", *paragraphs])


@pytest.mark.parametrize(
    "page",
    [
        f"<p>{STORM}</p>",
        f"<html><body><nav><a href='/'>Home</a></nav><p>{STORM}</p><footer>Us</footer>",
        f"<html><body><article><p>{STORM.replace(' a ', ' a' + chr(10))}</p></article>",
    ],
)
def test_a_short_page(tmp_path, page):
    (tmp_path / "a.html").write_text(page, "utf-8")
    assert read(tmp_path / "a.html")[0].text == STORM


def new_pdf():
    pdf = fpdf.FPDF()
    pdf.set_font("helvetica", size=11)
    return pdf


def test_a_pdf_knows_its_pages_and_paragraphs(tmp_path):
    pdf = new_pdf()
    pdf.add_page()
    lines = {20: "Summary", 32: "Rain in", 37: "Leeds caused flood-", 42: "ing, and the flooding"}
    for top, line in lines.items():
        pdf.text(20, top, line)
    pdf.add_page()
    pdf.text(20, 20, "closed the road.")
    pdf.add_page()
    pdf.add_page()
    pdf.text(20, 20, STORM)
    pdf.output(tmp_path / "a.pdf")
    (document,) = read(tmp_path / "a.pdf")
    first = "Summary\n\nRain in\nLeeds caused flooding, and the flooding\n"
    assert document.text == f"{first}closed the road.\n\n{STORM}"
    last = document.text.index(STORM)
    assert document.meta["page_starts"] == [0, len(first), last - 2, last]


def test_scans_are_named(tmp_path):
    from PIL import Image

    def save(*pages):
        pdf = new_pdf()
        for text in pages:
            pdf.add_page()
            pdf.text(20, 20, text) if text else pdf.image(Image.new("L", (9, 9)))
        pdf.output(tmp_path / "a.pdf")
        return tmp_path / "a.pdf"

    with pytest.raises(InputError, match=r"a\.pdf: .*no text.*OCR"):
        read(save(""))
    notes = []
    assert read(save(STORM, ""), on_note=notes.append)[0].text == STORM
    assert notes[0].endswith("perhaps scans: 2")


def test_word_with_tables_and_tracked_changes(tmp_path):
    document = docx.Document()
    document.add_heading("Report")
    document.add_table(1, 2).cell(0, 1).text = STORM
    paragraph = document.add_paragraph("The pump ")
    for change, tag, text in [("del", "delText", "ran"), ("ins", "t", "failed.")]:
        markup = f"<w:{change} {docx.oxml.ns.nsdecls('w')}><w:r><w:{tag}>{text}</w:{tag}></w:r>"
        paragraph._p.append(docx.oxml.parse_xml(f"{markup}</w:{change}>"))
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx")[0].text == f"Report\n\n{STORM}\n\nThe pump failed."


def test_every_sheet_with_text_is_read(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Exported on Monday"])
    workbook.active.append(["Version 2"])
    workbook.create_sheet("Empty")
    for name in ("May", "June", "Hidden"):
        sheet = workbook.create_sheet(name)
        sheet["B2"] = "Incidents"
        sheet.append(["", "ID", "Day", "sheet", "Story"])
        sheet.append(["", 7, datetime.date(2024, 5, 1), 1.5, STORM])
    sheet.sheet_state = "hidden"
    path, notes = tmp_path / "a.xlsx", []
    workbook.save(path)
    may, june = read(path, on_note=notes.append)
    assert (may.id, may.text, june.meta["sheet"]) == (7, STORM, "June")
    cells = {"ID": 7, "Day": "2024-05-01", "input_sheet": 1.5}
    assert may.meta == {**cells, "sheet": "May", "source": str(path)}
    assert len(notes) == 1
    assert "left out sheet 'Sheet'" in notes[0]


def test_parquet_values_become_json(tmp_path):
    from pyarrow import parquet

    row = {"story": STORM, "at": datetime.datetime(2024, 5, 1), "cost": decimal.Decimal("1.10")}
    row |= {"rate": float("nan"), "tags": ["a"], "raw": b"\xff"}
    parquet.write_table(pyarrow.Table.from_pylist([row]), path := tmp_path / "a.parquet")
    (document,) = read(path)
    assert document.text == STORM
    assert document.meta == {
        "at": "2024-05-01T00:00:00",
        "cost": "1.10",
        "rate": None,
        "tags": ["a"],
        "raw": "/w==",
        "source": str(path),
    }


@pytest.mark.parametrize("suffix", ["pdf", "docx", "xlsx", "parquet", "html", "doc"])
@pytest.mark.parametrize("content", [b"", b"PK\x03\x04\x00\xff\xfe\x01" * 9], ids=["empty", "junk"])
def test_a_broken_file_is_named_and_the_rest_are_read(tmp_path, suffix, content):
    (tmp_path / f"a.{suffix}").write_bytes(content)
    (tmp_path / "b.txt").write_text(STORM, "utf-8")
    problems = []
    found = read(sorted(tmp_path.iterdir()), on_problem=problems.append)
    assert [document.text for document in found] == [STORM]
    assert [problem.split(": ")[0] for problem in problems] == [str(tmp_path / f"a.{suffix}")]


def archive(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("word/document.xml", content)
    return bytearray(buffer.getvalue())


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
@pytest.mark.parametrize(
    ("stated_size", "message"), [(limits.BINARY_BYTES + 1, "expanded content"), (10, "damaged")]
)
def test_archives_that_would_expand_too_far(tmp_path, name, stated_size, message):
    content = archive(" " * 100_000)
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, stated_size)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read(tmp_path / name)


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
DOCTYPE = f'<!DOCTYPE html [<!ENTITY e0 "ha">{ENTITIES}]>'


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_xml_entities_are_refused(tmp_path, name):
    (tmp_path / name).write_bytes(archive(f"{DOCTYPE}<a>&e10;</a>"))
    with pytest.raises(InputError, match="XML entities"):
        read(tmp_path / name)


def test_a_page_does_not_expand_entities(tmp_path):
    (tmp_path / "a.xhtml").write_text(f"{DOCTYPE}<html><body><p>{STORM} &e10;</p></body></html>")
    (document,) = read(tmp_path / "a.xhtml")
    assert STORM in document.text
    assert "haha" not in document.text
