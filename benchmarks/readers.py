"""Time each file reader on a small and a large input: python benchmarks/readers.py [PARAGRAPHS]."""

import csv
import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import fpdf
import openpyxl
import pyarrow
from pyarrow import parquet

from propter.formats.sources import read_sources

PARAGRAPH = "Report {}. " + "Heavy rain, which fell all night, caused a flood in the town. " * 8


def write_samples(folder: Path, count: int) -> None:
    texts = [PARAGRAPH.format(number) for number in range(count)]
    rows = [{"id": number, "site": "Leeds", "text": text} for number, text in enumerate(texts)]
    table = [list(rows[0]), *(list(row.values()) for row in rows)]
    for suffix, content in {
        "txt": "\n\n".join(texts),
        "md": "\n\n".join(texts),
        "html": f"<html><body><article><p>{'</p><p>'.join(texts)}</p></article></body></html>",
        "json": json.dumps(rows),
        "jsonl": "\n".join(map(json.dumps, rows)),
    }.items():
        (folder / f"sample.{suffix}").write_text(content)
    with (folder / "sample.csv").open("w", newline="") as file:
        csv.writer(file).writerows(table)
    parquet.write_table(pyarrow.Table.from_pylist(rows), folder / "sample.parquet")
    workbook, word, pdf = openpyxl.Workbook(), docx.Document(), fpdf.FPDF()
    for cells in table:
        workbook.active.append(cells)
    last = word.add_paragraph()
    pdf.set_font("helvetica", size=9)
    for number, text in enumerate(texts):
        last.insert_paragraph_before(text)
        if number % 8 == 0:
            pdf.add_page()
        for line, start in enumerate(range(0, len(text), 110)):
            pdf.text(15, 20 + number % 8 * 30 + line * 5, text[start : start + 110])
    workbook.save(folder / "sample.xlsx")
    word.save(str(folder / "sample.docx"))
    pdf.output(folder / "sample.pdf")


def speeds(count: int) -> dict[str, float]:
    """Millions of characters for each second of processor time."""
    found = {}
    with TemporaryDirectory() as folder:
        write_samples(Path(folder), count)
        for path in sorted(Path(folder).iterdir()):
            started = time.process_time()
            characters = sum(len(document.text) for document in read_sources(path))
            found[path.suffix] = characters / (time.process_time() - started) / 1e6
    return found


if __name__ == "__main__":
    paragraphs = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    speeds(10)  # imports each reader
    small, large = speeds(paragraphs // 10), speeds(paragraphs)
    print("Millions of characters a second\n")
    print(f"| format | {paragraphs // 10:,} paragraphs | {paragraphs:,} |\n|---|---|---|")
    for suffix in small:
        print(f"| {suffix} | {small[suffix]:.1f} | {large[suffix]:.1f} |")
