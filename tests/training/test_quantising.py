import torch
from torch import nn

from rhetora.training.embeddings import ByteEmbedding
from rhetora.training.quantising import Balanced, _cheapest_accurate, _quantised_product


@torch.no_grad()
def test_only_a_layer_with_outliers_is_rewritten_and_it_computes_the_same():
    torch.manual_seed(0)
    layer, even = nn.Linear(64, 32), torch.randn(100, 64)
    assert _cheapest_accurate(layer, even) is layer

    uneven = even.clone()
    uneven[0] *= 500
    rewritten = _cheapest_accurate(layer, uneven)
    assert isinstance(rewritten, Balanced)
    assert torch.allclose(rewritten(even), layer(even), atol=1e-4)
    before = (_quantised_product(uneven, layer.weight.t()) + layer.bias - layer(uneven))[1:].norm()
    after = (rewritten(uneven, simulate=True) - layer(uneven))[1:].norm()
    assert after < before / 10


def test_a_small_row_survives_beside_a_large_one():
    table = torch.tensor([[100.0, -50.0], [0.01, -0.02]])
    assert torch.allclose(ByteEmbedding(table)(torch.tensor([0, 1])), table, rtol=0.01)
