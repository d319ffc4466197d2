"""Two convolutions over Moonshine's encoder, fitted with the CTC loss, and their export as ONNX."""

from collections.abc import Iterator
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import onnx
import optax
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

# The order of the outputs. The first is CTC's blank.
PHONES = (
    "- AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH".split()
)
# Each layer's inputs, outputs, and the frames that it looks at.
LAYERS = [(291, 192, 3), (192, 192, 7), (192, len(PHONES), 1)]
EPOCHS = 6
BATCH = 32
DROPOUT = 0.2
# Lengths are rounded up to this, so that few shapes need compiling.
BUCKET = 40

Layers = list[tuple[jax.Array, jax.Array]]


def logits(layers: Layers, frames: jax.Array, padding: jax.Array, key: jax.Array) -> jax.Array:
    for index, ((weights, bias), (*_, span)) in enumerate(zip(layers, LAYERS)):
        kept = jax.random.bernoulli(jax.random.fold_in(key, index), 1 - DROPOUT, (len(frames), 1, frames.shape[2]))
        frames = (jax.nn.relu(frames) if index else frames) * (1 - padding[..., None]) * kept / (1 - DROPOUT)
        wide = jnp.pad(frames, ((0, 0), (span // 2, span // 2), (0, 0)))
        frames = (
            jnp.concatenate([wide[:, shift : shift + frames.shape[1]] for shift in range(span)], -1) @ weights + bias
        )
    return frames


def batches(
    clips: list[NDArray[np.float16]], labels: list[str], rng: np.random.Generator
) -> Iterator[list[NDArray[np.float32]]]:
    order = np.argsort([len(clip) + rng.uniform(0, 15) for clip in clips])
    for group in rng.permutation(order[: len(order) // BATCH * BATCH].reshape(-1, BATCH)):
        length = -(-max(len(clips[index]) for index in group) // BUCKET) * BUCKET
        frames, padding = np.zeros((BATCH, length, LAYERS[0][0]), np.float32), np.ones((BATCH, length), np.float32)
        phones = np.zeros((BATCH, length // 2), np.float32)
        for row, index in enumerate(group):
            frames[row, : len(clips[index])], padding[row, : len(clips[index])] = clips[index], 0
            spoken = [PHONES.index(phone) for phone in labels[index].split()][: length // 2]
            phones[row, : len(spoken)] = spoken
        yield [frames, padding, phones]


def untrained() -> Layers:
    rng = np.random.default_rng(0)
    return [
        (jnp.array(rng.normal(0, (span * inputs) ** -0.5, (span * inputs, outputs)), jnp.float32), jnp.zeros(outputs))
        for inputs, outputs, span in LAYERS
    ]


def load(file: Path) -> Layers:
    """What `export` has written."""
    values = {value.name: numpy_helper.to_array(value) for value in onnx.load(file).graph.initializer}
    kernels = (values[f"bytes{index}"].transpose(2, 1, 0) * values[f"unit{index}"] for index in range(len(LAYERS)))
    return [
        (jnp.array(kernel.reshape(-1, kernel.shape[2])), jnp.array(values[f"bias{index}"]))
        for index, kernel in enumerate(kernels)
    ]


def fit(start: Layers, clips: list[NDArray[np.float16]], labels: list[str]) -> Layers:
    rng, key = np.random.default_rng(0), jax.random.key(0)
    scale = 1 / float(np.concatenate(clips[:300]).astype(np.float32).std())
    layers = [(start[0][0] / scale, start[0][1]), *start[1:]]
    optimiser = optax.adamw(optax.cosine_onecycle_schedule(EPOCHS * (len(clips) // BATCH), 1e-3, 0.1), weight_decay=0.1)

    def loss(layers: Layers, frames: jax.Array, padding: jax.Array, phones: jax.Array, key: jax.Array) -> jax.Array:
        scores = logits(layers, frames * scale, padding, key)
        # A clip that is too short for its phones has no finite loss.
        return jnp.minimum(optax.ctc_loss(scores, padding, phones.astype(int), 1.0 * (phones == 0)), 1e3).mean()

    @jax.jit
    def step(
        layers: Layers, state: optax.OptState, batch: list[jax.Array], key: jax.Array
    ) -> tuple[Layers, optax.OptState, jax.Array]:
        value, gradient = jax.value_and_grad(loss)(layers, *batch, key)
        updates, state = optimiser.update(gradient, state, layers)
        return optax.apply_updates(layers, updates), state, value

    state = optimiser.init(layers)
    for epoch in range(EPOCHS):
        losses = []
        for batch in batches(clips, labels, rng):
            key, once = jax.random.split(key)
            layers, state, value = step(layers, state, batch, once)
            losses.append(value)
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.2f}", flush=True)
    return [(layers[0][0] * scale, layers[0][1]), *layers[1:]]


def export(layers: Layers) -> bytes:
    """The network with weights of eight bits. It maps [1, frame, feature] to log probabilities [1, frame, phone]."""
    nodes, constants = [helper.make_node("Transpose", ["frames"], ["in0"], perm=[0, 2, 1])], []
    for index, ((weights, bias), (inputs, outputs, span)) in enumerate(zip(layers, LAYERS)):
        kernel = np.asarray(weights).reshape(span, inputs, outputs).transpose(2, 1, 0)
        unit = np.float32(np.abs(kernel).max() / 127)
        values = {"bytes": np.round(kernel / unit).astype(np.int8), "unit": np.array(unit), "bias": np.asarray(bias)}
        constants += [numpy_helper.from_array(value, f"{name}{index}") for name, value in values.items()]
        convolved = [f"in{index}", f"kernel{index}", f"bias{index}"]
        nodes.append(helper.make_node("DequantizeLinear", [f"bytes{index}", f"unit{index}"], [f"kernel{index}"]))
        nodes.append(helper.make_node("Conv", convolved, [f"out{index}"], kernel_shape=[span], pads=[span // 2] * 2))
        if index + 1 < len(layers):
            nodes.append(helper.make_node("Relu", [f"out{index}"], [f"in{index + 1}"]))
    nodes.append(helper.make_node("Transpose", [f"out{len(layers) - 1}"], ["logits"], perm=[0, 2, 1]))
    nodes.append(helper.make_node("LogSoftmax", ["logits"], ["phones"], axis=-1))
    ends = [("frames", LAYERS[0][0]), ("phones", len(PHONES))]
    first, last = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "frame", width]) for name, width in ends)
    graph = helper.make_graph(nodes, "phones", [first], [last], constants)
    return bytes(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]).SerializeToString())
