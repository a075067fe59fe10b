"""Int8 stand-ins for PyTorch layers, which exist only to be exported to ONNX.

Quantising before the export keeps each weight under its PyTorch name in the graph, so the same
file serves as the starting point for fine-tuning.
"""

import torch
from torch import Tensor, nn


class _Int8Linear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        # Seven bits: on processors without VNNI, sums of full-range products saturate.
        self.quantized, self.scale = _quantize(layer.weight, 63, transpose=True)
        self.bias = layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (inputs, self.quantized, self.scale, None, self.bias),
            dtype=inputs.dtype,
            shape=(*inputs.shape[:-1], self.scale.shape[0]),
            version=1,
        )


class _Int8Embedding(nn.Module):
    def __init__(self, layer: nn.Embedding) -> None:
        super().__init__()
        self.quantized, self.scale = _quantize(layer.weight, 127, transpose=False)

    def forward(self, ids: Tensor) -> Tensor:
        rows = nn.functional.embedding(ids, self.quantized).float()
        return rows * nn.functional.embedding(ids, self.scale[:, None])


def quantize_encoder(transformer: nn.Module) -> None:
    """Replace the linear layers and the word embeddings, in place."""
    word_embeddings = transformer.get_input_embeddings()  # type: ignore[operator]
    for parent in list(transformer.modules()):
        for name, layer in parent.named_children():
            if type(layer) is nn.Linear:
                setattr(parent, name, _Int8Linear(layer))
            elif type(layer) is nn.Embedding and layer is word_embeddings:
                setattr(parent, name, _Int8Embedding(layer))


def dequantize(layer: nn.Module, quantized: Tensor, scale: Tensor) -> Tensor:
    """The float weight of `layer`."""
    return (quantized.T if isinstance(layer, nn.Linear) else quantized) * scale[:, None]


def _quantize(weight: Tensor, largest: int, *, transpose: bool) -> tuple[nn.Buffer, nn.Buffer]:
    scale = weight.detach().abs().amax(dim=1).clamp(min=1e-8) / largest
    quantized = (weight.detach() / scale[:, None]).round().to(torch.int8)
    return nn.Buffer(quantized.T.contiguous() if transpose else quantized), nn.Buffer(scale)
