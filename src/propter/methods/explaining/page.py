"""An explanation as one HTML page, with no script and nothing to fetch."""

from collections.abc import Iterator
from html import escape

from propter.extraction.sentences import without_surrogates
from propter.methods.explaining.explanation import Analogy, Explanation
from propter.methods.explaining.plot import plot_of

_OPENING = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff; max-width: 46rem;
  margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin: 2rem 0 .3rem } h3 { font-size: 1rem; margin: 1rem 0 .2rem } p, ul { margin: .3rem 0 }
th { text-align: left; font-weight: normal; padding-right: 1rem } meter { width: 10rem }
small { color: #595959 } svg { border: 1px solid #ddd }
.heat { line-height: 2 } .heat span { padding: .15rem .1rem; border-radius: .2rem }
.event { font-weight: bold; text-decoration: underline dotted; text-underline-offset: .3rem }
</style>"""
_FAINTEST_SCALE = 0.05  # so that negligible effects are not drawn at full strength


def page_of(explanation: Explanation) -> str:
    return without_surrogates("\n".join(_parts(explanation))) + "\n</html>\n"


def _parts(explanation: Explanation) -> Iterator[str]:
    link = explanation.link
    title = escape(f"{link.cause.text} {'→' if link.directed else '↔'} {link.effect.text}")
    verdict = "Causal" if (link.score or 0) >= explanation.threshold else "Not causal"
    yield f"{_OPENING}\n<title>{title}</title><h1>{title}</h1>"
    yield (
        f"<p><b>{verdict}</b> by {escape(explanation.method)}, whose threshold is "
        f"{explanation.threshold:g}.{'' if link.directed else ' The direction is unknown.'}</p>"
    )
    yield "<table>"
    for name, p in explanation.probabilities.items():
        yield f'<tr><th>{name}</th><td><meter value="{p:.4f}"></meter> {p:.3f}</td></tr>'
    yield "</table><h2>Words</h2>"
    yield "<small>Blanking out an orange word lowers the probability; a blue one raises it.</small>"
    for name in explanation.probabilities:
        yield f'<h3>{name}</h3><p class="heat">{"".join(_heatmap(explanation, name))}</p>'
    yield "<h2>Knowledge</h2>" if explanation.facts else ""
    for event, facts in explanation.facts.items():
        yield _list(event.text, list(map(escape, facts)) or ["<small>No facts</small>"])
    yield "<h2>Analogies from the training data</h2>" if explanation.analogies else ""
    for event, analogies in explanation.analogies.items():
        yield _list(event.text, list(map(_quoted, analogies)))
    if explanation.arrows:
        yield "<h2>Before and after fusion</h2><small>Each linked pair, from its first event to its"
        yield "second, on two principal components: dotted before fusion, solid after.</small>"
        yield plot_of(explanation.arrows)


def _heatmap(explanation: Explanation, name: str) -> Iterator[str]:
    text, ends = explanation.document.text, (explanation.link.cause, explanation.link.effect)
    effects = {word: reading[name] for word, reading in explanation.effects.items()}
    scale = max(_FAINTEST_SCALE, *map(abs, effects.values()))
    position = min(effects)[0]
    for (start, end), effect in effects.items():
        skipped = text[position:start]
        colour = f"{'240 130 40' if effect > 0 else '70 150 230'} / {0.8 * abs(effect) / scale:.2f}"
        kind = "event" if any(e.start < end and start < e.end for e in ends) else "word"
        yield " … " if skipped.strip() else skipped[:1]
        yield f'<span class="{kind}" style="background: rgb({colour})" title="{effect:+.3f}">'
        yield f"{escape(text[start:end])}</span>"
        position = end


def _quoted(analogy: Analogy) -> str:
    text, start, end = analogy.sentence, analogy.start, analogy.end
    return (
        f'{escape(text[:start])}<span class="event">{escape(text[start:end])}</span>'
        f"{escape(text[end:])} <small>cosine {analogy.cosine:.2f}</small>"
    )


def _list(heading: str, items: list[str]) -> str:
    return f"<h3>{escape(heading)}</h3><ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"
