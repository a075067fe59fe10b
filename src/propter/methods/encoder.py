"""The wrapper around a Hugging Face encoder that every method shares."""

import json
from collections.abc import Sequence
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer
from torch import Tensor, nn

from propter.errors import ModelError
from propter.extraction.pieces import Pieces
from propter.extraction.windows import Indices

_ATTENTION_DROPOUT = ("attention_probs_dropout_prob", "attention_dropout")
_LENGTH_STEP = 8  # few distinct shapes keep the CPU's compiled kernels in their cache


class Encoder(nn.Module):
    def __init__(self, transformer: Any) -> None:
        super().__init__()
        self.transformer = transformer
        if getattr(transformer, "pooler", None) is not None:
            self.transformer.pooler = None
        if not torch.cuda.is_available():  # the CPU's fused kernel is slow to differentiate
            self.transformer.set_attn_implementation("eager")
        self.width: int = self.transformer.config.hidden_size

    @classmethod
    def pretrained(cls, name: str) -> tuple["Encoder", Pieces]:
        """Load an encoder by Hub id or folder. Code that comes with a model is never run."""
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            # On a CPU, drawing the masks for dropout inside attention takes a sixth of a step.
            config.update({key: 0.0 for key in _ATTENTION_DROPOUT if hasattr(config, key)})
            transformer = transformers.AutoModel.from_pretrained(
                name, config=config, dtype=torch.float32, trust_remote_code=False
            )
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise ModelError(f"cannot load the encoder {name!r}: {error}") from error
        return cls(transformer), Pieces(Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()))

    @classmethod
    def from_config(cls, fields: dict[str, Any]) -> "Encoder":
        """An encoder with random weights, from what `describe` returned."""
        config = transformers.AutoConfig.for_model(**fields)
        return cls(transformers.AutoModel.from_config(config, trust_remote_code=False).float())

    def describe(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(self.transformer.config.to_json_string())
        fields.pop("_name_or_path", None)
        return fields

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> Tensor:
        """[batch, pieces] ids to [batch, pieces, width] vectors."""
        vectors: Tensor = self.transformer(input_ids=ids, attention_mask=mask).last_hidden_state
        return vectors

    def pad(self, sequences: Sequence[Indices]) -> tuple[Tensor, Tensor]:
        """Ids and attention mask for `forward`, on the encoder's device."""
        lengths = torch.tensor([len(sequence) for sequence in sequences])
        longest = int(lengths.max())
        padding = self.transformer.config.pad_token_id or 0
        ids = torch.full((len(sequences), longest + -longest % _LENGTH_STEP), padding)
        for row, sequence in enumerate(sequences):
            ids[row, : len(sequence)] = torch.from_numpy(sequence)
        mask = torch.arange(ids.shape[1]) < lengths[:, None]
        return ids.to(self.transformer.device), mask.long().to(self.transformer.device)

    def freeze(self, layers: int) -> None:
        """Stop training the word embeddings and, if `layers` is positive, all up to that layer."""
        self.transformer.get_input_embeddings().requires_grad_(False)
        if layers:
            stack = next(m for m in self.transformer.modules() if isinstance(m, nn.ModuleList))
            self.transformer.embeddings.requires_grad_(False)
            stack[:layers].requires_grad_(False)
