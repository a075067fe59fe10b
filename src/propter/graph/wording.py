"""English words that do not tell one event from another, and those that negate."""

import re
import unicodedata
from functools import lru_cache

Words = tuple[str, ...]
NOT = "¬"


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


IDLE = _listed(
    "a an the its their his her our your my this that these those some several many numerous "
    "am is are was were be been being has have had having do does did will also then soon later "
    "him them it"
)
ANYONE = _listed("people person persons others")
DEGREE = _listed(
    "catastrophic considerable devastating extensive extreme further heavy huge intense major "
    "massive serious severe significant substantial torrential widespread completely eventually "
    "finally heavily quickly rapidly seriously severely sharply significantly subsequently "
    "suddenly ultimately"
)
PARTICLES = _listed("up down in out on off over away back apart through")

_NUMBER = (
    r"(?!0\b)\d[\d.,]*|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:dozen|hundred|thousand|million|billion)s?"
)
NUMBER = re.compile(_NUMBER)
_ROUGHLY = re.compile(
    rf"\b(?:at least|more than|about|almost|nearly|approximately|an estimated) (?=(?:{_NUMBER})\b)"
)
_DENIALS = (
    r"\b(?:(?:fail(?:s|ed|ing|ure)?|unable|inability) to|(?:lack|absence) of|no longer|cannot"
    r"|\w+n['\u2019]t|never|no(?!\.)|non|none|not|neither|nor|without|zero)\b"
)
_DENIAL = re.compile(_DENIALS)
_DENIAL_BEFORE = re.compile(
    rf"{_DENIALS}(?:-|\s+(?:(?:an?|any|be|been|being|yet|fully|properly)\s+)?)\Z", re.IGNORECASE
)
_DENIAL_REACH = 24
_POSSESSIVE = re.compile(r"['\u2019]s\b")
_WORD = re.compile(r"\d+(?:[.,]\d+)+|\w+[+#]*|[^\w\s\0-\x7f\u2010-\u201f]")


@lru_cache(maxsize=1 << 17)
def words_of(text: str) -> Words:
    """Lower-case words, with `NOT` for each negation."""
    folded = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return tuple(_WORD.findall(_DENIAL.sub(NOT, _ROUGHLY.sub("", _POSSESSIVE.sub("", folded)))))


def start_with_negation(text: str, start: int) -> int:
    """Where a name starts, given that a phrase or a bare trigger may have left out its "not"."""
    denial = _DENIAL_BEFORE.search(text, max(0, start - _DENIAL_REACH), start)
    # On a form, "No" can answer the line above.
    if not denial or ("\n" in denial[0] and text[start].isupper()):
        return start
    return denial.start()
