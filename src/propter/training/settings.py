"""What to train on, and how."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

import msgspec

from propter.document import Document
from propter.errors import InputError

Count = Annotated[int, msgspec.Meta(ge=0)]
Rate = Annotated[float, msgspec.Meta(gt=0)]


@dataclass(frozen=True)
class Source:
    """Labelled documents, with what the model card says of them."""

    name: str
    documents: Sequence[Document]
    rate: float = 1.0
    """Passes over them in each epoch: 2 repeats them, and 0.25 takes the next quarter."""
    licence: str = "not stated"


class Schedule(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The settings that the trainer reads. Each method extends them with its own."""

    epochs: Annotated[int, msgspec.Meta(ge=1)] = 8
    learning_rate: Rate = 1e-4
    """The encoder's."""
    head_learning_rate: Rate = 1e-3
    warmup: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.06
    """The share of steps in which the rate rises. It then falls to zero."""
    weight_decay: Annotated[float, msgspec.Meta(ge=0)] = 0.01
    patience: Count = 0
    """Stop after this many epochs with no gain on development data; 0 never stops early."""
    seed: Count = 0

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with checked changes. Values may be strings, and `windows.size` reaches inside."""
        fields = msgspec.to_builtins(self)
        for name, value in changes.items():
            outer, _, inner = name.replace("-", "_").partition(".")
            nested = inner and isinstance(fields.get(outer), dict)
            fields[outer] = fields[outer] | {inner: value} if nested else value
        try:
            return msgspec.convert(fields, type(self), strict=False)
        except msgspec.ValidationError as error:
            raise InputError(
                f"bad setting: {error}. The settings are {', '.join(fields)}"
            ) from error
