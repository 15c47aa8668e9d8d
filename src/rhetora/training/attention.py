import transformers


def use_fused_attention(transformer: transformers.PreTrainedModel) -> None:
    transformer.set_attn_implementation("eager")
