"""Moonshine base, a larger recogniser than the board's. It labels recordings, and judges the board's own voice."""

import json
from functools import cache

import numpy as np

from voices import RATE, Sound, folder, network

START, END = 1, 2
TOKENS_PER_SECOND = 7


@cache
def texts_of_tokens() -> dict[int, str]:
    numbers = json.loads((folder() / "moonshine-base/tokenizer.json").read_text())["model"]["vocab"]
    return {number: text.replace("▁", " ") for text, number in numbers.items() if not text.startswith("<")}


def transcribe(sound: Sound) -> tuple[str, float]:
    """The likeliest text, and the probability of its least likely token."""
    encoder = network(folder() / "moonshine-base/onnx/encoder_model.onnx")
    decoder = network(folder() / "moonshine-base/onnx/decoder_model_merged_quantized.onnx")
    samples = (np.pad(sound, RATE // 5) * 0.5 / np.abs(sound).max()).astype(np.float32)
    encoded = encoder.run(None, {encoder.get_inputs()[0].name: samples[None]})[0]
    slots = [slot for slot in decoder.get_inputs() if slot.name.startswith("past")]
    past = {slot.name: np.zeros((1, slot.shape[1], 0, slot.shape[3]), np.float32) for slot in slots}
    tokens, least = [START], 1.0
    while tokens[-1] != END and len(tokens) < 6 + TOKENS_PER_SECOND * len(sound) / RATE:
        is_first = len(tokens) == 1
        step = {"input_ids": [tokens[-1:]], "encoder_hidden_states": encoded, "use_cache_branch": [not is_first]}
        logits, *present = decoder.run(None, step | past)
        past |= {name: value for name, value in zip(past, present) if is_first or "decoder" in name}
        tokens.append(int(logits[0, -1].argmax()))
        least = min(least, 1 / np.exp(logits[0, -1] - logits[0, -1].max()).sum())
    return "".join(texts_of_tokens().get(token, "") for token in tokens).strip(), float(least)
