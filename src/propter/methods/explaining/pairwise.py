"""What the papers' methods add to an explanation: branches, facts, analogies and the PCA plot."""

from collections.abc import Iterable
from dataclasses import replace

import torch
from sklearn.decomposition import PCA

from propter.document import Document
from propter.extraction.extractor import Extractor
from propter.methods.explaining.explanation import Analogy, Arrow, Explanation, Reading
from propter.methods.pairwise.analogy import AnalogyHead
from propter.methods.pairwise.counterfactual import CounterfactualHead
from propter.methods.pairwise.extractor import PairExtractor
from propter.methods.pairwise.model import PairModel
from propter.methods.pairwise.pairs import Pair

_BRANCH_NAMES = {"factual": "factual", "context": "context only", "events": "events only"}
_MOST_ARROWS = 6


@torch.no_grad()
def explain_pair(extractor: Extractor, explanation: Explanation) -> None:
    assert isinstance(extractor, PairExtractor)
    model, document, link = extractor.model, explanation.document, explanation.link
    ends = [link.cause, link.effect]

    def read(texts: Iterable[Document]) -> list[Reading]:
        pairs = [next(extractor.pairs(text), None) for text in texts]
        readings = iter(_readings(model, [pair for pair in pairs if pair]))
        return [next(readings) if pair else {} for pair in pairs]

    explanation.measure(read, replace(document, events=ends, links=[]))
    if model.method.knowledge:
        explanation.facts = {e: [f.sentence for f in model.viewer.facts(e.text)] for e in ends}
    if isinstance(model.head, AnalogyHead):
        pairs = {(pair.first.event, pair.second.event): pair for pair in extractor.pairs(document)}
        others = sorted((o for o in document.links if o != link), key=lambda o: -(o.score or 0))
        shown = [link, *(o for o in others if (o.score or 0) >= explanation.threshold)]
        drawn = [pairs[one.cause, one.effect] for one in shown[:_MOST_ARROWS]]
        _add_analogies(model, model.head, drawn, explanation)


def _readings(model: PairModel, pairs: list[Pair]) -> list[Reading]:
    head, features = model.head, model.features(pairs)
    columns = {"link": head.probabilities(features)}
    if isinstance(head, CounterfactualHead):
        branches = {_BRANCH_NAMES[view]: p for view, p in head.branches(features).items()}
        columns = {"de-biased": columns["link"]} | branches
    return [{name: float(p[row]) for name, p in columns.items()} for row in range(len(pairs))]


def _add_analogies(
    model: PairModel, head: AnalogyHead, pairs: list[Pair], explanation: Explanation
) -> None:
    """The first pair's neighbours, and every pair before and after fusion (KADE's figure 6)."""
    features = model.features(pairs)
    cosines, rows = (values[0].tolist() for values in head.analogies(features))
    for side, mention in enumerate((pairs[0].first, pairs[0].second)):
        explanation.analogies[mention.event] = [
            Analogy(cosine, *head.memory.quotes[row])
            for row, cosine in zip(rows[side], cosines[side], strict=True)
        ]
    vectors = torch.stack([features["factual"][:, 1:], head.fused(features)], dim=1).cpu()
    points = PCA(2, svd_solver="full").fit_transform(vectors.flatten(0, 2).numpy())
    for pair, (before, after) in zip(pairs, points.reshape(-1, 2, 2, 2).tolist(), strict=True):
        label = f"{pair.first.event.text}, {pair.second.event.text}"
        explanation.arrows.append(Arrow(label, before, after))
