"""The two heads that find the causes stated inside a sentence. They read the encoder's subwords."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from rhetora.neural.causes import POINTERS, REACH, SENSES
from rhetora.training.heads import Attention, take

CAUSE_WIDTH = 96


class Signals(nn.Module):
    """`states [subwords, hidden]` → their features, and logits for no anchor or one of each kind."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Dropout(), nn.Linear(hidden, CAUSE_WIDTH), nn.GELU())
        self.classify = nn.Linear(CAUSE_WIDTH, 1 + len(SENSES))
        with torch.no_grad():
            self.classify.bias[0] = 6  # anchors are rare

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        features = self.project(states)
        return features.float(), self.classify(features).float()


class CausePointers(nn.Module):
    """`features`, `anchors [n]`, and `around` and `places` from `surroundings` → `[n, around, POINTERS]`."""

    def __init__(self) -> None:
        super().__init__()
        self.anchor = nn.Linear(CAUSE_WIDTH, 2 * CAUSE_WIDTH)
        self.subword = nn.Linear(CAUSE_WIDTH, 2 * CAUSE_WIDTH)
        away = torch.arange(-REACH - 1.0, REACH + 1)[:, None]
        waves = away.sign() * away.abs().log1p() * torch.randn(CAUSE_WIDTH) + 6.3 * torch.rand(CAUSE_WIDTH)
        self.places = nn.Parameter(0.7 * waves.sin())  # alike for neighbouring places, to start with
        self.attention = Attention(CAUSE_WIDTH)
        self.point = nn.Linear(CAUSE_WIDTH, POINTERS)

    def forward(self, features: Tensor, anchors: Tensor, around: Tensor, places: Tensor) -> tuple[Tensor]:
        anchor, query = self.anchor(take(features, anchors))[:, None].split(CAUSE_WIDTH, 2)
        subword, key = self.subword(take(features, around)).split(CAUSE_WIDTH, 2)
        hidden = F.gelu(anchor + subword + query * key + take(self.places, places))
        padding = places == 0
        return (self.point(self.attention(hidden, padding)).float().masked_fill(padding[:, :, None], -1e4),)
