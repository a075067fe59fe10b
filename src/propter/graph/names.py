"""When two names mean the same event.

A name is reduced to its trigger's concept and the concepts of its other words, in order. Any word
that is not known to be idle stays, so names that differ in an unforeseen way stay apart.
"""

import re
from functools import lru_cache

from propter.graph.wording import ANYONE, DEGREE, IDLE, NOT, NUMBER, PARTICLES, Words, words_of
from propter.graph.words import Merge, concept, singular

Key = tuple[str, ...]
"""The trigger's concept, then the other words', with `NOT` last if the name is negated."""

_PLACE = re.compile(r" (?:in|across|throughout|near|at) (?:the )?[A-Z]\w*(?: [A-Z]\w*)*$")


def key_of(before: str, trigger: str, after: str, merge: Merge) -> Key:
    """The key of the name `before + trigger + after`.

    >>> key_of("pump ", "failure", "", Merge.NORMAL) == key_of("pumps ", "failed", "", Merge.NORMAL)
    True
    """
    if merge is Merge.EAGER:
        after = _PLACE.sub("", after)
    left, middle, right = words_of(before), words_of(trigger), words_of(after)
    if right and words_of(f"{trigger} {right[0]}") == (NOT,):  # "lack" of, "failed" to
        middle, right = (NOT, *right[1:]), ()
    elif right and middle and middle[-1] in DEGREE:  # a model took "torrential" for the trigger
        middle, right = (*middle, right[0]), right[1:]
    heads = [at for at, word in enumerate(middle) if word != NOT and word not in PARTICLES]
    if not middle:
        return (trigger, *left, *right)
    head = heads[-1] if heads else 0
    left, right = left + middle[:head], middle[head + 1 :] + right
    others = _beside(left, False, merge) + _beside(right, True, merge)
    if NOT in others:
        others = tuple(sorted(others, key=NOT.__eq__))
    return concept(middle[head], merge), *others


def term_words(term: str, merge: Merge) -> list[set[str]]:
    """For each telling word of a question's term, the ways in which a key may hold it."""
    words = [word for word in _telling(words_of(term), True) if word != "in"]
    if merge is not Merge.STRICT:
        words = [word for word in words if word not in DEGREE | ANYONE] or words
    return [{concept(word, merge), _participant(word, merge)} for word in words]


@lru_cache(maxsize=1 << 17)
def _beside(words: Words, after_trigger: bool, merge: Merge) -> Key:
    """The concepts of the words on one side of the trigger."""
    kept = _telling(words, after_trigger)
    if merge is not Merge.STRICT:
        kept = [word for word in kept if word not in ANYONE]
        # Only at the end: "heavy rain" is rain, but a "heavy water leak" is no water leak.
        while kept and kept[-1] in DEGREE:
            kept.pop()
    return tuple(_participant(word, merge) for word in kept)


def _telling(words: Words, after_trigger: bool) -> list[str]:
    """Without articles, counts and joining words. "Pump 3", "plant A" and "log in" keep theirs."""
    kept: list[str] = []
    for position, word in enumerate(words, 1):
        last = position == len(words)
        if word == "a":
            idle = not (last and (kept or after_trigger))
        elif word == "to":
            idle = last and not after_trigger
        elif word == "in":
            idle = after_trigger and not (kept or last)
        elif NUMBER.fullmatch(word):
            idle = not (kept or (last and after_trigger))
        else:
            idle = word in IDLE or word == "of"
        if not idle:
            kept.append(word)
    return kept


def _participant(word: str, merge: Merge) -> str:
    """A "training delay" is no "train delay"."""
    return singular(word) if word.endswith(("ing", "ings")) else concept(word, merge)
