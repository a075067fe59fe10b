"""An answer as a person reads it in a terminal."""

from rich.console import Console, Group
from rich.padding import Padding
from rich.text import Text
from rich.tree import Tree

from propter.cli.terminal import printable
from propter.graph.evidence import Evidence
from propter.graph.questions import Answer, Finding

_STYLES = {"cause": "bold yellow", "effect": "bold cyan", "cause effect": "bold magenta", "": ""}
_MATCHES_SHOWN = 6
_STOPS = {"cycle": "a cycle", "repeat": "listed elsewhere", "depth": "goes on"}


def show_answer(answer: Answer, *, chains: bool) -> None:
    console = Console()
    term = printable(answer.term)
    if answer.findings:
        found = f"{answer.total:,} in {_documents(answer.documents)}"
        console.print(
            Text.assemble((f"{answer.asked.capitalize()} of {term}", "bold"), f": {found}")
        )
    else:
        console.print(Text(f"The documents give no {answer.asked} of {term}."))
    more = len(answer.matches) - _MATCHES_SHOWN
    matches = ", ".join(answer.matches[:_MATCHES_SHOWN]) + f" and {more:,} more" * (more > 0)
    console.print(Text(f"Matches {matches}", "dim"))
    for rank, finding in enumerate(answer.findings, 1):
        console.print()
        with console.capture() as padded:
            console.print(_tree(finding, f"{rank}.", answer, chains))
        print(*(line.rstrip() for line in padded.get().splitlines()), sep="\n")
    if left := answer.total - len(answer.findings):
        console.print(Text(f"\n{left:,} more; --top shows them.", "dim"))


def _tree(finding: Finding, bullet: str, answer: Answer, chains: bool) -> Tree:
    backwards = answer.asked == "causes"
    notes = [_documents(finding.documents), f"confidence {finding.confidence:.2f}"]
    if not finding.directed:
        notes.append("direction unknown")
    if chains and finding.stop:
        notes.append(_STOPS.get(finding.stop, "root cause" if backwards else "final effect"))
    name = finding.name, _STYLES["cause" if backwards else "effect"]
    heading = Text.assemble(f"{bullet} ", name, (f"  ({', '.join(notes)})", "dim"))
    quotes = [Padding.indent(_quote(found), len(bullet) + 1) for found in finding.evidence]
    tree = Tree(Group(heading, *quotes), guide_style="dim")
    tree.children = [
        _tree(later, "↔" if not later.directed else "←" if backwards else "→", answer, chains)
        for later in finding.chain
    ]
    return tree


def _quote(evidence: Evidence) -> Text:
    parts = [(printable(text), _STYLES[role]) for text, role in evidence.parts()]
    return Text.assemble("“", *parts, "” ", (f"[{evidence.place}]", "dim"))


def _documents(count: int) -> str:
    return f"{count:,} document{'s' * (count != 1)}"
