"""What a training run can be told."""

from dataclasses import dataclass, fields, replace

from rhetora.core.errors import InputError

DEFAULT_ENCODER = "intfloat/e5-small-v2"
_FEWEST_EPOCHS, _MOST_EPOCHS, _EDUS_TO_SEE = 3, 30, 8_000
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
    epochs: int | None = None  # this and the next four are by default those of `Schedule.choose`
    batch: int | None = None  # documents a step
    encoder_rate: float | None = None
    head_rate: float | None = None
    dropout: float | None = None
    variants: float = 0.15  # share of documents seen with some habit of typing: see `targets.variants`
    tagging_weight: float = 5  # of errors in boundaries and connectives, against the tree's
    freeze_embeddings: bool = False
    hold_out: float = 0.15  # share of the documents that are only scored, when continuing without dev ones
    seed: int = 0

    def __post_init__(self) -> None:
        least = {
            "layers": 1,
            "adapter_rank": 0,
            "attention_layers": 0,
            "window": 32,
            "epochs": 0,
            "batch": 1,
            "tagging_weight": 0,
        }
        for name, minimum in least.items():
            if (value := getattr(self, name)) is not None and value < minimum:
                raise InputError(f"{name} must be at least {minimum}, not {value}")
        for name in ("encoder_rate", "head_rate", "dropout", "variants", "hold_out"):
            if (value := getattr(self, name)) is not None and not 0 <= value < 1:
                raise InputError(f"{name} must be at least 0 and under 1, not {value}")

    @property
    def shape(self) -> list[str]:
        """The names of the settings given that shape a new model."""
        return [name for name in SHAPE if getattr(self, name) is not None]


@dataclass(frozen=True)
class Schedule:
    """How long and how hard to train. The defaults are a new model's."""

    epochs: int = 10
    batch: int = 4
    encoder_rate: float = 8e-5
    head_rate: float = 3e-4
    dropout: float = 0.25

    @classmethod
    def choose(cls, settings: Settings, edus: int, *, continues: bool, relabels: bool) -> Schedule:
        """The settings given, and for the rest what suits a run over that many EDUs.

        A run that `continues` from a model gives less text more epochs. One that also `relabels` it, with
        another scheme's labels and so mostly another idea of an EDU, must move it further.
        """
        schedule = cls(batch=2, encoder_rate=2.5e-4, head_rate=5e-4, dropout=0.1) if relabels else cls()
        if continues:
            epochs = min(max(_EDUS_TO_SEE // max(edus, 1), _FEWEST_EPOCHS), _MOST_EPOCHS)
            schedule = replace(schedule, epochs=epochs)
        given = {field.name: getattr(settings, field.name) for field in fields(cls)}
        return replace(schedule, **{name: value for name, value in given.items() if value is not None})
