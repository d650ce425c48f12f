"""Data sets: the bundled textures, the research images, and sampling of a user's directory.

The research images are downloaded only on request. :func:`texture_lib.sample_folder` is implemented
in ``directory``, with ``directory_layout``, ``near_duplicates`` and ``folds``.
"""

from pathlib import Path

import numpy as np

from ..images.files import read_image
from .research import (
    DataError,
    Frame,
    Micrograph,
    brodatz,
    colonoscopy,
    load_micrographs,
    research_folder,
)

__all__ = [
    "OPEN_TEXTURES",
    "DataError",
    "Frame",
    "Micrograph",
    "brodatz",
    "colonoscopy",
    "load_micrographs",
    "open_textures",
    "research_folder",
]

OPEN_TEXTURES = Path(__file__).parent / "textures"


def open_textures() -> dict[str, np.ndarray]:
    """Load the bundled CC0 and public-domain textures from the directory ``OPEN_TEXTURES``.

    Returns
    -------
    dict
        25 greyscale 512x512 images, keyed by name.

    Examples
    --------
    >>> import texture_lib as tl
    >>> tl.data.open_textures()["brick"].shape
    (512, 512)
    """
    return {path.stem: read_image(path) for path in sorted(OPEN_TEXTURES.glob("*.png"))}
