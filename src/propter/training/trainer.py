"""The training loop that every method shares."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import torch
from torch import Tensor, nn

from propter.methods.encoder import Encoder
from propter.methods.precision import best_device, mixed_precision
from propter.progress import progress, say
from propter.training.checkpoint import Checkpoint
from propter.training.settings import Schedule

Batch = TypeVar("Batch")

SECONDS_BETWEEN_CHECKPOINTS = 120


@dataclass
class _Standing:
    step: int = 0
    scores: list[float] = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)

    @property
    def epochs_without_gain(self) -> int:
        return self.scores[::-1].index(max(self.scores)) if self.scores else 0


def fit(
    objective: nn.Module,
    epochs: Sequence[Sequence[Batch]],
    measure: Callable[[], float],
    schedule: Schedule,
    checkpoint: Checkpoint,
) -> list[float]:
    """Train `objective`, which maps a batch to its loss, on each epoch's batches.

    It ends in evaluation mode with the weights of the epoch that `measure` scored highest, and
    returns every epoch's score. A resumed run ends exactly as an uninterrupted one.
    """
    device = best_device()
    objective.to(device)
    optimizer = _optimizer(objective, schedule)
    standing = _Standing()
    if saved := checkpoint.load():
        objective.load_state_dict(saved["weights"])
        optimizer.load_state_dict(saved["optimizer"])
        standing = _Standing(**saved["standing"])
        say(f"Resuming from step {standing.step:,}")
    saved_at = time.monotonic()

    def save() -> None:
        nonlocal saved_at
        state = {"weights": objective.state_dict(), "optimizer": optimizer.state_dict()}
        checkpoint.save(state | {"standing": vars(standing)})
        saved_at = time.monotonic()

    total = sum(map(len, epochs))
    with progress("Training", total, standing.step) as advance:
        for epoch in range(len(standing.scores), len(epochs)):
            if schedule.patience and standing.epochs_without_gain >= schedule.patience:
                break
            objective.train()
            for batch in epochs[epoch][standing.step - sum(map(len, epochs[:epoch])) :]:
                torch.manual_seed(schedule.seed * 1_000_003 + standing.step)
                with mixed_precision(device):
                    loss = objective(batch)
                _descend(loss, optimizer, _rate_factor(standing.step, total, schedule.warmup))
                standing.step += 1
                advance()
                if time.monotonic() - saved_at >= SECONDS_BETWEEN_CHECKPOINTS:
                    save()
            objective.eval()
            standing.scores.append(measure())
            say(f"Epoch {epoch + 1} of {len(epochs)}: development score {standing.scores[-1]:.1f}")
            if standing.epochs_without_gain == 0:
                weights = objective.state_dict().items()
                standing.best_weights = {
                    name: value.to("cpu", copy=True) for name, value in weights
                }
            save()
    objective.load_state_dict(standing.best_weights)
    objective.eval()
    return standing.scores


def _optimizer(objective: nn.Module, schedule: Schedule) -> torch.optim.Optimizer:
    encoders = [module for module in objective.modules() if isinstance(module, Encoder)]
    pretrained = {id(weight) for encoder in encoders for weight in encoder.parameters()}
    weights = [weight for weight in objective.parameters() if weight.requires_grad]
    groups = [
        {"params": [w for w in weights if id(w) in pretrained], "peak": schedule.learning_rate},
        {
            "params": [w for w in weights if id(w) not in pretrained],
            "peak": schedule.head_learning_rate,
        },
    ]
    return torch.optim.AdamW(
        groups, betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True
    )


def _rate_factor(step: int, total: int, warmup: float) -> float:
    rising = warmup * total
    return (step + 1) / (rising + 1) if step < rising else (total - step) / (total - rising)


def _descend(loss: Tensor, optimizer: torch.optim.Optimizer, factor: float) -> None:
    loss.backward()
    weights = [weight for group in optimizer.param_groups for weight in group["params"]]
    nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
    for group in optimizer.param_groups:
        group["lr"] = group["peak"] * factor
    optimizer.step()
    optimizer.zero_grad()
