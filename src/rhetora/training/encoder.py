"""A Hugging Face encoder with Rhetora's subword features and taggers, trained whole or through adapters."""

import hashlib
from dataclasses import replace
from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils import parametrize

from rhetora.core.errors import ModelError
from rhetora.neural.config import TOKENIZER, Config, unreadable
from rhetora.neural.connectives import TAGS
from rhetora.neural.outline import KINDS
from rhetora.neural.subwords import SHAPES, plain
from rhetora.training.embeddings import PackedEmbedding
from rhetora.training.heads import perceptron, zeroed


class Adapter(nn.Module):
    """Adds a trained low-rank matrix to a frozen weight."""

    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(
            torch.empty(rank, layer.in_features).uniform_(-1, 1) / layer.in_features**0.5
        )
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, weight: Tensor) -> Tensor:
        return torch.addmm(weight, self.up, self.down)


class Encoder(nn.Module):
    """`ids`, `shapes` and `mask`, all `[windows, length]` → states, boundary logits and connective logits.

    The outputs are flattened to `[windows × length, …]`.
    """

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.transformer = _pretrained(config)
        self.hidden: int = self.transformer.config.hidden_size
        self.shapes = zeroed(nn.Embedding(SHAPES, self.table.shape[1]))
        self.tag = perceptron(2 * self.hidden, 256, KINDS + TAGS)
        if config.adapter_rank:
            self._add_adapters(config)

    def forward(
        self, ids: Tensor, shapes: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        embedded = self.transformer.get_input_embeddings()(ids) + self.shapes(shapes)
        states = self.transformer(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        pairs = torch.cat([F.pad(states[:, :-1], (0, 0, 1, 0)), states], 2)
        boundaries, tags = self.tag(pairs).float().reshape(-1, KINDS + TAGS).split([KINDS, TAGS], 1)
        return states.reshape(-1, self.hidden), boundaries, tags

    @property
    def table(self) -> Tensor:
        """The subwords' embeddings."""
        return self.transformer.get_input_embeddings().get_parameter("weight")

    def freeze_table(self, *, packed: bool) -> None:
        """A `packed` one is rounded as its export will be, so that the layers above learn to read that."""
        table = self.table.requires_grad_(False)
        if packed:
            table.copy_(PackedEmbedding(table.cpu())(torch.arange(len(table))))

    def merge_adapters(self) -> None:
        for module in list(self.transformer.modules()):
            if parametrize.is_parametrized(module):
                parametrize.remove_parametrizations(module, "weight")

    def _add_adapters(self, config: Config) -> None:
        digest = hashlib.sha256()
        for _, parameter in sorted(self.transformer.named_parameters()):
            # At the precision that training reads them in.
            digest.update(parameter.detach().bfloat16().view(torch.int16).numpy().tobytes())
            parameter.requires_grad = parameter.dim() == 1
        if config.encoder_digest not in (None, digest.hexdigest()):
            raise ModelError(f"{config.encoder}: these are not the weights that {config.name} was trained on")
        config.encoder_digest = digest.hexdigest()
        for module in list(self.transformer.modules()):
            if isinstance(module, nn.Linear):
                parametrize.register_parametrization(module, "weight", Adapter(module, config.adapter_rank))


def load_tokenizer(config: Config, folder: Path | None = None) -> Tokenizer:
    """The tokenizer in a model's folder if it has one, or else the pretrained encoder's."""
    if folder and (path := folder / TOKENIZER).exists():
        try:
            return plain(Tokenizer.from_file(str(path)))
        except Exception as error:  # the library raises Exception itself
            raise unreadable(path, error) from error
    try:
        wrapper = transformers.AutoTokenizer.from_pretrained(config.encoder, revision=config.encoder_revision)
    except (OSError, ValueError) as error:
        raise _unavailable(config, error) from error
    return plain(Tokenizer.from_str(wrapper.backend_tokenizer.to_str()))


def with_special_subwords(config: Config) -> Config:
    """The configuration with the subwords that its encoder expects around a text."""
    encoding = load_tokenizer(config).encode("a")
    inside = [index for index, special in enumerate(encoding.special_tokens_mask) if not special]
    return replace(config, prefix=encoding.ids[: inside[0]], suffix=encoding.ids[inside[-1] + 1 :])


def _pretrained(config: Config) -> transformers.PreTrainedModel:
    verbosity, has_bars = transformers.logging.get_verbosity(), transformers.logging.is_progress_bar_enabled()
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()  # unused layers and pretraining heads are expected
    try:
        if config.architecture:  # the weights come from the model's own folder
            model = transformers.AutoModel.from_config(
                transformers.AutoConfig.for_model(**config.architecture)
            )
        else:
            settings = transformers.AutoConfig.from_pretrained(
                config.encoder, revision=config.encoder_revision
            )
            _fit(settings, config)
            model = transformers.AutoModel.from_pretrained(
                config.encoder, revision=config.encoder_revision, config=settings, dtype=torch.float32
            )
    except (OSError, ValueError) as error:
        raise _unavailable(config, error) from error
    finally:
        transformers.logging.set_verbosity(verbosity)
        if has_bars:
            transformers.logging.enable_progress_bar()
    if hasattr(model, "pooler"):
        model.pooler = None
    return model


def _fit(settings: transformers.PreTrainedConfig, config: Config) -> None:
    if getattr(settings, "is_encoder_decoder", False):
        raise ModelError(f"{config.encoder} is an encoder-decoder model; choose a plain encoder")
    if config.layers:
        if config.layers > settings.num_hidden_layers:
            raise ModelError(f"{config.encoder} has {settings.num_hidden_layers} layers, not {config.layers}")
        settings.num_hidden_layers = config.layers
        if getattr(settings, "layer_types", None):
            settings.layer_types = settings.layer_types[: config.layers]
    # Two more for RoBERTa, whose positions start at 2.
    longest = (
        getattr(settings, "max_position_embeddings", 10**9) - len(config.prefix) - len(config.suffix) - 2
    )
    if config.window > longest:
        raise ModelError(f"{config.encoder} reads windows of at most {longest} subwords, not {config.window}")
    for name in ("attention_probs_dropout_prob", "attention_dropout"):  # it costs 40% of the speed on a CPU
        if hasattr(settings, name):
            setattr(settings, name, 0.0)


def _unavailable(config: Config, error: Exception) -> ModelError:
    return ModelError(f"cannot load the encoder {config.encoder}: {str(error).splitlines()[0]}")
