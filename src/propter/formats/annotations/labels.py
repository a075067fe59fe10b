"""What a relation's label says about cause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from typing import Literal

from propter.errors import InputError
from propter.formats.annotations.markup import Relation


class Meaning(Enum):
    CAUSES = "causes"
    CAUSED_BY = "caused by"
    UNDIRECTED = "causal, with no direction"
    NOT_CAUSAL = "not causal"
    UNMAPPED = "unmapped"


@lru_cache(maxsize=4096)
def normalised(label: str) -> str:
    """The same for "Caused by", "CAUSED_BY" and "causedBy"."""
    return re.sub(r"[\s_-]", "", label.casefold())


_OBVIOUS_LABELS = {
    Meaning.CAUSES: """cause causes caused causal causation causality cause_of is_cause_of
        cause_effect leads_to led_to results_in resulted_in triggers enable enables
        cause_before cause_overlaps enable_before enable_overlaps""",
    Meaning.CAUSED_BY: """caused_by is_caused_by effect_of effect_cause result_of results_from
        due_to because because_of triggered_by enabled_by""",
    Meaning.UNDIRECTED: "causally_related",
    Meaning.NOT_CAUSAL: """non_causal not_causal no_relation no_rel none unrelated purpose
        prevent prevents inhibit inhibits prevent_before prevent_overlaps
        cause_to_end_before cause_to_end_overlap cause_to_end_inv_overlap
        before after during overlap overlaps simultaneous temp temporal
        identity equiv coref coreference""",
}
_OBVIOUS = {
    normalised(label): meaning
    for meaning, labels in _OBVIOUS_LABELS.items()
    for label in labels.split()
}
_CAUSAL_GIVEN_ROLES = {"consequence", "motivation"}  # these words do not say which way they run


@dataclass(frozen=True)
class Guidelines:
    """What a project's labels mean and cover. Whatever is left out is judged from the data."""

    cause: Sequence[str] = ()
    """Labels of relations that run from the cause to the effect."""
    caused_by: Sequence[str] = ()
    not_cause: Sequence[str] = ()
    event: Sequence[str] = ()
    """Labels of the spans that are events. By default, all are."""
    events: Literal["all", "linked", "none"] | None = None
    """As in `Annotation`."""
    pairs: Literal["all", "sentence", "listed", "none"] | None = None
    """As in `Annotation`."""
    split_at: str | None = None
    """A line that separates several texts kept in one."""

    @cached_property
    def _chosen(self) -> dict[str, Meaning]:
        chosen: dict[str, Meaning] = {}
        for meaning, labels in (
            (Meaning.CAUSES, self.cause),
            (Meaning.CAUSED_BY, self.caused_by),
            (Meaning.NOT_CAUSAL, self.not_cause),
        ):
            for label in labels:
                if chosen.setdefault(normalised(label), meaning) is not meaning:
                    raise InputError(f"the label {label!r} is given two meanings")
        return chosen

    def meaning(self, label: str) -> Meaning:
        name = normalised(label)
        return self._chosen.get(name) or _OBVIOUS.get(name, Meaning.UNMAPPED)

    def names_a_relation(self, label: str) -> bool:
        return self.meaning(label) is not Meaning.UNMAPPED or _causal_given_roles(label)

    def read(self, relation: Relation) -> Meaning:
        """The label's meaning, as changed by what else the relation says."""
        meaning = self.meaning(relation.label)
        if relation.negated or meaning is Meaning.NOT_CAUSAL:
            return Meaning.NOT_CAUSAL
        if relation.direction == "roles" and self.names_a_relation(relation.label):
            return Meaning.CAUSES
        if relation.direction == "none" and meaning is not Meaning.UNMAPPED:
            return Meaning.UNDIRECTED
        return meaning

    def is_event(self, label: str | None) -> bool:
        return not self.event or normalised(label or "") in map(normalised, self.event)


def _causal_given_roles(label: str) -> bool:
    return normalised(label) in _CAUSAL_GIVEN_ROLES
