"""Build src/propter/graph/words.tsv.gz, the table by which the graph merges words.

    sudo apt install wordnet-base && python recipes/merge_table.py /usr/share/wordnet

A row is a word, its base form, and the word that stands for its close and its loose synonyms.
"""

import gzip
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path

from wordnet import WordNet

from propter.graph.words import TABLE, singular

ADDITIONS = Path(__file__).parent.parent / "data" / "merging" / "synonyms.txt"
EVENT_TOPICS = {4, 11, 19, 22, 26}  # nouns of act, event, phenomenon, process and state
NOT_INFLECTED = ["bed", "evening", "news", "seed"]
CLOSE_SHARE, LOOSE_SHARE = 0.7, 0.4
Pair = tuple[str, str]


def additions(kind: str) -> list[list[str]]:
    lines = ADDITIONS.read_text().splitlines()
    return [line.split()[1:] for line in lines if line.startswith(f"{kind}:")]


def added_pairs(kind: str) -> list[Pair]:
    return [pair for group in additions(kind) for pair in combinations(group, 2)]


def base_forms(wordnet: WordNet) -> dict[str, str]:
    """The base of every verb form, and of the plurals that `singular` gets wrong."""
    nouns, verbs = wordnet.words("n"), wordnet.words("v")
    homonyms = {word for group in additions("homonyms") for word in group}

    def frequency(verb: str) -> int:
        return wordnet.counts["v", verb].total()

    bases = {plural(noun): noun for noun in nouns if not noun.endswith("s")}
    bases |= {plural(noun): noun for noun in nouns if noun.endswith(("ss", "us"))}
    bases |= {form: base for form, base, *_ in wordnet.rows("noun.exc")}
    forms = [(form, verb) for verb in verbs for form in regular_forms(verb)]
    forms += [(form, verb) for form, verb, *_ in wordnet.rows("verb.exc")]
    for form, verb in sorted(forms, key=lambda pair: frequency(pair[1])):  # the commonest wins
        apart = verb in homonyms and form not in (verb, plural(verb))
        bases[form] = regular_forms(verb)[2] if apart else verb
    return bases | {word: word for word in [*homonyms, *NOT_INFLECTED]}


def plural(word: str) -> str:
    return re.sub(r"(?<=[^aeiou])ys$", "ies", re.sub(r"(s|x|z|ch|sh)$", r"\1e", word) + "s")


def regular_forms(verb: str) -> list[str]:
    past = re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"
    return [verb, plural(verb), past, re.sub(r"(?<=[^eoy])e$", "", verb) + "ing"]


def derivations(wordnet: WordNet) -> Iterator[Pair]:
    """Nouns that first of all name the doing of a verb: eruption, erupt."""
    for noun in wordnet.words("n"):
        first = wordnet.senses["n", noun][0]
        is_event = wordnet.synsets[first].topic in EVENT_TOPICS and not noun.endswith("er")
        if is_event and ("v", noun) not in wordnet.senses:
            verbs = {
                other
                for word, part, other in wordnet.related(first, "+")
                if (word, part, other[:3]) == (noun, "v", noun[:3]) and mostly_verb(wordnet, other)
            }
            if verbs:
                yield noun, max(sorted(verbs), key=lambda v: wordnet.counts["v", v].total())


def mostly_verb(wordnet: WordNet, word: str) -> bool:
    """False for "defect", which should not take in "defection"."""
    return word.isalpha() and wordnet.counts["v", word].total() >= wordnet.counts["n", word].total()


def synonyms(wordnet: WordNet, share: float) -> Iterator[Pair]:
    """Words whose main sense is the same event, and has at least `share` of their uses."""
    groups = defaultdict(list)
    for word in sorted({*wordnet.words("n"), *wordnet.words("v")}):
        uses = {
            key: wordnet.counts[part, word][number] + 0.5
            for part in "nv"
            for number, key in enumerate(wordnet.senses.get((part, word), ()))
        }
        main = max(uses, key=uses.__getitem__)
        is_event = main[0] == "v" or wordnet.synsets[main].topic in EVENT_TOPICS
        total = sum(uses.values()) + wordnet.counts["a", word].total()
        if is_event and word in wordnet.synsets[main].words and uses[main] >= share * total:
            groups[main].append(word)
    return (pair for words in groups.values() for pair in combinations(words, 2))


class Clusters:
    """Sets of words that grow by joining, but never come to hold two opposites."""

    def __init__(self, bases: dict[str, str], opposites: Iterable[Pair]) -> None:
        self.bases = bases
        self.members: dict[str, set[str]] = {}
        self.opposites: dict[str, set[str]] = defaultdict(set)
        for one, other in opposites:
            self.opposites[self.base(one)].add(self.base(other))
            self.opposites[self.base(other)].add(self.base(one))

    def base(self, word: str) -> str:
        return self.bases.get(word) or singular(word)

    def join(self, pairs: Iterable[Pair]) -> dict[str, str]:
        """Join each pair that may be joined, and return the word that stands for each word."""
        for pair in pairs:
            one, other = (self.members.get(word, {word}) for word in pair)
            inflected = any(self.base(word) != word for word in pair)  # "outing" is not "out"
            if not inflected and not any(self.opposites[word] & other for word in one):
                self.members.update(dict.fromkeys(one | other, one | other))
        return {word: min(members) for word, members in self.members.items()}


def table(wordnet: WordNet) -> Iterator[str]:
    bases = base_forms(wordnet)
    antonyms = [(a, b) for key in wordnet.synsets for a, _, b in wordnet.related(key, "!")]
    clusters = Clusters(bases, antonyms + added_pairs("apart"))
    close = clusters.join(
        [*added_pairs("close"), *derivations(wordnet), *synonyms(wordnet, CLOSE_SHARE)]
    )
    loose = clusters.join([*added_pairs("loose"), *synonyms(wordnet, LOOSE_SHARE)])
    for word in sorted({*bases, *loose}):
        base = clusters.base(word)
        row = base, close.get(base, base), loose.get(base, base)
        guess = singular(word)
        # A word that is missing is looked up again as its singular.
        implied = base == guess and (word != guess and clusters.base(guess) == guess)
        if word.isalpha() and not implied and set(row) != {guess}:
            yield "\t".join([word, *row]) + "\n"


if __name__ == "__main__":
    rows = "".join(table(WordNet(Path(sys.argv[1]))))
    TABLE.write_bytes(gzip.compress(rows.encode(), mtime=0))
