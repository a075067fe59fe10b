"""A fact, the relations that the papers use, and how terms are matched."""

import re
from functools import lru_cache
from typing import NamedTuple

import simplemma

WORDING = {
    "CapableOf": "can",
    "Causes": "causes",
    "CausesDesire": "makes you want to",
    "CreatedBy": "is created by",
    "Desires": "wants",
    "Entails": "entails",
    "HasA": "has",
    "HasPrerequisite": "requires",
    "HasProperty": "is",
    "HasSubevent": "involves",
    "IsA": "is a",
    "MadeOf": "is made of",
    "MannerOf": "is a way to",
    "NotDesires": "does not want",
    "PartOf": "is part of",
    "ReceivesAction": "can be",
    "SimilarTo": "is similar to",
    "Synonym": "is a synonym of",
    "UsedFor": "is used for",
}
"""KADE's 19 relations, each as it reads between its head and its tail."""

TUPLE_RELATIONS = frozenset(WORDING) - {
    "HasA",
    "HasProperty",
    "IsA",
    "MannerOf",
    "NotDesires",
    "PartOf",
    "SimilarTo",
    "Synonym",
}
"""CF-ECI's 11 (its appendix A)."""

# The lemmatiser leaves these alone, since they are other words too. As events they are verbs.
_PAST_TENSES = {
    "broke": "break",
    "left": "leave",
    "rose": "rise",
    "shook": "shake",
    "shot": "shoot",
    "won": "win",
}
_WORD = re.compile(r"[^\W_]+")


class Fact(NamedTuple):
    head: str
    relation: str
    tail: str
    weight: float

    @property
    def sentence(self) -> str:
        return f"{self.head} {WORDING[self.relation]} {self.tail}."


def term_key(term: str) -> str:
    """What all inflections of a term share.

    >>> term_key("Broke out"), term_key("killings")
    ('break out', 'kill')
    """
    return " ".join(map(_lemma, _WORD.findall(term.lower())))


@lru_cache(maxsize=200_000)
def _lemma(word: str) -> str:
    # Twice, because the lemma of "killings" is "killing", whose own lemma is "kill".
    lemma = simplemma.lemmatize(simplemma.lemmatize(word, "en").lower(), "en").lower()
    return _PAST_TENSES.get(lemma, lemma)
