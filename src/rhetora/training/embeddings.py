"""Embedding tables as they are exported, in eight or four bits a number."""

import torch
from torch import Tensor, nn


class ByteEmbedding(nn.Module):
    """An embedding table in bytes, with a scale for each row."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.scales = nn.Buffer(table.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127)
        self.table = nn.Buffer((table / self.scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.table[ids].float() * self.scales[ids]


class PackedEmbedding(nn.Module):
    """An embedding table with two four-bit numbers in each byte, and a scale for each row."""

    LEVELS, MIDDLE = 16, 7.5

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        # Each row takes the step that loses least, which may clip its largest values.
        steps = table.abs().amax(1, keepdim=True).clamp(min=1e-8) / self.MIDDLE
        options = steps * torch.linspace(1, 0.4, 13)[:, None, None]
        errors = [((self._levels(table, own) - self.MIDDLE) * own - table).norm(dim=1) for own in options]
        self.scales = nn.Buffer(options[torch.stack(errors).argmin(0), torch.arange(len(table))])
        high, low = self._levels(table, self.scales).chunk(2, 1)
        self.table = nn.Buffer((high * self.LEVELS + low).to(torch.uint8))

    def _levels(self, table: Tensor, steps: Tensor) -> Tensor:
        return (table / steps + self.MIDDLE).round().clamp(0, self.LEVELS - 1)

    def forward(self, ids: Tensor) -> Tensor:
        return unpack(self.table[ids]) * self.scales[ids]


def unpack(rows: Tensor) -> Tensor:
    """The unscaled numbers in rows of a `ByteEmbedding`, which are signed, or of a `PackedEmbedding`."""
    if rows.dtype == torch.int8:
        return rows.float()
    high = (rows.float() / PackedEmbedding.LEVELS).floor()
    return torch.cat([high, rows.float() - high * PackedEmbedding.LEVELS], -1) - PackedEmbedding.MIDDLE
