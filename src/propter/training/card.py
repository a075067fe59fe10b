"""The model card."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from propter.extraction.config import ModelConfig
from propter.scoring import Scores
from propter.training.settings import Schedule, Source


def write_card(
    folder: Path,
    config: ModelConfig,
    settings: Schedule,
    sources: Sequence[Source],
    development: Mapping[str, Scores],
) -> None:
    data_rows = [
        f"| {source.name} | {len(source.documents):,} "
        f"| {sum(len(document.links) for document in source.documents):,} "
        f"| {source.rate:g} | {source.licence} |"
        for source in sources
    ]
    score_rows = [
        f"| {name} | {scores.documents:,} | {scores.undirected.all.precision:.1f} "
        f"| {scores.undirected.all.recall:.1f} | {scores.undirected.all.f1:.1f} "
        f"| {scores.directed.all.f1:.1f} |"
        for name, scores in development.items()
    ]
    lines = [
        "---\nlibrary_name: propter\ntags: [event-causality-identification]\n---\n",
        f"# A propter model: {config.method} on {config.encoder_name}\n",
        "It says which events in a text caused which. Open it with `propter.load(FOLDER)`.\n",
        "## Training data\n",
        "| source | documents | links | passes in an epoch | licence |\n|---|---|---|---|---|",
        *data_rows,
        "\n## Development scores\n",
        f"Links with the events given, at the threshold {config.threshold:g}. These documents "
        "chose the epoch and the threshold, so expect somewhat less on new text.\n",
        "| data | documents | precision | recall | F1 | F1 with direction |",
        "|---|---|---|---|---|---|",
        *score_rows,
        "\n## Settings\n",
        f"```json\n{msgspec.json.format(msgspec.json.encode(settings)).decode()}\n```\n",
    ]
    (folder / "README.md").write_text("\n".join(lines), "utf-8")
