"""The whole network in torch: building, storing, and running it for the decoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from rhetora.core.errors import ModelError
from rhetora.core.files import atomic
from rhetora.neural.config import WEIGHTS, Config, unreadable
from rhetora.neural.windows import Windows
from rhetora.training import heads
from rhetora.training.encoder import Encoder, load_tokenizer

# Output layers, by the start of their parameters' names, and the configuration's list that names their rows.
_NAMED_ROWS = {"labels.classify.4.": "labels", "senses.senses.": "senses", "senses.inserted.": "inserted"}


class Model(nn.Module):
    """Every head under the name that decoding calls it by. It is also a `rhetora.neural.network.Network`."""

    batch = 64

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.tokenizer, self.mask_id = load_tokenizer(config)
        self.encoder = Encoder(config)
        self.pool = heads.Pool(self.encoder.hidden, config.width)
        self.context = heads.Context(config.width, config.attention_layers)
        self.splits = heads.Splits()
        self.labels = heads.Labels(config.width, len(config.labels))
        if config.senses:
            self.links = heads.Links(config.width)
            self.arguments = heads.Arguments(config.width)
            self.senses = heads.Senses(config.width, len(config.senses), len(config.inserted))

    @classmethod
    def load(cls, folder: Path) -> "Model":
        model = cls(Config.load(folder))
        model.start_from([folder])
        return model.eval()

    @property
    def device(self) -> torch.device:
        return self.splits.score.device

    def place(self, device: str | None) -> "Model":
        """Move to a device; by default, to the GPU if there is one."""
        try:
            self.to(device or ("cuda" if torch.cuda.is_available() else "cpu"))
        except (RuntimeError, AssertionError) as error:
            raise ModelError(f"cannot use the device {device}: {str(error).splitlines()[0]}") from error
        if self.device.type == "cpu":  # torch's fused attention is four times slower there in bfloat16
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

    def save(self, folder: Path) -> None:
        with atomic(folder / WEIGHTS) as path:
            path.write_bytes(save({name: own.detach().half().cpu() for name, own in self.trained().items()}))
        self.config.save(folder)

    @torch.no_grad()
    def start_from(self, folders: Sequence[Path]) -> None:
        """Take the mean of other models' weights. Labels are matched by name, and new ones start afresh."""
        own = self.trained()
        totals: dict[str, list[Tensor]] = {}
        for folder in folders:
            config = Config.load(folder)
            for name, tensor in read_tensors(folder / WEIGHTS).items():
                if name in own:
                    tensor = self._in_own_order(name, tensor.float(), config)
                if name not in own or tensor.shape != own[name].shape:
                    raise ModelError(f"{folder / WEIGHTS}: {name} does not fit a model of this shape")
                totals.setdefault(name, []).append(tensor)
        for name, tensors in totals.items():
            own[name].copy_(torch.stack(tensors).mean(0))

    def _in_own_order(self, name: str, tensor: Tensor, config: Config) -> Tensor:
        if not (
            inventory := next((rows for start, rows in _NAMED_ROWS.items() if name.startswith(start)), None)
        ):
            return tensor
        rows = self.get_parameter(name).detach().cpu().clone()
        for index, label in enumerate(getattr(config, inventory)):
            if label in (labels := getattr(self.config, inventory)):
                rows[labels.index(label)] = tensor[index]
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


def read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        return load_file(path)
    except (OSError, SafetensorError) as error:
        raise unreadable(path, error) from error
