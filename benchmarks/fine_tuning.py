"""What fine-tuning gains on CaTeRS, which the bundled model has not seen.

    python benchmarks/fine_tuning.py CATERS_FOLDER

The stories are shuffled, since the corpus's own folders mark links at very different rates.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import propter
from propter.corpora import Guidelines
from propter.evaluation import evaluate_model

FOLDERS = ("caters_evaluation/train", "caters_evaluation/dev", "caters_test/test")
TEST_STORIES = 80


def report(when: str, model: propter.Extractor, test: list[propter.Document]) -> None:
    scores = evaluate_model(model, test)
    print(when, scores.directed.all.as_dict(), f"events F1 {scores.events.f1:.1f}")


if __name__ == "__main__":
    guidelines = Guidelines(split_at="***")
    by_text = {
        story.text.strip(): story
        for folder in FOLDERS
        for story in propter.read_corpus(Path(sys.argv[1], folder), "brat", guidelines=guidelines)
    }
    stories = random.Random(0).sample(list(by_text.values()), len(by_text))
    test, training = stories[:TEST_STORIES], stories[TEST_STORIES:]
    report("before", propter.load(), test)
    with tempfile.TemporaryDirectory() as scratch:
        started = time.perf_counter()
        model = propter.train(training, Path(scratch, "model"))
        print(f"trained on {len(training)} stories in {time.perf_counter() - started:.0f} s")
        report("after", model, test)
