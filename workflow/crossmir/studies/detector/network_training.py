"""Fit the ladder network with PyTorch, which only the building of the shipped model needs."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from crossmir.models.detector.ladder_network import FURTHEST_NEIGHBOUR, LANES, LadderNetwork
from crossmir.models.detector.ladders import (
    GAP,
    MOST_RUNGS,
    NOWHERE,
    RUNG_KINDS,
    SYMBOLS,
    rung_parts,
)
from crossmir.models.detector.reading import CUTS, KINGDOMS, SCORE_OFFSET, START_5P, Rows
from crossmir.sequences.encoding import A, C, G, N, U, ranges
from crossmir.studies.detector.lessons import Lessons, mutate

_DILATIONS = (1, 2, 4, 8, 16, 1)
_DISTANCE_KNOTS = 46  # the effect of a rung's distance from the loop is interpolated between these
_LEARNING_RATE = 5e-3
_CUT_LOSS = 0.15
_ROUND_TO = 1024  # few distinct shapes let the convolutions reuse their plans


def _rung_traits() -> torch.Tensor:
    """Describe each kind of rung, so that kinds with something in common learn together."""
    five, three, paired = rung_parts.py_func(np.arange(RUNG_KINDS))  # type: ignore[attr-defined]
    bases = (np.minimum(five, three) != N) & (np.maximum(five, three) != GAP)
    strong, wobble = five * three == G * C, five * three == G * U
    traits = (
        *(np.eye(SYMBOLS)[five], np.eye(SYMBOLS)[three], paired),
        *(bases & (five + three == A + U), strong, wobble, paired * strong, paired * wobble),
        five * three == A * C,  # a wobble on the other strand
        *(bases & (five == three), bases & (paired == 0)),
    )
    return torch.tensor(np.column_stack(traits), dtype=torch.float32)


class Model(nn.Module):
    """The trainable twin of :class:`LadderNetwork`."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.traits = _rung_traits()
        self.embedding = nn.Linear(self.traits.shape[1], width)
        self.embedding.weight.data *= 3  # few traits of a rung are set
        self.knots = nn.Parameter(torch.zeros(1, width, _DISTANCE_KNOTS))
        self.convolutions = nn.ModuleList(
            nn.Conv2d(width, width, (1, 3), padding=(0, step), dilation=(1, step), bias=False)
            for step in _DILATIONS
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(width) for _ in range(len(_DILATIONS) + 1))
        self.output = nn.Linear(width, LANES)
        self.convolutions.to(memory_format=torch.channels_last)

    def _distances(self) -> torch.Tensor:
        return functional.interpolate(self.knots, MOST_RUNGS, mode="linear", align_corners=True)[
            0
        ].T.contiguous()

    def forward(self, rungs: NDArray, counts: Rows) -> torch.Tensor:
        """Return ``[ladder, rung, output]`` for ladders end to end, and very low values past their ends."""
        # All ladders lie in one row, too far apart to see each other, so that none is padded to the longest.
        firsts = np.cumsum(counts + FURTHEST_NEIGHBOUR) - counts - FURTHEST_NEIGHBOUR
        distances = np.arange(counts.max())
        present, places = distances < counts[:, None], firsts[:, None] + distances
        row = np.zeros((3, -(-(places.max() + 1) // _ROUND_TO) * _ROUND_TO), np.int64)
        row[:, places[present]] = rungs, np.nonzero(present)[1], np.ones(len(rungs))
        kinds, from_loop, filled = torch.from_numpy(row)
        state = functional.embedding(kinds, self.embedding(self.traits)) + functional.embedding(
            from_loop, self._distances()
        )
        state, mask = state[None, None].permute(0, 3, 1, 2), filled.float()
        for norm, convolution in zip(self.norms, self.convolutions, strict=False):
            state = state + convolution(functional.relu(norm(state)) * mask)
        outputs = self.output(functional.relu(self.norms[-1](state))[0, :, 0].T)
        return outputs[torch.from_numpy(places)].masked_fill(~torch.from_numpy(present)[..., None], -1e4)

    @torch.no_grad()
    def export(self) -> LadderNetwork:
        """Return the weights as they are now."""
        norms: Sequence = list(self.norms)
        convolutions: Sequence = list(self.convolutions)
        scales = torch.stack([norm.weight / (norm.running_var + norm.eps).sqrt() for norm in norms])
        tensors = {
            "kinds": self.embedding(self.traits),
            "distances": self._distances(),
            "dilations": torch.tensor(_DILATIONS),
            "scales": scales,
            "shifts": torch.stack(
                [norm.bias - scale * norm.running_mean for norm, scale in zip(norms, scales, strict=True)]
            ),
            "convolutions": torch.stack([layer.weight[:, :, 0].permute(2, 1, 0) for layer in convolutions]),
            "output_weights": self.output.weight.T,
            "output_biases": self.output.bias,
        }
        return LadderNetwork(
            **{name: tensor.detach().numpy().copy(order="C") for name, tensor in tensors.items()}
        )


class Trainer:
    """A model with its optimiser, which takes lessons in rounds."""

    def __init__(
        self, width: int, steps: int, mutation: float, weight_decay: float, random: np.random.Generator
    ) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(int(random.integers(2**32)))
        self.model, self.mutation, self.random = Model(width), mutation, random
        self.optimiser = torch.optim.AdamW(self.model.parameters(), weight_decay=weight_decay)
        self.schedule = torch.optim.lr_scheduler.OneCycleLR(
            self.optimiser, _LEARNING_RATE, steps, pct_start=0.15
        )

    def step(self, lessons: Lessons, batch: Rows) -> None:
        """Learn from some of the ladders."""
        counts, real = lessons.counts[batch], lessons.real[batch]
        rungs = lessons.rungs[ranges(lessons.firsts[batch], counts)]
        outputs = self.model(mutate(rungs, self.mutation, self.random), counts)
        by_kingdom = outputs[..., : len(KINGDOMS) * len(CUTS)].unflatten(2, (len(KINGDOMS), len(CUTS)))
        own = by_kingdom[torch.arange(len(batch)), :, torch.from_numpy(lessons.kingdoms[batch])]
        scores = own[..., START_5P].logsumexp(1) - SCORE_OFFSET
        loss = functional.binary_cross_entropy_with_logits(scores, torch.from_numpy(real).float())
        cuts = torch.from_numpy(lessons.cuts[batch][real])
        loss = loss + _CUT_LOSS * functional.cross_entropy(own[real], cuts, ignore_index=NOWHERE)
        self.optimiser.zero_grad()
        loss.backward()
        self.optimiser.step()
        self.schedule.step()
