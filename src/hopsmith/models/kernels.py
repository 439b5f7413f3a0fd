"""Faster matrix products for a model that only writes."""

import torch
from torch import Tensor, nn

from hopsmith.models.hub import for_reading, has_native_bf16


class _PackedLinear(nn.Module):
    """Weights in bf16, laid out once as oneDNN reads them. Otherwise it copies them for every token."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach().bfloat16())
        self.bias = None if linear.bias is None else linear.bias.detach().bfloat16()
        # T5 reads this to find its activations' type.
        self.weight = torch.empty(0)

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = torch.ops.mkldnn._linear_pointwise(
            inputs.bfloat16(), self.packed, self.bias, "none", [], ""
        )
        return outputs.float()


def prepare_decoding(model: nn.Module) -> None:
    """Use bf16 where it is faster. On a CPU that is the linear layers alone: attention is slower in it."""
    if torch.cuda.is_available():
        for_reading(model)
    elif has_native_bf16(torch.device("cpu")):
        for module in list(model.modules()):
            for name, child in module.named_children():
                if isinstance(child, nn.Linear):
                    setattr(module, name, _PackedLinear(child))
