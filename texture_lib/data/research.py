"""Loaders for local copies of the research images, verified by SHA-256 checksum."""

import csv
import os
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np
import pooch
from PIL import Image

from ..images.files import read_image

# REGISTRY maps each file's relative path to its row: ``file``, ``sha256``, a frame's
# ``sequence``, and the ``remote_name`` of a file that has another name on its server.
with (Path(__file__).parent / "registry.csv").open(encoding="utf-8") as _file:
    REGISTRY = {row["file"]: row for row in csv.DictReader(_file)}


class DataError(OSError):
    """A research image is missing, or differs from the file that the recorded results used.

    Examples
    --------
    >>> import texture_lib as tl
    >>> try:
    ...     images = tl.data.brodatz()
    ... except tl.data.DataError:
    ...     images = tl.data.open_textures()
    """


class Frame(NamedTuple):
    """A video frame with its ground-truth mask.

    Attributes
    ----------
    image : array of shape (h, w, 3)
    mask : array of shape (h, w)
        True inside the region of interest.
    sequence : int
        The ID of the video sequence that contains the frame.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> frame = tl.data.Frame(np.zeros((4, 4, 3), np.uint8), np.eye(4, dtype=bool), sequence=1)
    >>> frame.image[frame.mask].shape
    (4, 3)
    """

    image: np.ndarray
    mask: np.ndarray
    sequence: int


class Micrograph(NamedTuple):
    """An image with a label for every pixel.

    Attributes
    ----------
    image, labels : array of shape (h, w)
        The labels count from 0.
    task : str
        The name of the data set.
    part : {"train", "test"}

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> tl.data.Micrograph(np.eye(4), np.eye(4, dtype=int), "diagonals", "train").labels.shape
    (4, 4)
    """

    image: np.ndarray
    labels: np.ndarray
    task: str
    part: str


def research_folder() -> Path:
    """Return the directory that stores the research images.

    Returns
    -------
    Path
        The environment variable ``TEXTURE_LIB_DATA`` if set, otherwise the user's cache directory.

    Examples
    --------
    >>> import texture_lib as tl
    >>> is_downloaded = (tl.data.research_folder() / "brodatz").exists()
    """
    directory = os.environ.get("TEXTURE_LIB_DATA") or pooch.os_cache("texture_lib")
    return Path(directory).expanduser().resolve()


def get_verified_path(name: str) -> Path:
    """Return the local path of the registry entry ``name``, after verifying its checksum."""
    path = research_folder() / name
    if not path.is_file():
        problem = "is missing"
    elif pooch.file_hash(str(path)) != REGISTRY[name]["sha256"]:
        problem = "has the wrong SHA-256 checksum, so it is corrupt or a different version"
    else:
        return path
    raise DataError(
        f"{path} {problem}. Run `make data` (python -m texture_lib.data), or set TEXTURE_LIB_DATA "
        f"to a directory that contains {name}."
    )


def brodatz() -> dict[str, np.ndarray]:
    """Load the Brodatz textures. Download them first, with ``python -m texture_lib.data``.

    Returns
    -------
    dict
        111 greyscale 640x640 images, named ``D1`` to ``D112``; there is no ``D14``.

    References
    ----------
    Brodatz, *Textures: A Photographic Album for Artists and Designers*, Dover, 1966.

    Examples
    --------
    >>> import texture_lib as tl
    >>> tl.data.brodatz()["D9"].shape
    (640, 640)
    """
    names = [name for name in REGISTRY if name.startswith("brodatz/")]
    return {Path(name).stem: read_image(get_verified_path(name)) for name in names}


def colonoscopy() -> dict[str, Frame]:
    """Load frames of CVC-ClinicDB. Download them first, with ``python -m texture_lib.data``.

    Returns
    -------
    dict of Frame
        116 frames keyed by name, four from each sequence, with the data set's polyp masks.

    References
    ----------
    Bernal et al., *Computerized Medical Imaging and Graphics* 43, 2015.

    Examples
    --------
    >>> import texture_lib as tl
    >>> tl.data.colonoscopy()["1"].image.shape
    (288, 384, 3)
    """
    return {
        Path(name).stem: Frame(
            read_image(get_verified_path(name), color=True),
            read_image(get_verified_path(name.replace("frames", "masks"))) >= 128,
            int(entry["sequence"]),
        )
        for name, entry in REGISTRY.items()
        if "/frames/" in name
    }


def load_micrographs() -> list[Micrograph]:
    """Load NASA's labelled micrographs. Download them first, with ``python -m texture_lib.data``.

    Returns
    -------
    list of Micrograph
        The task ``"Super1"`` has 14 images of a nickel superalloy, of 512x512 pixels. ``"EBC2"``
        has 7 of an environmental barrier coating, of 1024x1024. Each has three classes. The labels
        and the parts are the data set's own.

    References
    ----------
    NASA's ``pretrained-microscopy-models``, doi:10.1038/s41524-022-00878-5.

    Examples
    --------
    >>> import texture_lib as tl
    >>> tl.data.load_micrographs()[0].labels.shape
    (1024, 1024)
    """
    micrographs = []
    for path in map(PurePosixPath, REGISTRY):
        if path.parts[0] != "nasa-microscopy" or path.parent.name.endswith("_annot"):
            continue
        directory, task, part, _ = path.parts
        stem = path.stem + ("_mask" if task == "Super1" else "")
        with Image.open(get_verified_path(f"{directory}/{task}/{part}_annot/{stem}.tif")) as file:
            labels = np.asarray(file)
        if task == "Super1":  # two classes are painted over the image, in blue and in red
            is_blue, is_red = (
                (labels[..., :3] == rgb).all(axis=2) for rgb in [(0, 0, 255), (255, 0, 0)]
            )
            labels = (is_blue + 2 * is_red).astype(np.uint8)
        micrographs.append(Micrograph(read_image(get_verified_path(str(path))), labels, task, part))
    return micrographs
