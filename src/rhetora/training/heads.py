"""The layers above the encoder. Each head is trained as written here and exported as one ONNX graph.

Subwords and EDUs of several documents lie end to end along the first axis.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from rhetora.neural.anchors import BEFORE, OFFSETS, SENTENCES_AWAY
from rhetora.neural.outline import BUCKETS, KINDS

SPLIT_WIDTH = 256
_TABLES = 5


def take(rows: Tensor, indices: Tensor) -> Tensor:
    return F.embedding(indices, rows)


def running_sums(rows: Tensor) -> Tensor:
    """`[n + 1, width]`, starting from zero, so that any range's sum is one subtraction."""
    sums = (
        rows.float().t().cumsum(1).t() if rows.is_cuda else rows.float().cumsum(0)
    )  # CUDA scans last axes best
    return F.pad(sums, (0, 0, 1, 0))


def zeroed(layer: nn.Linear | nn.Embedding) -> nn.Module:
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Dropout(), nn.Linear(inputs, hidden), nn.GELU(), nn.Dropout(), nn.Linear(hidden, outputs)
    )


class Sizes(nn.Module):
    """Embeds `Outline.sizes` as the sum of one vector for each of its three counts."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.edus, self.sentences, self.paragraphs = (
            nn.Parameter(0.1 * torch.randn(n, width)) for n in BUCKETS
        )

    def forward(self, sizes: Tensor) -> Tensor:
        table = self.edus[:, None, None] + self.sentences[:, None] + self.paragraphs
        return take(table.reshape(-1, self.edus.shape[1]), sizes)


class Pool(nn.Module):
    """`states [subwords, hidden]`, `ranges [n, 2]` of first and last subwords → `vectors [n, 2 × width]`.

    The context head reads the first half of a vector, and the relation heads read the second.
    """

    def __init__(self, hidden: int, width: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Dropout(), nn.Linear(3 * hidden, 2 * width))

    def forward(self, states: Tensor, ranges: Tensor) -> tuple[Tensor]:
        first, last, sums = ranges[:, 0], ranges[:, 1], running_sums(states)
        mean = (take(sums, last + 1) - take(sums, first)) / (last + 1 - first)[:, None].float()
        return (self.project(torch.cat([take(states, first), take(states, last), mean], 1)).float(),)


class Attention(nn.Module):
    """A transformer layer over a block's EDUs, with a learned bias for how far apart two of them are."""

    HEADS, REACH = 6, 32

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.merge = nn.Sequential(zeroed(nn.Linear(width, width)), nn.Dropout())
        self.feed = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 2 * width),
            nn.GELU(),
            zeroed(nn.Linear(2 * width, width)),
            nn.Dropout(),
        )
        distance = torch.arange(-self.REACH, self.REACH + 1).abs()
        self.bias = nn.Parameter(-distance.log1p()[:, None] * torch.linspace(0.25, 2, self.HEADS))

    def forward(self, rows: Tensor, padding: Tensor | None) -> Tensor:
        blocks, length = rows.shape[:2]
        size = self.width // self.HEADS
        query, key, value = (
            self.project(rows).reshape(blocks, length, 3, self.HEADS, size).permute(2, 0, 3, 1, 4)
        )
        places = torch.arange(length, device=rows.device)
        apart = (places - places[:, None]).clamp(-self.REACH, self.REACH) + self.REACH
        scores = (query * size**-0.5) @ key.transpose(2, 3) + take(self.bias, apart).permute(2, 0, 1)
        if padding is not None:
            scores = scores.masked_fill(padding[:, None, None], -1e4)
        rows = rows + self.merge(
            (scores.softmax(3) @ value).transpose(1, 2).reshape(blocks, length, self.width)
        )
        return rows + self.feed(rows)


class Context(nn.Module):
    """Reads each block of EDUs as a whole.

    `vectors [EDUs, 2 × width]`, `kinds [EDUs]`, `lengths [blocks]` → `states [EDUs, width]`, their running
    sums, and the tables that the split head looks up, `[(EDUs + 1) × 5, SPLIT_WIDTH]`.
    """

    def __init__(self, width: int, attention_layers: int) -> None:
        super().__init__()
        self.width = width
        self.kinds = zeroed(nn.Embedding(KINDS, width))
        self.lstm = nn.LSTM(width, width // 2, 2, batch_first=True, bidirectional=True)
        self.attention = nn.ModuleList(Attention(width) for _ in range(attention_layers))
        self.before, self.after = nn.LayerNorm(width), nn.LayerNorm(width)
        self.dropout = nn.Dropout()
        self.tables = nn.Linear(width, 6 * SPLIT_WIDTH)

    def forward(self, vectors: Tensor, kinds: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        rows = self.before(vectors[:, : self.width]) + self.kinds(kinds)
        if torch.jit.is_tracing():
            states = self._one(rows)
        elif rows.is_cpu:  # where packed sequences are the slower way
            states = torch.cat([self._one(block) for block in rows.split(lengths.tolist())])
        else:
            states = self._many(rows, lengths)
        states = self.after(states)
        first, after, before, last, left, right = (
            self.tables(self.dropout(states)).float().split(SPLIT_WIDTH, 1)
        )
        ahead, behind = (0, 0, 0, 1), (0, 0, 1, 0)
        tables = [
            F.pad(first, ahead),
            F.pad(after, ahead) + F.pad(before, behind),
            F.pad(last, behind),
            running_sums(left),
            running_sums(right),
        ]
        return states, running_sums(states), torch.cat(tables, 1).reshape(-1, SPLIT_WIDTH)

    def _one(self, rows: Tensor) -> Tensor:
        with torch.autocast(rows.device.type, enabled=False):
            read, _ = self.lstm(self.dropout(rows)[None].float())
        return self._attend(rows[None] + read, None)[0]

    def _many(self, rows: Tensor, lengths: Tensor) -> Tensor:
        places = torch.arange(int(lengths.max()))
        padding = places >= lengths[:, None]
        sources = ((lengths.cumsum(0) - lengths)[:, None] + places).masked_fill(padding, 0)
        used = (~padding).flatten().nonzero()[:, 0]
        sources, padding, used = (
            tensor.to(rows.device, non_blocking=True) for tensor in (sources, padding, used)
        )
        blocks = take(rows, sources)
        with torch.autocast(rows.device.type, enabled=False):
            packed = pack_padded_sequence(
                self.dropout(blocks).float(), lengths, batch_first=True, enforce_sorted=False
            )
            read, _ = pad_packed_sequence(self.lstm(packed)[0], batch_first=True)
        return take(self._attend(blocks + read, padding).flatten(0, 1), used)

    def _attend(self, blocks: Tensor, padding: Tensor | None) -> Tensor:
        for layer in self.attention:
            blocks = layer(blocks, padding)
        return blocks


class Splits(nn.Module):
    """`tables`, `halves [5, n]` from `Outline.halves` → a logit for each candidate split."""

    def __init__(self) -> None:
        super().__init__()
        self.left, self.right = Sizes(SPLIT_WIDTH), Sizes(SPLIT_WIDTH)
        self.dropout = nn.Dropout()
        self.score = nn.Parameter(0.05 * torch.randn(SPLIT_WIDTH))

    def forward(self, tables: Tensor, halves: Tensor) -> tuple[Tensor]:
        first, middle, stop = halves[0] * _TABLES, halves[1] * _TABLES, halves[2] * _TABLES
        left = (take(tables, middle + 3) - take(tables, first + 3)) * (_TABLES / (middle - first).float())[
            :, None
        ]
        right = (take(tables, stop + 4) - take(tables, middle + 4)) * (_TABLES / (stop - middle).float())[
            :, None
        ]
        edges = take(tables, first) + take(tables, middle + 1) + take(tables, stop + 2)
        hidden = F.gelu(edges + left + right + self.left(halves[3]) + self.right(halves[4]))
        return ((self.dropout(hidden) * self.score).float().sum(1),)


class Labels(nn.Module):
    """`states`, their running sums, `halves [5, n]` → logits `[n, labels]` for nuclearity with relation."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.left, self.right = Sizes(64), Sizes(64)
        self.classify = perceptron(7 * width + 128, 384, labels)

    def forward(self, states: Tensor, sums: Tensor, halves: Tensor) -> tuple[Tensor]:
        first, middle, stop = halves[0], halves[1], halves[2]
        between = take(sums, middle)
        left = (between - take(sums, first)) / (middle - first)[:, None].float()
        right = (take(sums, stop) - between) / (stop - middle)[:, None].float()
        edges = take(states, torch.stack([first, middle - 1, middle, stop - 1], 1)).flatten(1)
        sizes = [self.left(halves[3]), self.right(halves[4])]
        return (self.classify(torch.cat([edges, left, right, left * right, *sizes], 1)).float(),)


class Links(nn.Module):
    """`vectors`, `states`, `edus [n]` → a logit for an implicit relation across the start of each EDU."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.classify = perceptron(3 * width, 192, 1)

    def forward(self, vectors: Tensor, states: Tensor, edus: Tensor) -> tuple[Tensor]:
        around = [take(states, edus - 1), take(states, edus), take(vectors, edus)[:, self.width :]]
        return (self.classify(torch.cat(around, 1))[:, 0].float(),)


class ArgumentTagger(nn.Module):
    """Tags the EDUs around each anchor as outside the relation, Arg1 or Arg2.

    `vectors`, `states`, `connectives [c, 2 × width]`, `rows [n]` into them, and `edus` and `places` from
    `neighbourhoods` → logits `[n, offsets, 3]`.
    """

    HIDDEN = 128

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.anchor = nn.Sequential(nn.Dropout(), nn.Linear(3 * width, 2 * self.HIDDEN))
        self.edu = nn.Sequential(nn.Dropout(), nn.Linear(width, 2 * self.HIDDEN))
        self.offsets = nn.Parameter(0.3 * torch.randn(len(OFFSETS), self.HIDDEN))
        self.places = nn.Parameter(0.3 * torch.randn(2 * SENTENCES_AWAY + 2, self.HIDDEN))
        self.smooth = nn.ModuleList(nn.Linear(3 * self.HIDDEN, self.HIDDEN) for _ in range(2))
        self.classify = nn.Linear(self.HIDDEN, 3)

    def forward(
        self, vectors: Tensor, states: Tensor, connectives: Tensor, rows: Tensor, edus: Tensor, places: Tensor
    ) -> tuple[Tensor]:
        anchors = edus[:, BEFORE]
        own = [
            take(connectives, rows)[:, self.width :],
            take(vectors, anchors)[:, self.width :],
            take(states, anchors),
        ]
        anchor, query = self.anchor(torch.cat(own, 1))[:, None].split(self.HIDDEN, 2)
        edu, key = self.edu(take(states, edus)).split(self.HIDDEN, 2)
        inside = (places > 0)[:, :, None].float()
        hidden = F.gelu(anchor + edu + query * key + self.offsets + take(self.places, places)) * inside
        for layer in self.smooth:
            padded = F.pad(hidden, (0, 0, 1, 1))
            hidden = hidden + F.gelu(layer(torch.cat([padded[:, :-2], hidden, padded[:, 2:]], 2)))
        return (self.classify(hidden).float(),)


class Senses(nn.Module):
    """Names a relation between two known arguments.

    `vectors`, `states`, `connectives`, `rows [n]`, and `edus` and `weights` from `members` → logits for the
    senses, and for the connectives that could be inserted.
    """

    def __init__(self, width: int, senses: int, inserted: int) -> None:
        super().__init__()
        self.width = width
        self.hidden = nn.Sequential(nn.Dropout(), nn.Linear(9 * width + 1, 384), nn.GELU(), nn.Dropout())
        self.senses, self.inserted = nn.Linear(384, senses), nn.Linear(384, max(inserted, 1))

    def forward(
        self,
        vectors: Tensor,
        states: Tensor,
        connectives: Tensor,
        rows: Tensor,
        edus: Tensor,
        weights: Tensor,
    ) -> tuple[Tensor, Tensor]:
        content, context = take(vectors, edus)[..., self.width :], take(states, edus)
        means = (weights[:, :, None] @ content)[:, :, 0]
        features = [
            means.flatten(1),
            means[:, 0] * means[:, 1],
            content[:, 1, 0],
            context[:, :, 0].flatten(1),
            (weights[:, :, None] @ context).flatten(1),
            take(connectives, rows)[:, self.width :],
            (edus[:, 1, :1] < edus[:, 0, :1]).float(),
        ]
        hidden = self.hidden(torch.cat(features, 1))
        return self.senses(hidden).float(), self.inserted(hidden).float()
