"""doccano's JSONL export of a sequence labelling project with relations."""

from typing import Any

import msgspec

from propter.errors import InputError
from propter.formats.annotations.markup import Markup, Omissions, Region, Relation
from propter.formats.annotations.offsets import Counting, in_code_points


class _Entity(msgspec.Struct):
    id: str | int
    start_offset: int
    end_offset: int
    label: str | None = None


class _Relation(msgspec.Struct):
    from_id: str | int
    to_id: str | int
    type: str | None = None


class _Example(msgspec.Struct):
    text: str
    entities: list[_Entity]
    relations: list[_Relation] = []
    id: str | int | None = None


def is_doccano(record: dict[str, Any]) -> bool:
    return "events" not in record and ("entities" in record or _lacks_relations(record))


def parse_example(record: dict[str, Any], omitted: Omissions) -> Markup | None:
    if _lacks_relations(record):
        raise InputError(
            "this doccano export has spans but no relations; turn on relation labeling in the "
            "project's settings, and export it as JSONL"
        )
    example = msgspec.convert(record, _Example)
    if not example.entities:  # an export does not say whether anyone has read these
        omitted["texts with nothing marked"] += 1
        return None
    regions = {
        str(entity.id): Region(entity.label, ((entity.start_offset, entity.end_offset),))
        for entity in example.entities
    }
    return Markup(
        example.id,
        example.text,
        in_code_points(example.text, regions, [Counting(utf16=True)]),
        [Relation(r.type or "", str(r.from_id), str(r.to_id)) for r in example.relations],
        {key: value for key, value in record.items() if key not in _Example.__struct_fields__},
    )


def _lacks_relations(record: dict[str, Any]) -> bool:
    return "entities" not in record and isinstance(record.get("label"), list)
