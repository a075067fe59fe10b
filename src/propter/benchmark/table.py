"""A result as the terminal shows it."""

from collections.abc import Iterator

from propter.benchmark.corpora import CORPORA
from propter.benchmark.published import CAVEATS, PUBLISHED
from propter.benchmark.results import Result

_SCOPE_NAMES = {"intra": "within sentences", "inter": "across sentences", "all": "all pairs"}


def table_of(result: Result) -> str:
    return "\n".join([*_measured(result), "", *_published(result.corpus)])


def _measured(result: Result) -> Iterator[str]:
    encoder = f" on {result.encoder}" if result.encoder else ""
    yield f"{result.method}{encoder}: {CORPORA[result.corpus].title}, split {result.split}"
    if result.knowledge:
        yield "Knowledge: {facts:,} facts from {source}".format_map(result.knowledge)
    yield f"{'':18}{'precision':>10}{'recall':>8}{'F1':>7}{'pairs':>9}{'mean of folds':>15}"
    row = "{precision:10.1f}{recall:8.1f}{f1:7.1f}{pairs:9,}"
    for scope, figures in result.scores.items():
        yield f"{_SCOPE_NAMES[scope]:18}{row.format_map(figures)}{result.mean_f1[scope]:15.1f}"
    if result.listed:
        yield f"{'listed pairs':18}{row.format_map(result.listed)}"


def _published(corpus: str) -> Iterator[str]:
    yield f"{'Published F1':34}{'within':>7}{'across':>8}{'all':>7}  split"
    for entry in PUBLISHED[corpus]:
        intra, inter, both = (f1 or "" for f1 in (entry.intra, entry.inter, entry.all))
        yield f"{entry.system:34}{intra:>7}{inter:>8}{both:>7}  {entry.split}"
    yield CAVEATS[corpus]
