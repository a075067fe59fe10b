"""Where each arc runs. One between lines goes out to the left margin, along a lane, and back."""

from collections import defaultdict
from dataclasses import dataclass

from propter.document import Link
from propter.report.lines import Line


@dataclass(slots=True)
class End:
    line: int
    mark: int
    level: int = 0
    """How high above its line the arc runs, from 1."""


@dataclass(slots=True)
class Route:
    link: Link
    cause: End
    effect: End
    lane: int = 0
    """How far into the margin the arc runs, from 1; 0 if it stays within a line."""


def routes_of(links: list[Link], lines: list[Line]) -> list[Route]:
    """Routes that do not run along each other, the shortest first and innermost."""
    places = {
        event.id: (row, column)
        for row, line in enumerate(lines)
        for column, mark in enumerate(line.marks)
        for event in mark.events
    }
    routes = _without_repeats(
        [Route(link, End(*places[link.cause.id]), End(*places[link.effect.id])) for link in links]
    )
    routes.sort(key=_extent)
    levels: dict[int, dict[int, int]] = defaultdict(dict)
    lanes: dict[int, int] = {}
    for route in routes:
        cause, effect = route.cause, route.effect
        if cause.line == effect.line:
            cause.level = effect.level = _stack(levels[cause.line], cause.mark, effect.mark)
        else:
            for end in (cause, effect):
                end.level = _stack(levels[end.line], -1, end.mark)
            upper, lower = sorted((cause.line, effect.line))
            route.lane = _stack(lanes, upper, lower + 1)
    return routes


def _extent(route: Route) -> tuple[int, int]:
    return abs(route.cause.line - route.effect.line), abs(route.cause.mark - route.effect.mark)


def _without_repeats(routes: list[Route]) -> list[Route]:
    """Leave out a link between lines if a nearer one joins the same two names."""
    seen = set()
    kept = []
    for route in sorted(routes, key=_extent):
        names = route.link.cause.name.lower(), route.link.effect.name.lower()
        if route.cause != route.effect and (names not in seen or _extent(route)[0] <= 1):
            kept.append(route)
        seen.add(names)
    return kept


def _stack(heights: dict[int, int], one: int, other: int) -> int:
    """Lay a new level over all that lies between two positions, and return its height."""
    between = range(min(one, other), max(one, other))
    height = 1 + max(heights.get(position, 0) for position in between)
    heights.update(dict.fromkeys(between, height))
    return height
