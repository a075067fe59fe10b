"""Which nodes a question's term names."""

from difflib import get_close_matches
from typing import TYPE_CHECKING

from propter.errors import InputError
from propter.graph.names import term_words
from propter.graph.wording import NOT, words_of

if TYPE_CHECKING:
    from propter.graph.causal import CausalGraph

_SUGGESTIONS, _CANDIDATES = 5, 20_000


class UnknownTermError(InputError):
    """No event has this name. `suggestions` holds near ones."""

    def __init__(self, term: str, suggestions: list[str]) -> None:
        near = f" Did you mean {', '.join(map(repr, suggestions))}?" if suggestions else ""
        super().__init__(f"no linked event matches {term!r}.{near}")
        self.suggestions = suggestions


def nodes_named(graph: "CausalGraph", term: str) -> list[int]:
    """The nodes with all of the term's words, those in most documents first.

    "flood" names "flash flooding", and names "flood warning" only if no event is itself a flood.
    """
    words = term_words(term, graph.mentions.merge)
    if not words:
        raise InputError(f"name an event to ask about, such as 'outage', not {term!r}")
    if not graph.groups:
        raise InputError(f"there are no links to ask about: {graph.summary()}")
    documents = graph.node_table.documents
    negated = {NOT} in words
    holding = [
        (key[0], node)
        for key, node in graph.mentions.keys.items()
        if not words[-1].isdisjoint(key)
        and all(not word.isdisjoint(key) for word in words)
        and (key[-1] == NOT) == negated
        and documents[node]
    ]
    triggers = set().union(*words)
    nodes = [node for trigger, node in holding if trigger in triggers]
    nodes = nodes or [node for _, node in holding]
    if not nodes:
        raise UnknownTermError(term, _near(graph, term))
    return sorted(nodes, key=lambda node: -documents[node])


def _near(graph: "CausalGraph", term: str) -> list[str]:
    """Names and words that are spelt like the term, then names that share a word with it."""
    names = [node.name for node, _ in zip(graph.nodes(), range(_CANDIDATES), strict=False)]
    words = {word for name in names for word in words_of(name)}
    known = sorted({*words, *(name.lower() for name in names)})
    near = get_close_matches(term.lower(), known, _SUGGESTIONS, cutoff=0.75)
    asked = set().union(*term_words(term, graph.mentions.merge)) - {NOT}
    near += [
        name.lower()
        for name in names
        if any(word & asked for word in term_words(name, graph.mentions.merge))
    ]
    return list(dict.fromkeys(near))[:_SUGGESTIONS]
