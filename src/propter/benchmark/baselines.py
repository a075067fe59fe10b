"""Two systems that need no encoder."""

from collections.abc import Callable, Iterator, Sequence

from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import LogisticRegression

from propter.benchmark.candidates import Candidate, candidates_of
from propter.document import Document
from propter.extraction.pieces import WORD
from propter.extraction.sentences import sentence_index
from propter.knowledge.facts import term_key

Scorer = Callable[[Sequence[Document]], list[float]]
"""The probability of a link for each of the documents' candidates, in `candidates_of` order."""

_CHARACTERS_AROUND = 20


def every_pair(_train: Sequence[Document]) -> Scorer:
    return lambda documents: [1.0 for _ in candidates_of(documents)]


def lexical(train: Sequence[Document]) -> Scorer:
    """Logistic regression on the events' lemmas, the words around and between, and distance."""
    hasher = FeatureHasher(2**19, input_type="string")
    examples = list(candidates_of(train))
    classifier = LogisticRegression(solver="liblinear", random_state=0)
    classifier.fit(hasher.transform(map(_features, examples)), [c.causal for c in examples])

    def score(documents: Sequence[Document]) -> list[float]:
        if not (candidates := list(candidates_of(documents))):
            return []
        probabilities = classifier.predict_proba(hasher.transform(map(_features, candidates)))
        return list(probabilities[:, 1].round(4).tolist())

    return score


def _features(candidate: Candidate) -> Iterator[str]:
    text, sentences = candidate.gold.document.text, candidate.gold.sentences
    first, second, scope = candidate.first, candidate.second, candidate.scope
    lemmas = term_key(first.text), term_key(second.text)
    yield f"pair {sorted(lemmas)}"
    yield f"same {lemmas[0] == lemmas[1]}"
    for place, (event, lemma) in enumerate(zip((first, second), lemmas, strict=True)):
        yield f"event {lemma}"
        yield f"{scope} event {place} {lemma}"
        before = WORD.findall(text[max(event.start - _CHARACTERS_AROUND, 0) : event.start].lower())
        after = WORD.findall(text[event.end : event.end + _CHARACTERS_AROUND].lower())
        yield f"{scope} before {place} {before[-1:]}"
        yield f"{scope} after {place} {after[:1]}"
    if scope == "intra":
        between = WORD.findall(text[first.end : second.start].lower())
        yield f"words apart {len(between).bit_length()}"
        yield from (f"between {word}" for word in set(between))
    else:
        apart = sentence_index(sentences, second.start) - sentence_index(sentences, first.start)
        yield f"sentences apart {apart.bit_length()}"


BASELINES = {"every-pair": every_pair, "lexical": lexical}
