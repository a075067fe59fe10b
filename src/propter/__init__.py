"""Find events in text, and which caused which."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from propter.corpora import read_corpus as read_corpus
    from propter.document import Annotation as Annotation
    from propter.document import Document as Document
    from propter.document import Event as Event
    from propter.document import Link as Link
    from propter.document import Phrase as Phrase
    from propter.errors import PropterError as PropterError
    from propter.extraction.extractor import Extractor as Extractor
    from propter.formats.jsonl import read_jsonl as read_jsonl
    from propter.formats.jsonl import write_jsonl as write_jsonl
    from propter.formats.results import read_results as read_results
    from propter.formats.sources import read_sources as read_sources
    from propter.graph.causal import build_graph as build_graph
    from propter.loading import load as load
    from propter.training.api import train as train

__version__ = "0.1.0"

# Imported on first use, so that `propter --help` does not wait for ONNX Runtime.
_HOMES = {
    "Annotation": "document",
    "Document": "document",
    "Event": "document",
    "Extractor": "extraction.extractor",
    "Link": "document",
    "Phrase": "document",
    "PropterError": "errors",
    "build_graph": "graph.causal",
    "load": "loading",
    "read_corpus": "corpora",
    "read_results": "formats.results",
    "read_sources": "formats.sources",
    "read_jsonl": "formats.jsonl",
    "train": "training.api",
    "write_jsonl": "formats.jsonl",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'propter' has no attribute {name!r}")
    return getattr(import_module(f"propter.{_HOMES[name]}"), name)
