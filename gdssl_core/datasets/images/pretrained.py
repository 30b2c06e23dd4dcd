"""Pretrained networks from the Hugging Face hub, as functions from images to features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from gdssl_core.common.arrays import Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.common.lazy import lazy_property

IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], dtype=np.float32)
IMAGENET_SPREAD = np.array([0.229, 0.224, 0.225], dtype=np.float32)


@dataclass(frozen=True)
class Network:
    """`name` is a model on the hub, or a folder that holds one."""

    name: str
    side: int

    def __str__(self) -> str:
        return f"{self.name} at {self.side} px"

    @lazy_property
    def _model(self) -> Any:
        try:
            import torch  # noqa: F401
            import transformers
        except ImportError as error:
            raise InputError(
                "Making features needs torch and transformers. In the project's folder, run "
                'pip install ".[features]".'
            ) from error
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            return transformers.AutoModel.from_pretrained(self.name, use_safetensors=True).eval()
        except (OSError, ValueError) as error:
            raise InputError(
                f"The network {self.name} could not be loaded. Check its name and the connection, "
                "or give the folder of a downloaded copy."
            ) from error

    def __call__(self, images: Sequence[Image.Image]) -> Matrix:
        """The pooled output, each row scaled to length 1."""
        model = self._model
        import torch

        pixels = np.array([ImageOps.fit(image, (self.side, self.side)) for image in images])
        scaled = (pixels.astype(np.float32) / 255 - IMAGENET_MEAN) / IMAGENET_SPREAD
        with torch.inference_mode():
            pooled = model(pixel_values=torch.from_numpy(scaled).permute(0, 3, 1, 2)).pooler_output
            return torch.nn.functional.normalize(pooled.flatten(1)).numpy()


LEARNER = Network("microsoft/resnet-18", 96)
TEACHER = Network("facebook/dinov2-small", 112)
