"""Label Studio's JSON export (https://labelstud.io/guide/task_format)."""

from typing import Any, Literal

import msgspec

from propter.errors import InputError
from propter.formats.annotations.markup import Markup, Omissions, Region, Relation
from propter.formats.annotations.offsets import QUOTED_COUNTINGS, in_code_points


class _Result(msgspec.Struct):
    type: str
    id: str | int = ""
    to_name: str = ""
    value: dict[str, Any] = {}
    from_id: str | int = ""
    to_id: str | int = ""
    direction: Literal["left", "right", "bi"] = "right"
    labels: list[str] | None = None


class _Span(msgspec.Struct):
    start: int
    end: int
    text: str | None = None
    labels: list[str] | None = None


class _Annotation(msgspec.Struct):
    result: list[_Result] | None = None
    was_cancelled: bool = False
    ground_truth: bool = False
    updated_at: str | None = None


class _Task(msgspec.Struct):
    data: dict[str, Any]
    id: str | int | None = None
    annotations: list[_Annotation] = []


def is_label_studio(record: dict[str, Any]) -> bool:
    return isinstance(record.get("data"), dict) or _is_json_min(record)


def parse_task(record: dict[str, Any], omitted: Omissions) -> Markup | None:
    """Of several annotations, take the ground truth, or else the one changed last."""
    if "data" not in record:
        raise InputError(
            "a task has no `data`, as in a JSON-MIN export, which has lost its relations; "
            "export the project from Label Studio as JSON"
        )
    task = msgspec.convert(record, _Task)
    submitted = [annotation for annotation in task.annotations if not annotation.was_cancelled]
    omitted["cancelled annotations"] += len(task.annotations) - len(submitted)
    if not submitted:
        omitted["tasks with no submitted annotation (predictions are not labels)"] += 1
        return None
    omitted["further annotations of the same task"] += len(submitted) - 1
    chosen = max(reversed(submitted), key=lambda a: (a.ground_truth, a.updated_at or ""))
    spans = [result for result in chosen.result or () if result.type == "labels"]
    if any(result.type in ("hypertextlabels", "paragraphlabels") for result in chosen.result or ()):
        raise InputError("only spans on a <Text> tag can be read, not on HyperText or Paragraphs")
    regions = {str(span.id or index): _region(span) for index, span in enumerate(spans)}
    field = _text_field(task.data, {span.to_name for span in spans}, list(regions.values()))
    meta = {key: value for key, value in task.data.items() if key not in (field, "id")}
    if isinstance(meta.get("meta"), dict):
        meta |= meta.pop("meta")
    own_id = task.data.get("id")
    return Markup(
        own_id if isinstance(own_id, str | int) else task.id,
        task.data[field],
        in_code_points(task.data[field], regions, QUOTED_COUNTINGS),
        [relation for result in chosen.result or () for relation in _relations(result)],
        meta,
    )


def _is_json_min(record: dict[str, Any]) -> bool:
    return "annotation_id" in record and "annotator" in record


def _region(result: _Result) -> Region:
    span = msgspec.convert(result.value, _Span)
    return Region(span.labels[0] if span.labels else None, ((span.start, span.end),), span.text)


def _relations(result: _Result) -> list[Relation]:
    if result.type != "relation":
        return []
    head, tail = str(result.from_id), str(result.to_id)
    if result.direction == "left":
        head, tail = tail, head
    return [
        Relation(label, head, tail, "none" if result.direction == "bi" else "label")
        for label in result.labels or [""]
    ]


def _text_field(data: dict[str, Any], tags: set[str], regions: list[Region]) -> str:
    """An export names the tag that showed the text, but not the field that the tag showed."""
    if len(tags) > 1:
        raise InputError(f"spans are marked in several texts: {sorted(tags)}")
    fields = [key for key, value in data.items() if isinstance(value, str)]
    quotes = [word for region in regions[:5] for word in (region.quote or "").split()[:1]]
    if not fields:
        raise InputError("its `data` holds no text")
    return max(
        fields,
        key=lambda key: (
            sum(quote in data[key] for quote in quotes),
            key in tags,
            key == "text",
            len(data[key]),
        ),
    )
