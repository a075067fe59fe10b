"""brat's standoff format (https://brat.nlplab.org/standoff.html): NAME.ann beside NAME.txt."""

import io
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

from propter.errors import InputError
from propter.formats.annotations.labels import Guidelines, normalised
from propter.formats.annotations.markup import Markup, Omissions, Region, Relation
from propter.formats.annotations.offsets import QUOTED_COUNTINGS, in_code_points

_BYTE_ORDER_MARK = "\ufeff"
_NEGATING = {"negation", "negated", "inhibit"}  # BECAUSE has `Degree E1 Inhibit`


@dataclass(slots=True)
class _Statement:
    """An R line, or an E line, which has a trigger."""

    label: str
    trigger: str | None
    arguments: list[tuple[str, str]]

    def filling(self, role: str) -> list[str]:
        """brat numbers the repeats of a role: Cause, Cause2."""
        return [name for used, name in self.arguments if _role(used) == role]


@dataclass(slots=True)
class _Lines:
    regions: dict[str, Region] = field(default_factory=dict)
    statements: dict[str, _Statement] = field(default_factory=dict)
    equivalences: list[Relation] = field(default_factory=list)
    negated: set[str] = field(default_factory=set)

    def add(self, line: str) -> None:
        name, body, *quote = line.split("\t", 2)
        label, *rest = body.split()
        if name in self.regions or name in self.statements:
            raise ValueError("its id is used twice")
        if name[0] == "T":
            bounds = (fragment.split() for fragment in " ".join(rest).split(";"))
            fragments = tuple((int(start), int(end)) for start, end in bounds)
            self.regions[name] = Region(label, fragments, "".join(quote).strip() or None)
        elif name[0] in "ER":
            label, trigger = label.rsplit(":", 1) if name[0] == "E" else (label, "")
            arguments = [(role, target) for role, target in (item.split(":") for item in rest)]
            if name[0] == "R" and len(arguments) != 2:
                raise ValueError("a relation has two arguments")
            self.statements[name] = _Statement(label, trigger or None, arguments)
        elif name[0] == "*":
            self.equivalences += [Relation(label, *pair, "none") for pair in pairwise(rest)]
        elif name[0] in "AM":
            target, *value = rest
            stated = label if value in ([], ["True"], ["true"]) else value[0]
            if normalised(stated) in _NEGATING:
                self.negated.add(target)
        elif name[0] != "N":
            raise ValueError("its id starts with none of T, E, R, A, M, N, * and #")

    def region_of(self, name: str) -> str:
        """A line may point to an E line, which stands where its trigger does."""
        return (self.statements[name].trigger if name in self.statements else None) or name


def parse_brat(
    name: str, text: str, standoff: str, guidelines: Guidelines, omitted: Omissions
) -> Markup:
    """`text` keeps its byte order mark, because brat counts it."""
    lines = _parse_lines(standoff)
    relations, connectives = list(lines.equivalences), set()
    for key, statement in lines.statements.items():
        if statement.trigger and not _is_connective(statement, guidelines):
            found = [_role_relation(key, role, target) for role, target in statement.arguments]
        else:
            found = _stated_relations(statement)
            connectives.add(statement.trigger)
            omitted["causal statements that lack a cause or an effect"] += not found
        relations += [replace(relation, negated=key in lines.negated) for relation in found]
    relations = [
        replace(r, head=lines.region_of(r.head), tail=lines.region_of(r.tail)) for r in relations
    ]
    connectives -= {end for relation in relations for end in (relation.head, relation.tail)}
    countings = QUOTED_COUNTINGS
    if text.startswith(_BYTE_ORDER_MARK):
        text = text[1:]
        countings = [*(replace(counting, origin=1) for counting in countings), *countings]
    regions = in_code_points(text, lines.regions, countings)
    events = {key: region for key, region in regions.items() if key not in connectives}
    return Markup(name, text, events, relations)


def _parse_lines(standoff: str) -> _Lines:
    lines = _Lines()
    for number, line in enumerate(io.StringIO(standoff, newline=None), 1):
        if line.strip() and not line.startswith("#"):
            try:
                lines.add(line)
            except (ValueError, IndexError) as error:
                reason = error if "\t" in line else "its fields are not separated by tabs"
                raise InputError(f"line {number} is not brat standoff ({reason})") from error
    return lines


def _is_connective(statement: _Statement, guidelines: Guidelines) -> bool:
    """Whether the trigger is a word like "because", which joins events and is not one."""
    if statement.filling("cause") and statement.filling("effect"):
        return True
    return bool(statement.arguments) and guidelines.names_a_relation(statement.label)


def _stated_relations(statement: _Statement) -> list[Relation]:
    causes, effects = statement.filling("cause"), statement.filling("effect")
    if causes and not effects:
        effects = statement.filling("theme")
    if causes and effects:
        return [Relation(statement.label, *pair, "roles") for pair in product(causes, effects)]
    if len(statement.arguments) != 2 or ((causes or effects) and statement.trigger):
        return []
    first, second = statement.arguments
    if _role(first[0]) == _role(second[0]):  # Arg1 and Arg2 may come in either order
        first, second = sorted(statement.arguments)
    return [Relation(statement.label, first[1], second[1])]


def _role_relation(event: str, role: str, argument: str) -> Relation:
    """An event's own argument, as in `Flood:T1 Cause:E2`."""
    if _role(role) == "cause":
        return Relation("Cause", argument, event, "roles")
    if _role(role) == "effect":
        return Relation("Cause", event, argument, "roles")
    return Relation(role.rstrip("0123456789"), event, argument)


def _role(role: str) -> str:
    return normalised(role).rstrip("0123456789")
