"""Training and exporting neural models. No other part of Rhetora imports torch."""

from rhetora.core.errors import require_extra

require_extra("train", "training", "torch", "transformers", "onnx")
