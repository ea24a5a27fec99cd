"""Turns Whisper's weights, as Hugging Face publishes them, into CTranslate2's, with NumPy alone."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

CONFIG, GENERATION, TOKENISER, WEIGHTS = FILES = (
    "config.json",
    "generation_config.json",
    "tokenizer.json",
    "model.safetensors",
)
FORMAT = "2"  # raise it when `convert` writes something else
END = "<|endoftext|>"


def scored_end(end: int) -> int:
    """The token that stands for the end of the text in a forced decoding.

    CTranslate2's `align` normalises over the tokens before the end's own, so it cannot see that a text stops
    too soon. The one just before it is the empty string, which is never written, and gets the end's weights.
    """
    return end - 1


def convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec  # slow to import
    from safetensors import safe_open

    config, generation, tokeniser = (json.loads((source / name).read_bytes()) for name in FILES[:3])
    ids = tokeniser["model"]["vocab"] | {one["content"]: one["id"] for one in tokeniser["added_tokens"]}
    tokens = {number: token for token, number in ids.items()}
    end, spare = ids[END], scored_end(ids[END])
    if tokens[spare] or not generation["is_multilingual"]:
        raise ValueError("it is not one of the multilingual models")
    tokens[spare] = "<|scoredend|>"

    spec = WhisperSpec(
        *(
            config[f"{part}_{size}"]
            for part in ("encoder", "decoder")
            for size in ("layers", "attention_heads")
        )
    )
    with safe_open(source / WEIGHTS, "numpy") as file:
        weights = _Weights(file)
        weights.fill_encoder(spec.encoder)
        weights.fill_decoder(spec.decoder)
    spec.decoder.embeddings.weight[spare] = spec.decoder.embeddings.weight[end]
    spec.register_vocabulary([tokens.get(number, f"<|{number}|>") for number in range(config["vocab_size"])])
    spec.config.suppress_ids = [*generation["suppress_tokens"], spare]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    for name in (GENERATION, TOKENISER):
        shutil.copyfile(source / name, target / name)


class _Weights:
    def __init__(self, file: Any) -> None:
        self._file = file

    def fill_encoder(self, encoder: Any) -> None:
        self._fill(encoder.conv1, "encoder.conv1")
        self._fill(encoder.conv2, "encoder.conv2")
        self._fill_stack(encoder, "encoder")

    def fill_decoder(self, decoder: Any) -> None:
        decoder.embeddings.weight = decoder.projection.weight = self._read("decoder.embed_tokens.weight")
        self._fill_stack(decoder, "decoder")
        for number, layer in enumerate(decoder.layer):
            self._fill_attention(layer.attention, f"decoder.layers.{number}.encoder_attn", ("q", "kv"))

    def _fill_stack(self, stack: Any, name: str) -> None:
        stack.position_encodings.encodings = self._read(f"{name}.embed_positions.weight")
        self._fill_norm(stack.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(stack.layer):
            at = f"{name}.layers.{number}"
            self._fill_attention(layer.self_attention, f"{at}.self_attn", ("qkv",))
            self._fill(layer.ffn.linear_0, f"{at}.fc1")
            self._fill(layer.ffn.linear_1, f"{at}.fc2")
            self._fill_norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")

    def _fill_attention(self, attention: Any, name: str, groups: tuple[str, ...]) -> None:
        """CTranslate2 makes the projections of each group in one product. Whisper's keys have no bias."""
        self._fill_norm(attention.layer_norm, f"{name}_layer_norm")
        bias = {part: self._read(f"{name}.{part}_proj.bias") for part in "qv"}
        bias["k"] = np.zeros_like(bias["q"])
        for linear, group in zip(attention.linear[:-1], groups, strict=True):
            linear.weight = np.concatenate([self._read(f"{name}.{part}_proj.weight") for part in group])
            linear.bias = np.concatenate([bias[part] for part in group])
        self._fill(attention.linear[-1], f"{name}.out_proj")

    def _fill(self, layer: Any, name: str) -> None:
        layer.weight, layer.bias = self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _fill_norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _read(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._file.get_tensor(f"model.{name}"), np.float32)
