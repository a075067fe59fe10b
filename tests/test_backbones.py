"""Encoders of other families export and come back."""

import numpy as np
import pytest
import torch

from propter.extraction.runtime import onnxruntime
from propter.methods.encoder import Encoder
from propter.methods.one_pass.network import Reader
from propter.training.export import export_reader, load_graph

SIZES = {"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
IDS = dict.fromkeys(["pad", "bos", "eos", "cls", "sep"], 1)
FAMILIES = {
    "roberta": {"intermediate_size": 64},
    "distilbert": {"hidden_dim": 64},
    "modernbert": {"intermediate_size": 64, "local_attention": 16}
    | {f"{name}_token_id": n for name, n in IDS.items()},
}


@pytest.mark.parametrize("family", FAMILIES)
def test_export_and_reload(family, tmp_path):
    torch.manual_seed(0)
    fields = {"model_type": family} | SIZES | FAMILIES[family]
    reader, restored = (Reader(Encoder.from_config(fields)).eval() for _ in range(2))
    export_reader(reader, tmp_path / "encoder.onnx", quantize=True)
    load_graph(restored, tmp_path / "encoder.onnx")
    ids, starts = torch.arange(3, 43), torch.arange(1, 39)
    session = onnxruntime.InferenceSession(tmp_path / "encoder.onnx")
    exported, _ = session.run(None, {"ids": ids.numpy(), "word_starts": starts.numpy()})
    with torch.no_grad():
        np.testing.assert_allclose(exported, reader(ids, starts)[0], atol=0.1)
        np.testing.assert_allclose(restored(ids, starts)[0], reader(ids, starts)[0], atol=0.1)
