"""Saving and loading models, as ``.npz`` archives of arrays with a JSON header and no pickles."""

import json
import zlib
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile

import numpy as np

from .._files import write_atomically
from .joblib_migration import read_joblib_state
from .model_state import DescriptorError, State, build_model, get_model_state
from .pixel import PixelClassifier
from .pixel_state import build_pixel_model, get_pixel_state
from .texture import TextureClassifier

Model = TextureClassifier | PixelClassifier

_FORMAT_NAME = "texture_lib model"
_FORMAT_VERSION = 3  # version 1 is the .joblib file
_ZIP_SIGNATURE = b"PK\x03\x04"
_ARRAY_KEY = "__array__"
_FORMAT_ERRORS = (
    *(ValueError, TypeError, LookupError, AttributeError, EOFError, OSError, RuntimeError),
    *(OverflowError, MemoryError, BadZipFile, zlib.error),
)


def save_model(model: Model, path: str | PathLike[str]) -> Path:
    """Write a fitted model to a file that later releases can load.

    The file holds arrays and parameters, and no code or image. It is written atomically: after an
    error, any previous file at ``path`` is unchanged.

    Parameters
    ----------
    model : TextureClassifier or PixelClassifier
    path : str or path
        By convention it ends in ``.npz``. No suffix is added.

    Returns
    -------
    Path
        The absolute path of the file.

    Examples
    --------
    >>> import tempfile, texture_lib as tl
    >>> names, textures = ["brick", "gravel"], tl.data.open_textures()
    >>> model = tl.TextureClassifier(size=32, views=20).fit([textures[x] for x in names], names)
    >>> with tempfile.TemporaryDirectory() as directory:
    ...     tl.save_model(model, f"{directory}/model.npz").name
    'model.npz'
    """
    if not isinstance(model, Model):
        raise TypeError(
            f"model must be a TextureClassifier or a PixelClassifier, got {type(model).__name__}."
        )
    path, arrays = Path(path).expanduser().resolve(), dict[str, Any]()
    if not path.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: its directory does not exist.")

    def encode_array(value: np.ndarray | np.generic) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        arrays[name := f"array_{len(arrays)}"] = value
        return {_ARRAY_KEY: name}

    state = get_pixel_state(model) if isinstance(model, PixelClassifier) else get_model_state(model)
    header = {"format": _FORMAT_NAME, "version": _FORMAT_VERSION, "model": state}
    text = json.dumps(header, default=encode_array)
    with write_atomically(path) as file:
        np.savez(file, allow_pickle=False, header=np.bytes_(text), **arrays)
    return path


def load_model(path: str | PathLike[str], *, descriptor: Any = None) -> Model:
    """Read a file of :func:`save_model`, or a ``.joblib`` model of release 1.1.0.

    No code from the file is run. A truncated, foreign or newer file raises ``ValueError``.

    Parameters
    ----------
    path : str or path
    descriptor : function or transformer, optional
        The model's ``descriptor``, unless that was the default or a single one of the library's.
        It need not be fitted. One that computes other features than in training is rejected.

    Returns
    -------
    TextureClassifier or PixelClassifier

    Examples
    --------
    >>> import numpy as np, tempfile, texture_lib as tl
    >>> names, textures = ["brick", "gravel"], tl.data.open_textures()
    >>> model = tl.TextureClassifier(np.std, views=20).fit([textures[x] for x in names], names)
    >>> with tempfile.TemporaryDirectory() as directory:
    ...     path = tl.save_model(model, f"{directory}/model.npz")
    ...     tl.load_model(path, descriptor=np.std).classes_.tolist()
    ['brick', 'gravel']
    """
    path = Path(path).expanduser().resolve()
    with open(path, "rb") as file:
        is_archive = file.peek().startswith(_ZIP_SIGNATURE)
        try:
            state = _read_archive_state(file) if is_archive else read_joblib_state(file)
            is_pixel_model = state.get("class") == PixelClassifier.__name__
            return (build_pixel_model if is_pixel_model else build_model)(state, descriptor)
        except (DescriptorError, _VersionError) as error:
            raise ValueError(f"Cannot load {path}: {error}") from error
        except _FORMAT_ERRORS as error:
            raise ValueError(
                f"Cannot load {path}: it is truncated or damaged, or is not a model file of "
                f"texture_lib ({error})."
            ) from error


class _VersionError(ValueError):
    pass


def _read_archive_state(file: BinaryIO) -> State:
    with np.load(file, allow_pickle=False) as archive:

        def decode_array(value: dict[str, Any]) -> Any:
            return archive[value[_ARRAY_KEY]] if _ARRAY_KEY in value else value

        text = archive["header"].item()
        header = json.loads(text)
        if header["format"] != _FORMAT_NAME:
            raise ValueError(f"its format is {header['format']!r}")
        if header["version"] > _FORMAT_VERSION:
            raise _VersionError(
                f"it has format version {header['version']}, from a newer release, and this one "
                f"reads up to version {_FORMAT_VERSION}. Upgrade texture_lib."
            )
        return json.loads(text, object_hook=decode_array)["model"]
