"""Which documents and links of the results count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from propter.document import Document
from propter.errors import InputError
from propter.formats.plain import blanked

_HINTS = 12


def parse_where(conditions: Iterable[str]) -> dict[str, list[str]]:
    """Turn `FIELD=VALUE` texts into the values allowed for each field."""
    allowed = defaultdict(list)
    for condition in conditions:
        field, equals, value = condition.partition("=")
        if not (equals and field.strip()):
            raise InputError(f"--where takes FIELD=VALUE, such as site=Leeds, not {condition!r}")
        allowed[field].append(value)
    return allowed


def matching(documents: Iterable[Document], where: Mapping[str, Any]) -> Iterator[Document]:
    """The documents whose `meta` has, for every field, the value or one of the values."""
    allowed: dict[str, set[str]] = defaultdict(set)
    for field, values in where.items():
        allowed[_comparable(field)] |= _values(values)
    fields: set[str] = set()
    seen: dict[str, Counter[str]] = {field: Counter() for field in allowed}
    found = False
    for document in documents:
        meta = {_comparable(field): value for field, value in document.meta.items()}
        values = {field: _values(meta[field]) for field in allowed if field in meta}
        if all(allowed[field] & values.get(field, set()) for field in allowed):
            found = True
            yield document
        elif not found:
            fields.update(meta)
            for field in values:
                seen[field].update(values[field])
    if not found:
        raise InputError("no document matches the filter: " + _hint(fields, seen))


def describe(where: Mapping[str, Any]) -> str:
    conditions = (f"{field} is {' or '.join(map(str, _listed(v)))}" for field, v in where.items())
    return blanked(" and ".join(conditions))


def _hint(fields: set[str], seen: dict[str, Counter[str]]) -> str:
    for field in sorted(seen.keys() - fields):
        return f"none has the field {field!r}. Their fields are {sorted(fields)[:50]}"
    return "; ".join(
        f"the commonest values of {field!r} are {[v[:40] for v, _ in values.most_common(_HINTS)]}"
        for field, values in seen.items()
    )


def _values(value: object) -> set[str]:
    return set(map(_comparable, _listed(value)))


def _listed(value: object) -> Iterable[object]:
    return value if isinstance(value, list | tuple | set) else [value]


def _comparable(value: object) -> str:
    """Letter case and outer spaces do not matter, and a spreadsheet's 2024.0 is 2024."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip().casefold()
