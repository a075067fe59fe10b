"""Results for the graph's tests, written as marked-up passages."""

from dataclasses import replace

from propter import Document, Event, Link
from propter.corpora.passages import parse_passage

HOSTILE = [
    '</script><img src=x onerror="alert(1)"><!--',
    '=HYPERLINK("x") & "quoted" \\N \\',
    "@nul\0 escape\x1b[31m lone\ud800 \uffff \u202e ]]> &amp; 😀",
    "/* include data */ [bold]",
]


def passage(marked, links="1>2", *, id=None, score=0.9, directed=True, **meta):
    parsed = parse_passage(f"kind | {marked} | {links}")
    scored = [replace(link, score=score, directed=directed) for link in parsed.links]
    return Document(parsed.text, id, parsed.events, scored, meta, events_given=True)


def stating(cause, effect, id=None, *, score=0.9, directed=True, **meta):
    """One sentence that links two triggers, which may be any text."""
    opening = f"In report {id} 😀 the "
    text = f"{opening}{cause} caused the {effect}."
    one = Event("a", len(opening), len(opening) + len(cause), cause)
    other = Event("b", len(text) - 1 - len(effect), len(text) - 1, effect)
    return Document(text, id, [one, other], [Link(one, other, score, directed)], meta)


def hostile():
    return [
        stating(text, "outage", f"{text}{index}", source=text) for index, text in enumerate(HOSTILE)
    ]


def plant():
    failure = "A [1 pump *failure*] caused an [2 outage]"
    return [
        passage(f"{failure} on Monday.", id="a", score=0.6, site="Leeds", year=2024.0),
        passage(f"{failure} on Friday.", id="b", score=0.95, site="York", year=2024),
        passage("[2 Outages] began as the [1 pumps *failed*].", id="c", score=0.7, site="leeds "),
        passage("A [1 disk *failure*] led to a [2 long *outage*].", id="d", site="Hull"),
        passage("[1 Corrosion] caused a [2 *failure* of the pump].", id="e", site="Leeds"),
        passage("An [1 outage] [2 *delayed* deliveries].", id="f", score=0.5, site="York"),
    ]
