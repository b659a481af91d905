"""Fine-tuning, in three stages of an epoch each. A run that is stopped goes on from its last checkpoint."""

import copy
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from prism.coach.model.encoding import Encoded, Encoder
from prism.coach.model.opinion import FAULTS, FLAGS, KINDS, MIDDLE, OUTPUTS, SPREAD
from training.coach.examples import Example, Label
from training.coach.network import LAYERS, Network

_BATCH = 16
_RATE, _HEAD_RATE, _LAYER_DECAY = 1.3e-4, 6e-4, 0.85
_WARM_UP = 60
_SAVE_EVERY = 100
_AVERAGE_EVERY, _AVERAGE_PULL = 10, 0.025
_SHORT, _THINNING = 14, 0.1
_GUESSED = 0.3
"""The weight of a written case's scores, which are only those usual for its fault."""


class Stage(NamedTuple):
    name: str
    written: int
    """How many times each written case is shown. Each real prompt is shown once."""
    thins: bool
    """Whether tokens are left out at random, which keeps later epochs from learning prompts by heart."""
    rate: Callable[[int, int], float]
    """The share of the full learning rate at a step, given how many steps there are."""


REAL = Stage("real", 0, False, lambda step, steps: min(1, (step + 1) / _WARM_UP))
MIXED = Stage("mixed", 2, True, lambda step, steps: min((step + 1) / _WARM_UP, 1 - 0.55 * step / steps))
FINAL = Stage("final", 3, True, lambda step, steps: 0.5 * min((step + 1) / 20, 1 - step / steps))
STAGES = (REAL, MIXED, FINAL)


def fit(network: Network, encoder: Encoder, examples: list[Example], stage: Stage, work: Path, bf16: bool) -> Network:
    """Trains `network` in place, and returns the running average of its weights."""
    average = copy.deepcopy(network)
    data = [(encoder.encode(e.prompt, e.scene), e) for e in examples if e.part == "fit"]
    shown = [pair for pair in data for _ in range(stage.written if pair[1].source == "written" else 1)]
    order = random.Random(f"{stage.name}0").sample(shown, len(shown))
    batches = [order[n : n + _BATCH] for n in range(0, len(order), _BATCH)]
    optimizer = torch.optim.AdamW(
        [
            {"params": [p], "full": _rate(name), "weight_decay": 0.02 * (p.dim() > 1)}
            for name, p in network.named_parameters()
        ],
        fused=True,
    )
    checkpoint, done = work / f"{stage.name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        average.load_state_dict(saved["average"])
        done = saved["done"]
    network.train()
    began, losses = time.monotonic(), []
    for step in range(done, len(batches)):
        torch.manual_seed(step)
        for group in optimizer.param_groups:
            group["lr"] = group["full"] * stage.rate(step, len(batches))
        chance = random.Random(step)
        batch = [_thinned(one, chance) if stage.thins else one for one, _ in batches[step]]
        with torch.autocast("cpu", torch.bfloat16, enabled=bf16):
            outputs = _forward(network, encoder, batch).float()
        loss = torch.stack([_loss(row, e) for row, (_, e) in zip(outputs, batches[step], strict=True)]).mean()
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 3.0)
        optimizer.step()
        if step % _AVERAGE_EVERY == 0:
            for mean, now in zip(average.parameters(), network.parameters(), strict=True):
                mean.data.lerp_(now.data, _AVERAGE_PULL)
        losses.append(loss.item())
        if step % 20 == 19:
            seconds = time.monotonic() - began
            print(
                f"{stage.name} {step + 1}/{len(batches)}: loss {sum(losses[-20:]) / 20:.3f}, {seconds:.0f} s",
                flush=True,
            )
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == len(batches):
            parts = {
                "network": network.state_dict(),
                "average": average.state_dict(),
                "optimizer": optimizer.state_dict(),
            }
            state = {**parts, "done": step + 1}
            torch.save(state, work / "saving.pt")
            (work / "saving.pt").replace(checkpoint)
    return average


def _thinned(one: Encoded, chance: random.Random) -> Encoded:
    """A short prompt stays whole, as each of its words counts."""
    whole = one.speakers.count(0) if one.speakers.count(0) <= _SHORT else 1
    kept = [n for n in range(len(one.tokens)) if n < whole or chance.random() > _THINNING]
    return Encoded([one.tokens[n] for n in kept], [one.speakers[n] for n in kept], one.facts)


def _rate(name: str) -> float:
    module, number, *_ = name.split(".")
    if module == "layers":
        return _RATE * _LAYER_DECAY ** (LAYERS - 1 - int(number))
    return _RATE * _LAYER_DECAY**LAYERS if module in ("positions", "norm") else _HEAD_RATE


def _forward(network: Network, encoder: Encoder, batch: list[Encoded]) -> Tensor:
    outputs: Tensor = network(
        torch.from_numpy(encoder.vectors([token for one in batch for token in one.tokens])),
        torch.tensor([speaker for one in batch for speaker in one.speakers]),
        torch.tensor([one.facts for one in batch]),
        [len(one.tokens) for one in batch],
    )
    return outputs


def _loss(row: Tensor, example: Example) -> Tensor:
    out, label = {name: row[where] for name, where in OUTPUTS.items()}, example.label
    is_real = example.source in ("wide", "sessions")
    loss = _kind_loss(out["kind"].log_softmax(0), label, is_real)
    loss = loss + _binary(out["shortcut"], [label.reason == "shortcut"])
    if label.reason != "shortcut":
        is_weak = label.reason in FAULTS
        loss = loss + (1.5 if is_weak and is_real else 1) * _binary(
            out["weak"], [is_weak, is_weak and label.verdict == "speak"]
        )
    if label.reason in FAULTS:
        loss = loss - 0.7 * out["faults"].log_softmax(0)[FAULTS.index(label.reason)]
    if label.specificity is not None and label.decomposition is not None:
        wanted = (torch.tensor([label.specificity, label.decomposition]) - MIDDLE) / SPREAD
        errors = out["scores"] - wanted
        loss = loss + (1 if is_real else _GUESSED) * (0.7 * errors.square().sum() + 0.3 * errors.sum().square())
    if label.flags is not None:
        loss = loss + 0.4 * _binary(out["flags"], [flag in label.flags for flag in FLAGS])
    return loss


def _kind_loss(logs: Tensor, label: Label, is_real: bool) -> Tensor:
    """Telling a task from a follow-up matters less than telling both from the rest. `request` is either."""
    either = logs[:2].logsumexp(0)
    if label.kind == "request":
        return -either
    exact = logs[KINDS.index(label.kind)]  # type: ignore[arg-type]
    return -1.3 * ((exact + either) / 2 if label.kind in KINDS[:2] else exact) * (1 if is_real else 0.7)


def _binary(logits: Tensor, truths: list[bool]) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, torch.tensor(truths).float(), reduction="sum")
