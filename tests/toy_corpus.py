"""Small labelled documents, a ConceptNet dump and a file server for the tests of the papers."""

import json
import random
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from propter.benchmark.splits import DEVELOPMENT_TOPICS, TOPIC_FOLDS
from propter.document import Annotation, Document, Event, Link
from propter.knowledge.building import build_index

EVENTS = "storm", "flood", "fire", "smoke", "quake", "damage"
EDGES = [
    ("Synonym", "en/temblor/n", "en/earthquake", 2.0),
    ("Synonym", "en/temblor/n/wn/phenomenon", "en/earthquake/n", 1.0),
    ("Causes", "en/storms", "en/flood", 3.0),
    ("Causes", "en/storm", "en/damage", 2.0),
    ("Causes", "en/storm", "en/power_cut", 1.0),
    ("IsA", "en/storm", "en/weather", 4.0),
    ("Causes", "en/fire", "en/smoke", 2.0),
    ("Entails", "en/break_out", "en/start", 1.0),
    ("Antonym", "en/storm", "en/calm", 9.0),
    ("Synonym", "en/storm", "fr/orage", 9.0),
]
QUICK = {
    "epochs": 1,
    "learning_rate": 1e-2,
    "head_learning_rate": 1e-3,
    "batch_size": 16,
    "dropout": 0,
}


def dump_of(edges):
    return "".join(
        f"/a/[]\t/r/{relation}\t/c/{head}\t/c/{tail}\t{json.dumps({'weight': weight})}\n"
        for relation, head, tail, weight in edges
    )


def toy_index(folder, edges=EDGES):
    (folder / "edges.csv").write_text(dump_of(edges), "utf-8")
    build_index(str(folder / "edges.csv"), folder / "index.sqlite")
    return str(folder / "index.sqlite")


def with_events(text, **fields):
    matches = re.finditer("|".join(EVENTS), text)
    events = [Event(f"e{n}", *match.span(), match[0]) for n, match in enumerate(matches)]
    sentences = [match.span() for match in re.finditer(r"[^ .][^.]*\.", text)]
    return Document(text, events=events, sentences=sentences, **fields)


def toy_document(number, topic=1):
    """One causal sentence and one that is not, each ending in a word of this document alone."""
    generator = random.Random(number)
    mark = "".join("abcdefghij"[int(digit)] for digit in f"{number:03}")
    a, b, c, d = generator.sample(EVENTS, 4)
    sentences = [f"the {a} caused the {b} {mark} .", f"the {c} and the {d} {mark} ."]
    causal_first = generator.random() < 0.5
    text = " ".join(sentences if causal_first else sentences[::-1])
    document = with_events(text, id=f"d{number}", meta={"topic": topic}, annotation=Annotation())
    document.links = [Link(*(document.events[:2] if causal_first else document.events[2:]))]
    return document


def toy_storyline():
    topics = [*(topic for fold in TOPIC_FOLDS for topic in fold), *DEVELOPMENT_TOPICS]
    return [toy_document(number, topic) for number, topic in enumerate(topics * 2)]


@contextmanager
def serving(folder):
    """Yield the address of a server on this machine, and the paths that it is asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()
