import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import propter

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
WORDS = "the storm flood fire smoke quake damage caused was by and . ,"


@pytest.fixture(scope="session")
def model():
    return propter.load()


@pytest.fixture(scope="session")
def run():
    """Run the command as a user would, and return the finished process."""

    def run(*arguments, stdin="", **options):
        command = [sys.executable, "-m", "propter", *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", **options
        )

    return run


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Unpack NAME.tar.xz from the folder that PROPTER_CORPORA names, or skip the test."""
    archives = Path(os.environ.get("PROPTER_CORPORA", ROOT / "corpora"))
    unpacked = tmp_path_factory.mktemp("corpora")

    def corpus(name):
        if not (archives / f"{name}.tar.xz").exists():
            pytest.skip(f"needs {name}.tar.xz in PROPTER_CORPORA")
        if not (unpacked / name).exists():
            shutil.unpack_archive(archives / f"{name}.tar.xz", unpacked)
        return unpacked / name

    return corpus


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a one-layer BERT with random weights. It knows WORDS, and spells the rest."""
    transformers = pytest.importorskip("transformers")
    letters = "abcdefghijklmnopqrstuvwxyz"
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    vocabulary = [*special, *WORDS.split(), *letters, *(f"##{letter}" for letter in letters)]
    folder = tmp_path_factory.mktemp("tiny-encoder")
    transformers.set_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
    )
    transformers.BertModel(config).save_pretrained(folder)
    ids = {piece: index for index, piece in enumerate(vocabulary)}
    transformers.BertTokenizer(vocab=ids).save_pretrained(folder)
    return str(folder)
