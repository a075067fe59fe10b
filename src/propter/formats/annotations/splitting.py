"""Separating several texts that were annotated as one."""

import re
from bisect import bisect_right
from dataclasses import replace

from propter.errors import InputError
from propter.formats.annotations.markup import Markup


def split_markup(markup: Markup, separator: str) -> list[Markup]:
    """Cut at each line that holds only `separator`. Parts with nothing marked are left out."""
    lines = list(re.finditer(rf"(?m)^{re.escape(separator)}[ \t\r]*$\n?", markup.text))
    starts = [0, *(line.end() for line in lines)]
    ends = [*(line.start() for line in lines), len(markup.text)]
    parts = [
        Markup(f"{markup.id}:{number}", markup.text[start:end], {}, [], dict(markup.meta))
        for number, (start, end) in enumerate(zip(starts, ends, strict=True), 1)
    ]
    homes = {}
    for name, region in markup.regions.items():
        index = homes[name] = bisect_right(starts, min(region.fragments)[0]) - 1
        if max(region.fragments)[1] > ends[index]:
            raise InputError(f"span {name!r} crosses the line {separator!r}")
        fragments = tuple((a - starts[index], b - starts[index]) for a, b in region.fragments)
        parts[index].regions[name] = replace(region, fragments=fragments)
    for relation in markup.relations:
        if homes[relation.head] != homes[relation.tail]:
            raise InputError(
                f"the relation from {relation.head!r} to {relation.tail!r} crosses the line "
                f"{separator!r}"
            )
        parts[homes[relation.head]].relations.append(relation)
    return [part for part in parts if part.regions]
