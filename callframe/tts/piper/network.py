"""Opens Piper's network at the place where it decides how long each token lasts."""

from pathlib import Path

import onnx
from onnx import TensorProto, helper


def with_durations(network: Path) -> bytes:
    """Adds the input `sounded`, 1 or 0 for each token, and the output `frames`, the length of each.

    A token that is not sounded gets no frames. It still shapes the tune of the others, which the cheap
    first part of the network works out, and it costs nothing in the part that makes sound.
    """
    model = onnx.load(network, load_external_data=False)
    graph = model.graph
    # Piper's own tool for alignments finds the lengths in the same way.
    ((place, rounding),) = [(at, node) for at, node in enumerate(graph.node) if node.op_type == "Ceil"]
    lengths, rounding.output[0] = rounding.output[0], "all_frames"
    graph.node.insert(place + 1, helper.make_node("Mul", ["all_frames", "sounded"], ["frames"]))
    graph.node.insert(place + 2, helper.make_node("Identity", ["frames"], [lengths]))
    graph.input.append(helper.make_tensor_value_info("sounded", TensorProto.FLOAT, ["phonemes"]))
    graph.output.append(helper.make_tensor_value_info("frames", TensorProto.FLOAT, None))
    serialised: bytes = model.SerializeToString()
    return serialised
