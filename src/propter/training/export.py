"""The one-pass network to a model folder, and back."""

import copy
import logging
import warnings
from pathlib import Path
from typing import TypeVar

import onnx
import onnx_ir
import onnxscript.optimizer
import safetensors.torch
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from torch import Tensor, nn

from propter.errors import ModelError
from propter.extraction.config import ENCODER_GRAPH, HEAD_GRAPH, WEIGHTS_FILE, ModelConfig
from propter.methods.encoder import Encoder
from propter.methods.one_pass.network import OnePassNetwork, Reader
from propter.training.quantization import dequantize, quantize_encoder

Module = TypeVar("Module", bound=nn.Module)

_OPSET = 23


def export_graphs(network: OnePassNetwork, folder: Path, *, quantize: bool) -> None:
    export_reader(network.reader, folder / ENCODER_GRAPH, quantize=quantize)
    inputs = {
        "words": torch.zeros(7, network.reader.encoder.width),
        "sentences": torch.zeros(7, dtype=torch.int64),
        "events": torch.zeros(5, 2, dtype=torch.int64),
        "pairs": torch.zeros(3, 2, dtype=torch.int64),
    }
    _export(_frozen_copy(network.head), inputs, ["links", "phrases"], folder / HEAD_GRAPH)


def export_reader(reader: Reader, file: Path, *, quantize: bool) -> None:
    reader = _frozen_copy(reader)
    if quantize:
        quantize_encoder(reader.encoder.transformer)
    inputs = {"ids": torch.arange(3, 14), "word_starts": torch.arange(1, 8)}
    _export(reader, inputs, ["words", "tags"], file)


def _frozen_copy(module: Module) -> Module:
    return copy.deepcopy(module).cpu().eval().requires_grad_(False)


def _export(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], file: Path) -> None:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            kwargs=inputs,
            output_names=outputs,
            dynamic_shapes={name: {0: torch.export.Dim.DYNAMIC} for name in inputs},
            opset_version=_OPSET,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    # Weights stay as they are, under their own names, for `read_network`.
    weights = set(program.model.graph.initializers)
    onnxscript.optimizer.fold_constants(
        program.model,
        should_fold=lambda node: (
            False if any(v and v.name in weights for v in node.inputs) else None
        ),
    )
    onnxscript.optimizer.remove_unused_nodes(program.model)
    ClearMetadataAndDocStringPass()(program.model)  # it holds stack traces, with local paths
    onnx_ir.save(program.model, file)


def save_weights(network: nn.Module, folder: Path) -> None:
    weights = {name: value.cpu().contiguous() for name, value in network.state_dict().items()}
    (folder / WEIGHTS_FILE).write_bytes(safetensors.torch.save(weights))


def read_network(folder: Path, config: ModelConfig) -> OnePassNetwork:
    """From the folder's safetensors or, where it has only graphs, from those (dequantised)."""
    network = OnePassNetwork(Encoder.from_config(config.encoder))
    try:
        if (folder / WEIGHTS_FILE).exists():
            network.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS_FILE))
        else:
            load_graph(network.reader, folder / ENCODER_GRAPH)
            load_graph(network.head, folder / HEAD_GRAPH)
    except Exception as error:  # each library has errors of its own for a damaged file
        raise ModelError(f"the weights in {folder} are missing or damaged: {error}") from error
    return network.eval()


def load_graph(module: nn.Module, file: Path) -> None:
    stored = {
        tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor))
        for tensor in onnx.load(file, load_external_data=False).graph.initializer
    }
    for name, layer in module.named_modules():
        if f"{name}.quantized" in stored:
            weight = dequantize(layer, stored[f"{name}.quantized"], stored[f"{name}.scale"])
            stored[f"{name}.weight"] = weight
    module.load_state_dict({name: stored[name] for name in module.state_dict()})
