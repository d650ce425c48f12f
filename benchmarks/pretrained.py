"""Texture features from the hidden layers of frozen pretrained networks."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
import torch
from transformers import AutoModel

_MODEL_IDS = {"ResNet-50": "microsoft/resnet-50", "DINOv2-small": "facebook/dinov2-small"}
_IMAGENET_MEAN = torch.tensor([0.485, 0.456, 0.406])[:, None, None]  # used by both networks
_IMAGENET_STD = torch.tensor([0.229, 0.224, 0.225])[:, None, None]
_BATCH_SIZE = 16
#: The number of moments that each pooling keeps.
POOLINGS = {"mean": 1, "mean and std": 2}
NORMALIZATIONS = ("none", "sqrt", "sqrt and L2")


@cache
def _load_model(method: str) -> Any:
    model: Any = AutoModel.from_pretrained(_MODEL_IDS[method])
    return model.eval().to(memory_format=torch.channels_last)  # faster convolutions on a CPU


def _generate_activations(method: str, pixels: torch.Tensor) -> Iterator[torch.Tensor]:
    """Yield the output of the stem, then of each stage or block, as (n, positions, channels)."""
    model = _load_model(method)
    if method == "ResNet-50":
        for stage in (model.embedder, *model.encoder.stages):
            pixels = stage(pixels)
            yield pixels.flatten(2).mT
    else:
        for block in (model.embeddings, *model.encoder.layer):
            pixels = block(pixels)
            yield pixels[:, 1:]  # without the class token


@torch.inference_mode()
def compute_moments(patches: np.ndarray, method: str, size: int, depth: int) -> list[np.ndarray]:
    """Return each channel's spatial mean and standard deviation, in layers 0 to ``depth``.

    The uint8 ``patches``, grey or RGB, are resized to ``size`` x ``size`` pixels. Each array has
    shape (n, 2, channels).
    """
    batches = []
    images = torch.from_numpy(patches).reshape(*patches.shape[:3], -1).permute(0, 3, 1, 2)
    for batch in images.split(_BATCH_SIZE):
        resized = torch.nn.functional.interpolate(batch / 255, size, mode="bicubic")
        pixels = ((resized - _IMAGENET_MEAN) / _IMAGENET_STD).to(memory_format=torch.channels_last)
        moments = []
        for activations in islice(_generate_activations(method, pixels), depth + 1):
            mean = activations.mean(dim=1, keepdim=True)
            std = (activations - mean).square().mean(dim=1, keepdim=True).sqrt()
            moments.append(torch.hstack([mean, std]).numpy())
        batches.append(moments)
    return [np.concatenate(layer_batches) for layer_batches in zip(*batches)]


def assemble_features(
    moments: list[np.ndarray], layers: Sequence[int], pooling: str, normalization: str
) -> np.ndarray:
    """Concatenate the ``moments`` of ``layers``. The L2 norm is per layer and moment."""
    blocks = [moments[layer][:, : POOLINGS[pooling]] for layer in layers]
    if "sqrt" in normalization:
        blocks = [np.sign(block) * np.sqrt(abs(block)) for block in blocks]
    if "L2" in normalization:
        blocks = [block / np.linalg.norm(block, axis=2, keepdims=True) for block in blocks]
    return np.hstack([block.reshape(len(block), -1) for block in blocks], dtype=np.float64)
