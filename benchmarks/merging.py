"""Score each `--merge` setting on the model-labelled pairs in data/merging."""

import csv
from pathlib import Path

from propter.graph.names import key_of
from propter.graph.words import Merge

PAIRS = Path(__file__).parent.parent / "data" / "merging" / "pairs.tsv"


def merges(pair: dict[str, str], merge: Merge) -> bool:
    return key_of(*pair["one"].split("*"), merge) == key_of(*pair["other"].split("*"), merge)


def share(flags: list[bool]) -> str:
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)} of {len(flags)})"


if __name__ == "__main__":
    pairs = list(csv.DictReader(PAIRS.read_text("utf-8").splitlines(), delimiter="\t"))
    # The other sample was drawn from merged pairs, and would flatter recall.
    wanted = [pair for pair in pairs if (pair["sample"], pair["label"]) == ("similar", "same")]
    print("| `--merge` | precision | recall |\n|---|---|---|")
    for merge in Merge:
        right = [pair["label"] == "same" for pair in pairs if merges(pair, merge)]
        print(f"| `{merge}` | {share(right)} | {share([merges(p, merge) for p in wanted])} |")
