"""Where training runs, and in what precision."""

from collections.abc import Callable
from typing import Any

import torch

from seq2seq.errors import TrainingError


def choose_device(name: str | None, say: Callable[[str], None]) -> torch.device:
    """The device of this name. Without one, a CUDA GPU that works, or else the CPU."""
    wanted = name or ("cuda" if torch.cuda.is_available() else "cpu")
    try:
        # torch lists a GPU even when it has no kernels for it, so run one.
        torch.ones(1, device=wanted).add(1).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).strip().partition("\n")[0].partition(". ")[0]
        problem = f"torch cannot use the device {wanted!r} ({cause})"
        if name:
            raise TrainingError(f"{problem}; try --device cpu.") from error
        say(f"{problem}, so training runs on the CPU.")
        wanted = "cpu"
    return torch.device(wanted)


def half_precision(device: torch.device) -> torch.dtype | None:
    if device.type != "cpu":
        return torch.float16 if device.type == "cuda" else None
    # Without instructions for it, bfloat16 is slower than fp32. Older torch cannot tell.
    features: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    return torch.bfloat16 if features.get("avx512_bf16") or features.get("amx_bf16") else None
