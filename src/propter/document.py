"""The one value that flows through propter. Offsets are code points, end exclusive."""

from dataclasses import dataclass, field
from typing import Any, Literal

from propter.errors import InputError

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Phrase:
    """The short span around a trigger that names its event, such as "pump failure"."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Event:
    """One mention of an event. `start`, `end` and `text` are its trigger's."""

    id: str | int
    start: int
    end: int
    text: str
    phrase: Phrase | None = None
    score: float | None = None
    type: str | None = None
    """A corpus's own class for the event."""
    cluster: str | None = None
    """Shared by the mentions of one event, where a corpus annotates coreference."""

    @property
    def name(self) -> str:
        """The phrase, or the trigger where there is none."""
        return self.phrase.text if self.phrase else self.text


@dataclass(frozen=True, slots=True)
class Link:
    """`cause` brought about `effect`. Without `directed`, which is which is unknown."""

    cause: Event
    effect: Event
    score: float | None = None
    directed: bool = True


@dataclass(frozen=True, slots=True)
class Annotation:
    """What a labelled document's labels cover, so that silence is not learned as "no"."""

    scheme: str = ""
    """Names the guidelines. Training keeps different schemes' notions of cause apart."""
    spans: tuple[Span, ...] | None = None
    """The annotated stretches of the text; None for all of it."""
    events: Literal["all", "linked", "none"] = "all"
    """Which events are certain: all (anything unmarked is no event), the linked ones, or none."""
    pairs: Literal["all", "sentence", "listed", "none"] = "all"
    """Which unlinked pairs are not causal: all, those within a sentence, `negatives`, or none."""
    negatives: tuple[tuple[str | int, str | int], ...] = ()
    """Pairs of event ids that the annotation lists as not causal."""
    soft: bool = False
    """Whether scores are a teacher's probabilities, to be learned in place of 1."""

    def covers(self, offset: int) -> bool:
        return self.spans is None or any(start <= offset < end for start, end in self.spans)


@dataclass(slots=True)
class Document:
    """A text with its events and the causal links between them."""

    text: str
    id: str | int | None = None
    events: list[Event] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    meta: dict[str, Any] = field(default_factory=dict)
    sentences: list[Span] | None = None
    """A corpus's own sentence boundaries. When None, propter finds them."""
    annotation: Annotation | None = None
    events_given: bool = False
    """Set this to say that an empty `events` means "there are none", not "find them"."""

    @property
    def has_events(self) -> bool:
        """Whether `events` is settled, so that a model uses it as it is."""
        return self.events_given or bool(self.events)

    def validate(self) -> None:
        """Raise `InputError` unless every offset fits the text and every link joins two events."""
        for event in self.events:
            self._validate_quote(f"event {event.id!r}", event)
            if event.phrase:
                self._validate_quote(f"the phrase of event {event.id!r}", event.phrase)
        ids: set[str | int] = set()
        for event in self.events:
            if event.id in ids:
                raise InputError(f"two events have the id {event.id!r}")
            ids.add(event.id)
        pairs = [(link.cause.id, link.effect.id) for link in self.links]
        pairs += self.annotation.negatives if self.annotation else ()
        for event_id in (event_id for pair in pairs for event_id in pair):
            if event_id not in ids:
                raise InputError(f"a link names the unknown event {event_id!r}")
        previous_end = 0
        for start, end in self.sentences or ():
            self._validate_span("a sentence", start, end)
            if start < previous_end:
                raise InputError(f"the sentence at {start}-{end} overlaps the one before it")
            previous_end = end

    def _repr_html_(self) -> str:
        """The text with arcs from cause to effect, for notebooks."""
        from propter.report.arcs import arcs_html

        return arcs_html(self)

    def _validate_span(self, what: str, start: int, end: int) -> None:
        if not 0 <= start < end <= len(self.text):
            raise InputError(
                f"{what} has offsets {start}-{end}, which are empty or outside the text "
                f"({len(self.text)} characters)"
            )

    def _validate_quote(self, what: str, quote: Event | Phrase) -> None:
        self._validate_span(what, quote.start, quote.end)
        found = self.text[quote.start : quote.end]
        if found != quote.text:
            raise InputError(
                f"{what} says {quote.text[:60]!r}, but the text at {quote.start}-{quote.end} is "
                f"{found[:60]!r} (offsets count code points)"
            )
