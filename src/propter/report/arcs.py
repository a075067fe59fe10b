"""A document with arcs from cause to effect, in HTML and CSS alone.

Each line is a grid in which a mark fills two columns, so an arc can start and end at the grid
line between them whatever the font.
"""

from collections.abc import Iterator
from html import escape
from itertools import accumulate

from propter.document import Document, Event, Link
from propter.formats.plain import blanked
from propter.report import asset
from propter.report.lines import Line, lines_of
from propter.report.routes import End, Route, routes_of

_TEXT_HEIGHT, _LEVEL_HEIGHT, _HEADROOM, _LANE_WIDTH, _WIDEST_MARGIN = 24, 7, 6, 7, 140  # pixels
_LEGEND = (
    '<p><mark class="cause">cause</mark> → <mark class="effect">effect</mark> '
    '<mark class="cause effect">both</mark></p>'
)


def arcs_html(document: Document, *, width: int = 100) -> str:
    """An HTML fragment with its own style and no script, in lines of `width` characters."""
    return f"<style>{asset('arcs.css')}</style>{unstyled_arcs(document, width=width)}"


def unstyled_arcs(document: Document, *, width: int) -> str:
    """The same, for a page that already has arcs.css."""
    document.validate()
    lines = lines_of(document, width)
    routes = routes_of(document.links, lines)
    lanes = max((route.lane for route in routes), default=0)
    lane_width = max(1, min(_LANE_WIDTH, _WIDEST_MARGIN // max(lanes, 1)))
    heights = [0] * len(lines)
    for end in (end for route in routes for end in (route.cause, route.effect)):
        heights[end.line] = max(heights[end.line], _rise(end) + _HEADROOM)
    bottoms = list(accumulate(height + _TEXT_HEIGHT for height in heights))
    arcs: list[list[str]] = [[] for _ in lines]
    margin = []
    for route in reversed(routes):  # the shortest come last, so that the pointer can reach them
        if route.lane:
            reach = route.lane * lane_width
            arcs[route.cause.line].append(_to_margin(route, route.cause, reach))
            arcs[route.effect.line].append(_to_margin(route, route.effect, reach))
            margin.append(_along_margin(route, bottoms, reach))
        else:
            arcs[route.cause.line].append(_within_line(route))
    causes = {route.link.cause.id for route in routes}
    effects = {route.link.effect.id for route in routes}
    rows = "".join(
        f'<div style="grid-template-rows:{height}px {_TEXT_HEIGHT}px">'
        f"{''.join(_cells(document.text, line, causes, effects))}{''.join(above)}</div>"
        for line, height, above in zip(lines, heights, arcs, strict=True)
    )
    return (
        f'<div class="propter-arcs"><section style="margin-left:{lanes * lane_width}px">'
        f"{rows}{''.join(margin)}</section>{_LEGEND}</div>"
    )


def _cells(text: str, line: Line, causes: set[str | int], effects: set[str | int]) -> Iterator[str]:
    position = line.start
    for mark in line.marks:
        ids = {event.id for event in mark.events}
        roles = "cause " * bool(ids & causes) + "effect" * bool(ids & effects)
        yield (
            f"<span>{_text(text[position : mark.start])}</span>"
            f'<mark class="{roles.strip()}" data-start="{mark.start:d}" '
            f'title="{_name(mark.events[0])}">{_text(text[mark.start : mark.end])}</mark>'
        )
        position = mark.end
    yield f"<span>{_text(text[position : line.end])}</span>"


def _within_line(route: Route) -> str:
    left, right = sorted((_column(route.cause), _column(route.effect)))
    head = "right" if route.cause.mark < route.effect.mark else "left"
    heads = f"to-{head}" if route.link.directed else "to-left to-right"
    return _arc(route.link, heads, f"grid-column:{left}/{right};height:{_rise(route.cause)}px")


def _to_margin(route: Route, end: End, reach: int) -> str:
    head = "to-right" if end is route.effect or not route.link.directed else "to-left"
    style = f"grid-column:1/{_column(end)};height:{_rise(end)}px;margin-left:-{reach}px"
    return _arc(route.link, f"open {head}", style)


def _along_margin(route: Route, bottoms: list[int], reach: int) -> str:
    ends = route.cause, route.effect
    top, bottom = sorted(bottoms[end.line] - _TEXT_HEIGHT - _rise(end) for end in ends)
    return _arc(route.link, "lane", f"left:-{reach}px;top:{top}px;height:{bottom - top}px")


def _arc(link: Link, classes: str, style: str) -> str:
    title = f"{_name(link.cause)} {'→' if link.directed else '↔'} {_name(link.effect)}"
    score = "" if link.score is None else f" ({link.score:.2f})"
    return f'<i class="{classes}" style="{style}" title="{title}{score}"></i>'


def _column(end: End) -> int:
    return 3 * end.mark + 3


def _rise(end: End) -> int:
    return (end.level + 1) * _LEVEL_HEIGHT


def _name(event: Event) -> str:
    return _text(event.name[:80])


def _text(text: str) -> str:
    return escape(blanked(text))
