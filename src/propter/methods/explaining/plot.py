"""The plot of event pairs before and after fusion, as SVG."""

from collections.abc import Iterator, Sequence
from html import escape

import numpy as np

from propter.methods.explaining.explanation import Arrow

_COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b38600", "#555555"
_WIDTH, _HEIGHT, _MARGIN = 640, 360, 24


def plot_of(arrows: Sequence[Arrow]) -> str:
    legend = "".join(
        f'<li style="color:{colour}">{escape(arrow.label)}</li>'
        for arrow, colour in zip(arrows, _COLOURS, strict=False)
    )
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Pairs before and after '
        f'fusion">{"".join(_lines(arrows))}</svg><ul>{legend}</ul>'
    )


def _lines(arrows: Sequence[Arrow]) -> Iterator[str]:
    points = np.array([(arrow.before, arrow.after) for arrow in arrows])
    low, high = points.min(axis=(0, 1, 2)), points.max(axis=(0, 1, 2))
    size = np.array([_WIDTH, _HEIGHT])
    # One scale for both axes, since the angles between the arrows are the point.
    scale = ((size - 2 * _MARGIN) / np.maximum(high - low, 1e-9)).min()
    placed = (points - (low + high) / 2) * scale + size / 2
    for number, (pair, colour) in enumerate(zip(placed, _COLOURS, strict=False)):
        yield (
            f'<marker id="tip{number}" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" '
            f'markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z" fill="{colour}"/></marker>'
        )
        for ((x1, y1), (x2, y2)), dashes in zip(pair, ("2 4", "none"), strict=True):
            yield (
                f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}" '
                f'stroke-width="2" stroke-dasharray="{dashes}" marker-end="url(#tip{number})"/>'
            )
