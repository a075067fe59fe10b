"""Results as Label Studio tasks with predictions, for people to correct."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from propter.document import Document
from propter.formats.output import replacing

LABELING_CONFIG = """\
<View>
  <Relations><Relation value="causes"/></Relations>
  <Labels name="label" toName="text"><Label value="Event"/></Labels>
  <Text name="text" value="$text"/>
</View>"""


def write_tasks(documents: Iterable[Document], path: Path) -> None:
    with replacing(path) as draft:
        tasks = ",\n".join(json.dumps(_task(document)) for document in documents)
        draft.write_text(f"[\n{tasks}\n]\n", encoding="utf-8")


def _task(document: Document) -> dict[str, Any]:
    """The id and `meta` travel in `data`, which Label Studio exports unchanged."""
    names = {event.id: f"e{index}" for index, event in enumerate(document.events)}
    regions = [
        {
            "id": names[event.id],
            "type": "labels",
            "from_name": "label",
            "to_name": "text",
            "value": {
                "start": event.start,
                "end": event.end,
                "text": event.text,
                "labels": ["Event"],
            },
        }
        for event in document.events
    ]
    relations = [
        {
            "type": "relation",
            "from_id": names[link.cause.id],
            "to_id": names[link.effect.id],
            "direction": "right" if link.directed else "bi",
            "labels": ["causes"],
        }
        for link in document.links
    ]
    return {
        "data": {"text": document.text, "id": document.id, "meta": document.meta},
        "predictions": [{"model_version": "propter", "result": [*regions, *relations]}],
    }
