"""What a training run can be told."""

from dataclasses import dataclass

from rhetora.core.errors import InputError

DEFAULT_ENCODER = "intfloat/e5-small-v2"
SHAPE = ("encoder", "layers", "adapter_rank", "attention_layers", "window")


@dataclass(kw_only=True)
class Settings:
    """Any of the first five asks for a new model of that shape, in place of continuing from a trained one."""

    encoder: str | None = None
    layers: int | None = None
    adapter_rank: int | None = None
    attention_layers: int | None = None
    window: int | None = None
    name: str | None = None
    language: str | None = None  # of the documents; by default each one's own
    epochs: int | None = None  # by default 10 for a new model; when continuing, more for less text
    batch: int = 4  # documents a step
    encoder_rate: float = 8e-5
    head_rate: float = 3e-4
    dropout: float = 0.25
    variants: float = 0.15  # share of documents seen in one case, unpunctuated, or without paragraphs
    freeze_embeddings: bool = False
    hold_out: float = 0.15  # share of the documents that are only scored, when continuing without dev ones
    seed: int = 0

    def __post_init__(self) -> None:
        least = {"layers": 1, "adapter_rank": 0, "attention_layers": 0, "window": 32, "epochs": 0, "batch": 1}
        for name, minimum in least.items():
            if (value := getattr(self, name)) is not None and value < minimum:
                raise InputError(f"{name} must be at least {minimum}, not {value}")
        for name in ("encoder_rate", "head_rate", "dropout", "variants", "hold_out"):
            if not 0 <= (value := getattr(self, name)) < 1:
                raise InputError(f"{name} must be at least 0 and under 1, not {value}")

    @property
    def shape(self) -> list[str]:
        """The names of the settings given that shape a new model."""
        return [name for name in SHAPE if getattr(self, name) is not None]
