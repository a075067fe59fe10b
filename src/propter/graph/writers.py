"""A graph as a file. Each format is streamed, since a large graph has a million edges."""

import csv
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TextIO
from xml.sax.saxutils import escape

import msgspec

from propter.errors import InputError
from propter.formats.output import replacing
from propter.graph.tables import EDGE_COLUMNS, edge_rows

if TYPE_CHECKING:
    from propter.graph.causal import CausalGraph

JSON_VERSION = 1
Writer = Callable[["CausalGraph", TextIO, int], None]
_GRAPHML_TYPES = {str: "string", int: "int", float: "double", bool: "boolean"}


def save(graph: "CausalGraph", path: Path, evidence: int) -> None:
    write = writer_for(path)
    if evidence < 0:
        raise InputError(f"evidence must be at least 0, not {evidence}")
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        write(graph, file, evidence)


def writer_for(path: Path) -> Writer:
    writers = {".html": _html, ".graphml": _graphml, ".dot": _dot, ".csv": _csv, ".json": _json}
    if path.suffix.lower() not in writers:
        raise InputError(f"{path}: the name must end in one of {', '.join(writers)}")
    return writers[path.suffix.lower()]


def _html(graph: "CausalGraph", file: TextIO, evidence: int) -> None:
    from propter.report.page import report_html

    file.write(report_html(graph, evidence=evidence))


def _json(graph: "CausalGraph", file: TextIO, evidence: int) -> None:
    def write_list(items: Iterable[object]) -> None:
        for index, item in enumerate(items):
            file.write((",\n" if index else "\n") + msgspec.json.encode(item).decode())

    head = {"version": JSON_VERSION, "merge": graph.mentions.merge, "filter": graph.filter}
    file.write(msgspec.json.encode(head | {"counts": graph.counts()}).decode().removesuffix("}"))
    file.write(',\n"nodes":[')
    write_list(graph.nodes())
    file.write('],\n"edges":[')
    write_list(graph.edges(evidence=evidence))
    file.write("]}\n")


def _csv(graph: "CausalGraph", file: TextIO, evidence: int) -> None:
    file.write("\ufeff")  # without it, Excel misreads UTF-8
    table = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(EDGE_COLUMNS)
    for row in edge_rows(graph, evidence):
        table.writerow([_inert(cell) if isinstance(cell, str) else cell for cell in row])


def _inert(cell: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _graphml(graph: "CausalGraph", file: TextIO, evidence: int) -> None:
    columns = list(EDGE_COLUMNS)[2:]
    keys = [("node", "label", str), ("node", "documents", int)]
    keys += [("edge", column, EDGE_COLUMNS[column]) for column in columns]
    file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for owner, name, kind in keys:
        attributes = f'attr.name="{name}" attr.type="{_GRAPHML_TYPES[kind]}"'
        file.write(f'<key id="{owner[0]}_{name}" for="{owner}" {attributes}/>\n')
    file.write('<graph edgedefault="directed">\n')
    ids: dict[str, str] = {}
    for node in graph.nodes():
        ids[node.name] = f"n{len(ids)}"
        data = _data("n_label", node.name) + _data("n_documents", node.documents)
        file.write(f'<node id="{ids[node.name]}">{data}</node>\n')
    edge_keys = [f"e_{column}" for column in columns]
    for cause, effect, *cells in edge_rows(graph, evidence):
        data = "".join(map(_data, edge_keys, cells))
        file.write(f'<edge source="{ids[cause]}" target="{ids[effect]}">{data}</edge>\n')
    file.write("</graph>\n</graphml>\n")


def _data(key: str, value: object) -> str:
    if value is None:
        return ""
    text = escape(value) if isinstance(value, str) else str(value).lower()
    return f'<data key="{key}">{text}</data>'


def _dot(graph: "CausalGraph", file: TextIO, evidence: int) -> None:
    file.write(
        'digraph causes {\nrankdir=LR\nnode [shape=box style=rounded fontname="Helvetica"]\n'
    )
    ids: dict[str, str] = {}
    for node in graph.nodes():
        ids[node.name] = f"n{len(ids)}"
        file.write(f"{ids[node.name]} [label={_quoted(node.name)} documents={node.documents}]\n")
    for edge in graph.edges(evidence=min(evidence, 1)):
        tooltip = "".join(f"{best.sentence} ({best.place})" for best in edge.evidence)
        file.write(
            f"{ids[edge.cause]} -> {ids[edge.effect]} [label={edge.documents} "
            f'confidence="{edge.confidence}" tooltip={_quoted(tooltip)}'
            f"{'' if edge.directed else ' dir=none'}]\n"
        )
    file.write("}\n")


def _quoted(text: str) -> str:
    """Graphviz reads backslash escapes and HTML entities in a label."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
