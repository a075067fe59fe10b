"""Rebuild the bundled model: train a teacher, let it label text, and train the small model on all.

Run it again to resume. docs/accuracy.md says where the data comes from.
"""

import argparse
import shutil
from pathlib import Path

from distillation import taught, texts
from sources import UNLICENSED, development_sources, other_languages, training_sources

import propter
from propter.extraction.config import CONFIG_FILE, WEIGHTS_FILE, read_config
from propter.extraction.locating import BUNDLED_MODEL

TEACHER = {
    "encoder": "FacebookAI/roberta-base",
    "epochs": 4,
    "learning_rate": 4e-5,
    "batch_pieces": 768,
    "frozen_layers": 2,
}
STUDENT = {
    "encoder": "sentence-transformers/all-MiniLM-L12-v2",
    "epochs": 5,
    "learning_rate": 1.5e-4,
    "batch_pieces": 1024,
}
EVENT_THRESHOLD = 0.5


def build(data: Path, work: Path, licensed_only: bool) -> Path:
    def allowed(source) -> bool:
        return not (licensed_only and source.licence == UNLICENSED)

    labelled = list(filter(allowed, training_sources(data)))
    dev = list(filter(allowed, development_sources(data)))
    teacher, student = work / "teacher", work / "student"
    if not (teacher / CONFIG_FILE).exists():
        propter.train(labelled, teacher, dev=dev, settings=TEACHER)
    distilled = [taught(t, teacher, work / "labels") for t in texts(data) if allowed(t.source)]
    if not (student / CONFIG_FILE).exists():
        silent = filter(allowed, [other_languages(data, "train")])
        propter.train([*labelled, *distilled, *silent], student, dev=dev, settings=STUDENT)
    return student


def bundle(model: Path) -> None:
    """Put the model in the package. Its graphs hold the weights, so no second copy goes along."""
    ignore = shutil.ignore_patterns(WEIGHTS_FILE)
    shutil.copytree(model, BUNDLED_MODEL, ignore=ignore, dirs_exist_ok=True)
    config = read_config(BUNDLED_MODEL)
    config.language, config.event_threshold = "English", EVENT_THRESHOLD
    config.save(BUNDLED_MODEL)
    with (BUNDLED_MODEL / "README.md").open("a", encoding="utf-8") as card:
        card.write("\n" + Path(__file__).with_name("card_notes.md").read_text("utf-8"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--licensed-only", action="store_true", help="skip sources with no licence")
    parser.add_argument("--bundle", action="store_true", help="put the result in the package")
    arguments = parser.parse_args()
    work = Path("runs/licensed" if arguments.licensed_only else "runs/default")
    model = build(arguments.data, work, arguments.licensed_only)
    if arguments.bundle:
        bundle(model)
