"""The one-pass network. Training and the exported ONNX graphs both run this code.

In a window, `words` is [W, width], `sentences` [W] gives each word's sentence, `events` [E, 2]
each trigger's first and last word, and `pairs` [P, 2] two events, the earlier first.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from propter.methods.encoder import Encoder

WIDTH = 192
HEADS = 4
PHRASE_REACH = 8
"""A phrase extends fewer than this many words to either side of its trigger."""
_NEAR = 24
_FAR_SENTENCES = 4
_NEVER = -1e4


class Tagger(nn.Module):
    """Says of each word whether it is outside a trigger, begins one, or continues one."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, WIDTH)
        self.output = nn.Linear(WIDTH, 3)

    def forward(self, words: Tensor, scheme: Tensor | float = 0.0) -> Tensor:
        logits: Tensor = self.output(functional.gelu(self.hidden(words) + scheme))
        return logits


class PairContext(nn.Module):
    """One attention step from each pair over the words of its sentences.

    A pair's attention logits are the sum of a term for each of its events, so they are computed
    for each event, not for each pair. "Between" is the sum of "after one" and "before the other".
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.queries = nn.Linear(width, 2 * WIDTH)
        self.keys = nn.Linear(width, WIDTH, bias=False)
        self.values = nn.Linear(width, WIDTH)
        offsets = torch.arange(-_NEAR, _NEAR + 1.0)
        after, before, near = -4.0 * (offsets <= 0), -4.0 * (offsets >= 0), -offsets.abs() / 3
        flat = torch.zeros_like(offsets)
        # The heads start between the events, around the first, around the second, and anywhere.
        start = [after, near, flat, flat, before, flat, near, flat]
        self.position = nn.Parameter(torch.stack(start))

    def forward(
        self, words: Tensor, sentences: Tensor, vectors: Tensor, starts: Tensor, pairs: Tensor
    ) -> Tensor:
        size = WIDTH // HEADS
        queries = self.queries(vectors).view(-1, 2, HEADS, size).permute(1, 2, 0, 3)
        keys = self.keys(words).view(-1, HEADS, size).permute(1, 2, 0)
        values = self.values(words).view(-1, HEADS, size).transpose(0, 1)
        offsets = torch.arange(words.shape[0], device=words.device) - starts[:, None]
        position = self.position.view(2, HEADS, -1)[:, :, offsets.clamp(-_NEAR, _NEAR) + _NEAR]
        logits = queries @ keys / size**0.5 + position
        ahead = sentences - sentences[starts][:, None]
        from_first = (logits[0] + _NEVER * (ahead < 0)).index_select(1, pairs[:, 0])
        from_second = (logits[1] + _NEVER * (ahead > 0)).index_select(1, pairs[:, 1])
        context: Tensor = (from_first + from_second).softmax(-1) @ values
        return context.transpose(0, 1).flatten(1)


class PairScorer(nn.Module):
    """Gives each pair two logits: that it is linked, and that the earlier event is the cause."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Linear(width, 2 * WIDTH)
        self.second = nn.Linear(width, 2 * WIDTH)
        self.context = PairContext(width)
        self.word_distance = nn.Embedding(_NEAR + 1, WIDTH)
        self.sentence_distance = nn.Embedding(_FAR_SENTENCES + 1, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.hidden = nn.Linear(2 * WIDTH, WIDTH)
        self.output = nn.Linear(WIDTH, 2)
        nn.init.zeros_(self.word_distance.weight)
        nn.init.zeros_(self.sentence_distance.weight)
        self.output.bias.data = torch.tensor([-2.0, 0.0])

    def forward(
        self,
        words: Tensor,
        sentences: Tensor,
        vectors: Tensor,
        starts: Tensor,
        pairs: Tensor,
        scheme: Tensor | float,
    ) -> Tensor:
        first = self.first(vectors).index_select(0, pairs[:, 0])
        second = self.second(vectors).index_select(0, pairs[:, 1])
        left, right = starts[pairs[:, 0]], starts[pairs[:, 1]]
        pair = (
            first[:, :WIDTH]
            + second[:, :WIDTH]
            + first[:, WIDTH:] * second[:, WIDTH:]
            + self.word_distance(((right - left + 1) // 2).clamp(0, _NEAR))
            + self.sentence_distance((sentences[right] - sentences[left]).clamp(0, _FAR_SENTENCES))
        )
        context = self.context(words, sentences, vectors, starts, pairs)
        hidden = self.hidden(torch.cat([functional.gelu(self.norm(pair)), context], dim=1))
        logits: Tensor = self.output(functional.gelu(hidden + scheme))
        return logits


class PhraseFinder(nn.Module):
    """Gives [E, 2, PHRASE_REACH] logits: how many words a phrase adds on the left and the right."""

    def __init__(self, width: int, size: int = 64) -> None:
        super().__init__()
        self.event = nn.Linear(width, size)
        self.word = nn.Linear(width, size, bias=False)
        self.step = nn.Parameter(torch.randn(2, PHRASE_REACH, size) / 2)
        self.output = nn.Linear(size, 1, bias=False)

    def forward(self, words: Tensor, sentences: Tensor, vectors: Tensor, events: Tensor) -> Tensor:
        steps = torch.arange(PHRASE_REACH, device=words.device)
        wanted = events[:, :, None] + torch.stack([-steps, steps])
        edges = wanted.clamp(0, words.shape[0] - 1)
        possible = (edges == wanted) & (sentences[edges] == sentences[events][:, :, None])
        hidden = self.word(words)[edges] + self.event(vectors)[:, None, None] + self.step
        logits: Tensor = self.output(functional.gelu(hidden)).squeeze(-1)
        return logits + _NEVER * ~possible


class Head(nn.Module):
    """The second graph: link and phrase logits for chosen events."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.pairs = PairScorer(width)
        self.phrases = PhraseFinder(width)

    def forward(
        self,
        words: Tensor,
        sentences: Tensor,
        events: Tensor,
        pairs: Tensor,
        scheme: Tensor | float = 0.0,
    ) -> tuple[Tensor, Tensor]:
        vectors = (words[events[:, 0]] + words[events[:, 1]]) / 2
        links = self.pairs(words, sentences, vectors, events[:, 0], pairs, scheme)
        return links, self.phrases(words, sentences, vectors, events)


class Reader(nn.Module):
    """The first graph: a vector and tag logits for each word of one window."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.tagger = Tagger(encoder.width)

    def forward(self, ids: Tensor, word_starts: Tensor) -> tuple[Tensor, Tensor]:
        words = self.encoder(ids[None])[0].index_select(0, word_starts).float()
        return words, self.tagger(words)


class OnePassNetwork(nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.reader = Reader(encoder)
        self.head = Head(encoder.width)
