"""The whole network in torch: building, storing, and running it for the decoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from rhetora.core.errors import ModelError
from rhetora.core.files import atomic
from rhetora.neural.config import TOKENIZER, Config
from rhetora.neural.network import head_names
from rhetora.neural.weights import read_weights, write_weights
from rhetora.neural.windows import Windows
from rhetora.store.manifest import WEIGHTS
from rhetora.training import heads
from rhetora.training.cause_heads import CausePointers, Signals
from rhetora.training.encoder import Encoder, load_tokenizer
from rhetora.training.importing import import_graphs

# Output layers, and the configuration's list that names their rows.
_NAMED_ROWS = {"labels.classify.4": "labels", "senses.senses": "senses", "senses.inserted": "inserted"}


class Model(nn.Module):
    """Every head under the name that decoding calls it by. It is also a `rhetora.neural.network.Network`."""

    def __init__(self, config: Config, folder: Path | None = None) -> None:
        """A model yet to be trained or filled, with the tokenizer of `folder` if that has one."""
        super().__init__()
        self.config = config
        self.tokenizer = load_tokenizer(config, folder)
        self.encoder = Encoder(config)
        self.pool = heads.Pool(self.encoder.hidden, config.width)
        self.context = heads.Context(config.width, config.attention_layers)
        self.splits = heads.Splits()
        self.labels = heads.Labels(config.width, len(config.labels))
        if config.senses:
            self.links = heads.Links(config.width)
            self.arguments = heads.ArgumentTagger(config.width)
            self.senses = heads.Senses(config.width, len(config.senses), len(config.inserted))
        if config.causes:
            self.signals, self.causes = Signals(self.encoder.hidden), CausePointers()

    @classmethod
    def load(cls, folder: Path) -> Model:
        model = cls(Config.load(folder), folder)
        model.start_from([folder])
        return model.eval()

    @property
    def device(self) -> torch.device:
        return self.splits.score.device

    @property
    def batch(self) -> int:
        """Passages are padded to the longest of a batch, which only a GPU makes up for."""
        return 1 if self.device.type == "cpu" else 64

    def place(self, device: str | None) -> Model:
        """Move to a device; by default, to the GPU if there is one."""
        try:
            self.to(device or ("cuda" if torch.cuda.is_available() else "cpu"))
        except (RuntimeError, AssertionError) as error:
            raise ModelError(f"cannot use the device {device}: {str(error).splitlines()[0]}") from error
        # On a CPU, torch's fused attention is four times slower in bfloat16, and faster in float32.
        if self.device.type == "cpu" and torch.cpu._is_avx512_bf16_supported():
            self.encoder.transformer.set_attn_implementation("eager")
        elif self.device.type == "cuda":  # cuDNN's attention plans anew for each shape, which doubles a step
            torch.backends.cuda.enable_cudnn_sdp(False)
        return self

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: parameter for name, parameter in self.named_parameters() if parameter.requires_grad}

    def set_dropout(self, share: float) -> None:
        """Set the heads' dropout, and lower the encoder's to the same share if it has more."""
        pretrained = set(self.encoder.transformer.modules())
        for module in self.modules():
            if isinstance(module, nn.Dropout):
                module.p = min(module.p, share) if module in pretrained else share

    def stored(self) -> dict[str, nn.Parameter]:
        """All parameters, but for a pretrained encoder's that adapters leave as they are."""
        return self.trained() if self.config.adapter_rank else dict(self.named_parameters())

    def save(self, folder: Path, *, in_bytes: bool = False) -> None:
        weights = {name: self.numpy(own) for name, own in self.stored().items()}
        write_weights(folder, weights, in_bytes=in_bytes)
        self.save_settings(folder)

    def save_settings(self, folder: Path) -> None:
        """Write the tokenizer, and last the manifest, whose presence says that the folder is whole."""
        with atomic(folder / TOKENIZER) as path:
            self.tokenizer.save(str(path), pretty=False)
        if not self.config.adapter_rank:
            self.config.architecture = self.encoder.transformer.config.to_diff_dict()
        self.config.save(folder)

    @torch.no_grad()
    def start_from(self, folders: Sequence[Path]) -> None:
        """Take the mean of other models' weights. Labels are matched by name."""
        own = self.stored()
        totals: dict[str, list[Tensor]] = {}
        for folder in folders:
            config = Config.load(folder)
            for name, tensor in _weights(folder, config).items():
                if name in own:
                    tensor = self._in_own_order(name, tensor.float(), config)
                if name not in own or tensor.shape != own[name].shape:
                    raise ModelError(f"{folder}: {name} does not fit a model of this shape")
                totals.setdefault(name, []).append(tensor)
        for name, tensors in totals.items():
            own[name].copy_(torch.stack(tensors).mean(0))

    def _in_own_order(self, name: str, tensor: Tensor, config: Config) -> Tensor:
        """A new RST label starts as the mean of those with its nuclearity, and a new sense afresh."""
        inventory = _NAMED_ROWS.get(name.rpartition(".")[0])
        if inventory is None:
            return tensor
        rows, theirs = self.get_parameter(name).detach().cpu().clone(), getattr(config, inventory)
        for row, label in enumerate(getattr(self.config, inventory)):
            alike = [index for index, other in enumerate(theirs) if other[:3] == label[:3]]
            if label in theirs:
                rows[row] = tensor[theirs.index(label)]
            elif inventory == "labels" and alike:
                rows[row] = tensor[alike].mean(0)
        return rows

    def autocast(self) -> torch.autocast:
        """Mixed precision, where the hardware has it."""
        if self.device.type == "cuda":
            return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_bf16_supported())
        return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())

    def tensor(self, array: np.ndarray | Tensor) -> Tensor:
        return torch.as_tensor(array).to(self.device, non_blocking=True)

    def encode(self, windows: Windows) -> list[Tensor]:
        keep = self.tensor(windows.keep)
        return [output.index_select(0, keep) for output in self.run("encoder", *windows[:3])]

    def run(self, head: str, *inputs: np.ndarray | Tensor) -> list[Tensor]:
        tensors = [self.tensor(array) for array in inputs]
        if head == "context":
            tensors[-1] = torch.as_tensor(inputs[-1])  # the blocks' lengths are read on the CPU
        with self.autocast():
            return list(self.get_submodule(head)(*tensors))

    def join(self, arrays: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(arrays))

    def numpy(self, array: Tensor) -> np.ndarray:
        return array.detach().float().cpu().numpy()


def _weights(folder: Path, config: Config) -> dict[str, Tensor]:
    """The trained weights or, in a folder that holds only an export, those of its graphs."""
    if (folder / WEIGHTS).exists():
        return {name: torch.from_numpy(array) for name, array in read_weights(folder).items()}
    model = Model(config, folder)
    import_graphs(model, folder, head_names(config))
    return dict(model.stored())
