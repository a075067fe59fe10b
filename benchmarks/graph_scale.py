"""Time `propter graph` and `why` on a large set of results, and the report's opening.

    python benchmarks/graph_scale.py RESULTS [DOCUMENTS]

RESULTS is repeated up to DOCUMENTS (100,000). Each repeat respells the rare words, so that it
brings new documents, nodes and edges, as more real text would.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import count, islice
from pathlib import Path
from string import ascii_lowercase

import msgspec

WORDS = re.compile(r"([A-Za-z]+)")
RARE_BELOW = 20


def repeats(results: Path):
    records = [msgspec.json.decode(line) for line in results.read_bytes().splitlines()]
    pieces = [WORDS.split(record["text"]) for record in records]
    uses = Counter(word for text in pieces for word in text[1::2])
    rare = [word for word, number in uses.items() if number < RARE_BELOW]
    for repeat in count():
        letters = str.maketrans(
            ascii_lowercase, "".join(random.Random(repeat).sample(ascii_lowercase, 26))
        )
        respelt = {word: word.translate(letters) for word in rare}
        for record, text in zip(records, pieces, strict=True):
            record["text"] = "".join(map(respelt.get, text, text))
            for event in record["events"]:
                for span in (event, event.get("phrase", event)):
                    span["text"] = record["text"][span["start"] : span["end"]]
            yield msgspec.json.encode(record | {"id": f"{record.get('id')}-{repeat}"}) + b"\n"


def measure(label: str, *arguments: object) -> None:
    started = time.perf_counter()
    command = [sys.executable, "-m", "propter", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"{label} failed")
    print(
        f"{label}: {time.perf_counter() - started:.1f} s, "
        f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss / 1024:,.0f} MB"
    )


def time_opening(report: Path) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        page.goto(report.as_uri())
        page.wait_for_selector(".row")
        seconds = time.perf_counter() - started
    print(f"opening the report of {report.stat().st_size / 1e6:.1f} MB: {seconds:.1f} s")


if __name__ == "__main__":
    documents = int(sys.argv[2]) if sys.argv[2:] else 100_000
    with tempfile.TemporaryDirectory() as name:
        large = Path(name) / "large.jsonl"
        with large.open("wb") as file:
            file.writelines(islice(repeats(Path(sys.argv[1])), documents))
        print(f"{documents:,} documents, {large.stat().st_size / 1e6:,.0f} MB")
        for suffix in ("html", "csv", "json", "graphml", "dot"):
            measure(suffix, "graph", large, "-o", Path(name) / f"graph.{suffix}")
        measure("why", "why", large, "flooding", "--depth", 3)
        time_opening(Path(name) / "graph.html")
