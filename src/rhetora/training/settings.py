"""What a training run can be told."""

from dataclasses import dataclass

from rhetora.core.errors import InputError


@dataclass(kw_only=True)
class Settings:
    """The first five settings shape a new model; a run that starts from another model keeps that one's."""

    encoder: str = "intfloat/e5-small-v2"
    layers: int | None = None
    adapter_rank: int = 0
    attention_layers: int = 2
    window: int = 128
    name: str | None = None
    epochs: int = 10
    batch: int = 4  # documents a step
    encoder_rate: float = 8e-5
    head_rate: float = 3e-4
    dropout: float = 0.25
    variants: float = 0.15  # share of documents seen in one case, unpunctuated, or without paragraphs
    masked_connectives: float = 0.0  # share of explicit connectives that are hidden and must be guessed
    seed: int = 0

    def __post_init__(self) -> None:
        least = {"layers": 1, "adapter_rank": 0, "attention_layers": 0, "window": 32, "epochs": 0, "batch": 1}
        for name, minimum in least.items():
            if (value := getattr(self, name)) is not None and value < minimum:
                raise InputError(f"{name} must be at least {minimum}, not {value}")
        for name in ("encoder_rate", "head_rate", "dropout", "variants", "masked_connectives"):
            if not 0 <= (value := getattr(self, name)) < 1:
                raise InputError(f"{name} must be at least 0 and under 1, not {value}")
