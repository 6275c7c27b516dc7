"""Makes an int8 ONNX network from a BERT model's safetensors. The usual exporters need PyTorch, which is gigabytes."""

import hashlib
import json
import logging
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnxruntime.quantization import quantize_dynamic
from platformdirs import user_cache_path
from safetensors.numpy import load_file

from counterfoil.common.progress import print_status

_GRAPH = """
<ir_version: 9, opset_import: ["" : 20]>
bert (int64[batch, tokens] input_ids, int64[batch, tokens] attention_mask, int64[batch, tokens] token_type_ids)
  => ({output})
<int64 zero = {{0}}, int64 one = {{1}}, int64[2] inner = {{1, 2}}, float unit = {{1}}, float never = {{-10000}},
 int64[4] by_head = {{0, 0, {heads}, -1}}, int64[3] whole = {{0, 0, -1}}, float scale = {{{scale}}}>
{{
  shape = Shape(input_ids)
  length = Gather(shape, one)
  places = Range(zero, length, one)
  words = Gather(embeddings_word_embeddings_weight, input_ids)
  types = Gather(embeddings_token_type_embeddings_weight, token_type_ids)
  positions = Gather(embeddings_position_embeddings_weight, places)
  typed = Add(words, types)
  embedded = Add(typed, positions)
  state0 = LayerNormalization<epsilon = {epsilon}>(embedded, embeddings_LayerNorm_weight, embeddings_LayerNorm_bias)
  seen = Cast<to = 1>(attention_mask)
  padding = Sub(unit, seen)
  penalty = Mul(padding, never)
  hidden = Unsqueeze(penalty, inner)
  {body}
}}
"""


def convert_to_onnx(config_file: Path, weights_file: Path) -> Path:
    """Return the path of the converted network in the user's cache, converting it on first use."""
    with weights_file.open("rb") as weights:
        target = user_cache_path("counterfoil") / f"{hashlib.file_digest(weights, 'sha256').hexdigest()}.onnx"
    if not target.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            made = Path(folder, target.name)
            print_status("Converting the model to ONNX, once. Step 1 of 2: reading its weights.")
            model = _model(json.loads(config_file.read_bytes()), weights_file)
            print_status("Converting the model to ONNX. Step 2 of 2: quantizing it to int8.")
            _quantize(model, made)
            made.replace(target)
    return target


def _quantize(model: onnx.ModelProto, target: Path) -> None:
    # The quantizer logs advice for model authors, and would set up a root logger that has no handler.
    logging.root.addHandler(silence := logging.NullHandler())
    try:
        quantize_dynamic(model, target, per_channel=True)
    finally:
        logging.root.removeHandler(silence)


def _model(config: dict[str, Any], weights_file: Path) -> onnx.ModelProto:
    if (config["model_type"], config.get("hidden_act")) != ("bert", "gelu"):
        raise ValueError("it has no ONNX file, and only BERT models can be converted")
    weights = {name.removeprefix("bert.").replace(".", "_"): each for name, each in load_file(weights_file).items()}
    layers, heads = config["num_hidden_layers"], config["num_attention_heads"]
    epsilon = f"{config['layer_norm_eps']:.1e}"
    body = [line for layer in range(layers) for line in _layer(layer, epsilon)]
    output = f"float[batch, tokens, width] state{layers}"
    if "classifier_weight" in weights:
        output = "float[batch, labels] logits"
        body += [f"first = Gather<axis = 1>(state{layers}, zero)", *_dense("summed", "first", "pooler_dense")]
        body += ["pooled = Tanh(summed)", *_dense("logits", "pooled", "classifier")]
    scale = (config["hidden_size"] / heads) ** -0.5
    graph = _GRAPH.format(output=output, heads=heads, scale=scale, epsilon=epsilon, body="\n".join(body))
    model = onnx.parser.parse_model(graph)
    for name in sorted({name for node in model.graph.node for name in node.input} & weights.keys()):
        # PyTorch keeps a dense layer's matrix as outputs by inputs.
        values = weights[name] if name.startswith("embeddings") else weights[name].T
        model.graph.initializer.append(onnx.numpy_helper.from_array(values.astype(np.float32), name))
    return model


def _layer(number: int, epsilon: str) -> list[str]:
    """Return the graph lines of one encoder layer. In them, `@` stands for the layer's own prefix."""
    lines = []
    for part, order in (("query", "0, 2, 1, 3"), ("key", "0, 2, 3, 1"), ("value", "0, 2, 1, 3")):
        lines += _dense(f"@{part}_whole", f"state{number}", f"@attention_self_{part}")
        lines += [
            f"@{part}_cut = Reshape(@{part}_whole, by_head)",
            f"@{part} = Transpose<perm = [{order}]>(@{part}_cut)",
        ]
    lines += [
        "@matched = MatMul(@query, @key)",
        "@scaled = Mul(@matched, scale)",
        "@masked = Add(@scaled, hidden)",
        "@shares = Softmax(@masked)",
        "@mixed = MatMul(@shares, @value)",
        "@by_token = Transpose<perm = [0, 2, 1, 3]>(@mixed)",
        "@joined = Reshape(@by_token, whole)",
        *_residual("@attended", "@joined", f"state{number}", "@attention_output", epsilon),
        *_dense("@widened", "@attended", "@intermediate_dense"),
        "@active = Gelu(@widened)",
        *_residual(f"state{number + 1}", "@active", "@attended", "@output", epsilon),
    ]
    return [line.replace("@", f"encoder_layer_{number}_") for line in lines]


def _dense(result: str, source: str, layer: str) -> list[str]:
    return [f"{result}_product = MatMul({source}, {layer}_weight)", f"{result} = Add({result}_product, {layer}_bias)"]


def _residual(result: str, source: str, skipped: str, layer: str, epsilon: str) -> list[str]:
    norm = f"{layer}_LayerNorm"
    return [
        *_dense(f"{result}_dense", source, f"{layer}_dense"),
        f"{result}_sum = Add({result}_dense, {skipped})",
        f"{result} = LayerNormalization<epsilon = {epsilon}>({result}_sum, {norm}_weight, {norm}_bias)",
    ]
