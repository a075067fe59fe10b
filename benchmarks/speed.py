"""Time propter beside the two designs that it replaces, in one run on the same text.

Run it on an idle machine: python benchmarks/speed.py articles.jsonl
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import torch
import transformers

import propter
from propter.extraction.one_pass import OnePassExtractor
from propter.extraction.parallel import available_cores
from propter.extraction.sentences import sentence_index, split_sentences

COMMAND = [sys.executable, "-m", "propter"]
SENTENCE = "The storm caused a flood, and the road was closed."
# A child's peak memory counts its parent's at the fork, so a small process starts the command.
PEAK_MEMORY = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def command_seconds(*arguments: str, stdin: str = "") -> float:
    options = {"input": stdin, "text": True, "check": True, "capture_output": True}
    return seconds(lambda: subprocess.run([*COMMAND, *arguments], **options), repeats=7)


def whole_process(texts: list[str]) -> tuple[float, int]:
    """Seconds and peak megabytes of `propter extract`."""
    with tempfile.TemporaryDirectory() as folder:
        source, results = Path(folder, "texts.jsonl"), Path(folder, "results.jsonl")
        propter.write_jsonl(map(propter.Document, texts), source)
        command = [sys.executable, "-c", PEAK_MEMORY, *COMMAND, "extract", source, "-o", results]
        started = time.perf_counter()
        megabytes = int(subprocess.check_output(command))
        return time.perf_counter() - started, megabytes


def forward_seconds(name: str, rows: list[list[int]], batch: int) -> float:
    """The bare fp32 forward pass, in batches of like length."""
    encoder = transformers.AutoModel.from_pretrained(name, dtype=torch.float32).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    rows = sorted(rows, key=len)
    batches = [
        tokenizer.pad({"input_ids": rows[start : start + batch]}, return_tensors="pt")
        for start in range(0, len(rows), batch)
    ]
    with torch.inference_mode():
        encoder(**batches[0])
        return seconds(lambda: [encoder(**inputs).last_hidden_state.shape for inputs in batches])


def document_level(texts: list[str], sample: int) -> float:
    """roberta-base in 256-token windows with no overlap, timed on a sample of them."""
    name = "FacebookAI/roberta-base"
    encoded = transformers.AutoTokenizer.from_pretrained(name)(texts)["input_ids"]
    windows = [ids[start : start + 256] for ids in encoded for start in range(0, len(ids), 256)]
    return _scaled(name, windows, sample, batch=4)


def pass_for_each_pair(model: propter.Extractor, texts: list[str], sample: int) -> float:
    """bert-base on the one or two sentences of each pair that propter scores."""
    name = "google-bert/bert-base-uncased"
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    rows = []
    for document in model.extract_many(texts, threshold=0):
        spans = split_sentences(document.text)
        pieces = [tokenizer.encode(document.text[a:b], add_special_tokens=False) for a, b in spans]
        for link in document.links:
            homes = sorted({sentence_index(spans, end.start) for end in (link.cause, link.effect)})
            body = [piece for home in homes for piece in pieces[home]][:510]
            rows.append([tokenizer.cls_token_id, *body, tokenizer.sep_token_id])
    return _scaled(name, rows, sample, batch=16)


def _scaled(name: str, rows: list[list[int]], sample: int, batch: int) -> float:
    chosen = random.Random(0).sample(rows, min(sample, len(rows)))
    return forward_seconds(name, chosen, batch) * sum(map(len, rows)) / sum(map(len, chosen))


def share_outside_encoder(model: OnePassExtractor, texts: list[str]) -> float:
    runtime, inside = model.reader.runtime, []

    class Timed:
        relate = runtime.relate

        def encode(self, *arrays):
            started = time.perf_counter()
            outputs = runtime.encode(*arrays)
            inside.append(time.perf_counter() - started)
            return outputs

    timed = OnePassExtractor(model.config, model.reader.pieces, Timed())
    total = seconds(lambda: list(timed.extract_many(texts, workers=1)))
    return 1 - sum(inside) / total


def measure(texts: list[str]) -> dict[str, float]:
    words = sum(len(text.split()) for text in texts)
    model = propter.load()
    ours, megabytes = whole_process(texts)
    tiny = [text[a:b] for text in texts[: len(texts) // 4] for a, b in split_sentences(text)]
    return {
        "cores": available_cores(),
        "words": words,
        "propter extract, words a second": words / ours,
        "times faster than roberta-base windows": document_level(texts, 100) / ours,
        "times faster than bert-base for each pair": pass_for_each_pair(model, texts, 320) / ours,
        "as one document, words a second": words / whole_process(["\n\n".join(texts)])[0],
        "as single sentences, words a second": len(" ".join(tiny).split()) / whole_process(tiny)[0],
        "peak memory, MB": megabytes,
        "time outside the encoder, %": 100 * share_outside_encoder(model, texts[:60]),
        "first result, s": command_seconds("extract", stdin=SENTENCE),
        "--help, s": command_seconds("--help"),
        "one sentence through a loaded model, ms": 1000
        * seconds(lambda: model.extract(SENTENCE), 200),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path, help="JSON Lines")
    parser.add_argument("--documents", type=int, default=600)
    arguments = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    articles = islice(propter.read_jsonl(arguments.articles), arguments.documents)
    figures = measure([article.text for article in articles])
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}, indent=2))
