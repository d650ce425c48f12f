"""Reading image files."""

from contextlib import suppress
from os import PathLike
from pathlib import Path
from struct import error as StructError

import imagecodecs
import netpbmfile
import numpy as np
import tifffile
from PIL import ExifTags, Image
from tifffile import COMPRESSION, PHOTOMETRIC

from ..checks import check_memory
from .intensity import convert_to_grey
from .masks import find_data_pixels, mask_image

_FORMATS = ("PNG", "JPEG", "TIFF", "GIF", "BMP", "PPM", "WEBP")
_DECODE_ERRORS = OSError, SyntaxError, ValueError, EOFError, RuntimeError, IndexError, StructError
# The (h, w, 1 or 3) samples, the (h, w) mask of valid pixels, and the orientation tag.
_DecodedImage = tuple[np.ndarray, np.ndarray | None, int]


def read_image(path: str | PathLike[str], *, color: bool = False) -> np.ndarray:
    """Read a PNG, JPEG, TIFF, GIF, BMP, PGM or WebP file, and apply its orientation tag.

    Parameters
    ----------
    path : str or path
    color : bool
        Return RGB channels. Otherwise colour is converted to greyscale as ITU-R 601 luma:
        :math:`0.299 R + 0.587 G + 0.114 B`.

    Returns
    -------
    array of shape (h, w), or (h, w, 3) with ``color``
        The dtype is preserved, so 16-bit, signed and float data are exact. Alpha is discarded.

    Examples
    --------
    >>> import texture_lib as tl
    >>> image = tl.read_image(tl.data.OPEN_TEXTURES / "brick.png")
    >>> image.shape, image.dtype
    ((512, 512), dtype('uint8'))
    """
    return np.asarray(read_masked_image(path, color=color))


def read_masked_image(path: str | PathLike[str], *, color: bool = False) -> np.ndarray:
    """Read a file as :func:`read_image` does, and mask any transparent or no-data pixels."""
    path = Path(path).expanduser().resolve()
    with open(path, "rb") as file:  # a missing file raises FileNotFoundError, not ValueError
        decode = _decode_tiff if imagecodecs.tiff_check(file.read(8)) else _decode_with_pillow
    try:
        samples, mask, orientation = decode(path)
    except (*_DECODE_ERRORS, Image.DecompressionBombError) as error:
        raise ValueError(f"Cannot read {path}: {error}") from error
    pixels = samples.repeat(3 // samples.shape[2], axis=2) if color else convert_to_grey(samples)
    native_dtype = pixels.dtype.newbyteorder("=")
    pixels = np.array(_apply_orientation(pixels, orientation), native_dtype, order="C")
    if mask is None or mask.all():
        return pixels
    return mask_image(pixels, _apply_orientation(mask, orientation))


def _apply_orientation(array: np.ndarray, orientation: int) -> np.ndarray:
    """Transpose and flip ``array`` as the TIFF/EXIF orientation tag (1 to 8) specifies."""
    array = array.swapaxes(0, 1) if orientation in (5, 6, 7, 8) else array
    array = array[::-1] if orientation in (3, 4, 7, 8) else array
    return array[:, ::-1] if orientation in (2, 3, 6, 7) else array


def _check_frame_count(frame_count: int) -> None:
    if frame_count > 1:
        raise ValueError(
            f"it contains {frame_count} frames or channels, expected 1. "
            "Save each as a separate file."
        )


def _get_alpha_mask(alpha: np.ndarray) -> np.ndarray | None:
    return alpha > 0 if alpha.any() else None  # some programs leave an unused alpha at zero


def _decode_with_pillow(path: Path) -> _DecodedImage:
    # Given a path, Pillow memory-maps the file and misdecodes a TIFF with an orientation tag.
    with open(path, "rb") as file, Image.open(file, formats=_FORMATS) as image:
        if image.format not in ("MPO", "TIFF"):  # their extra frames may be previews
            _check_frame_count(getattr(image, "n_frames", 1))
        if image.format == "PNG" and ";16" in str(image.tile[0].args):
            samples = imagecodecs.png_decode(path.read_bytes())  # Pillow truncates colour to 8 bits
        elif image.format == "PPM" and image.mode in ("L", "I", "RGB"):
            samples = netpbmfile.imread(path)  # Pillow rescales samples to 8 or 16 bits
            _check_frame_count(samples.size // (image.width * image.height * len(image.mode)))
        else:
            is_native_mode = image.mode in ("L", "RGB", "F") and not image.has_transparency_data
            samples = np.asarray(image if is_native_mode else image.convert("RGBA"))
        samples, mask, orientation = np.atleast_3d(samples), None, 1
        with suppress(*_DECODE_ERRORS):  # malformed EXIF data does not affect the pixels
            orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    if samples.shape[2] in (2, 4):
        samples, mask = samples[..., :-1], _get_alpha_mask(samples[..., -1])
    return samples, mask, orientation


def _decode_tiff(path: Path) -> _DecodedImage:
    # Without these flags, a series includes the other files of a multi-file data set.
    with tifffile.TiffFile(path, is_ome=False, is_mmstack=False, is_ndtiff=False) as file:
        series = [x for x in file.series if not x.keyframe.is_reduced] or list(file.series)
        areas = {x: np.prod(x.keyframe.shaped[2:4]) for x in series if not x.keyframe.is_mask}
        page = max(areas, key=areas.__getitem__).keyframe
        images = [x for x in areas if 16 * areas[x] > max(areas.values())]  # without thumbnails
        _check_frame_count(sum(x.size // x.keyframe.size for x in images))
        check_memory(2 * page.size, "its pixels", "Split the image into tiles.")
        if max(np.add(page.dataoffsets, page.databytecounts)) > file.filehandle.size:
            # tifffile would fill the missing pixels with zeros.
            raise ValueError("the pixel data is truncated. Replace the file with a complete copy.")
        photometric = PHOTOMETRIC(page.tags.valueof("PhotometricInterpretation", 1)).name
        is_ycbcr_jpeg = (photometric, page.compression) == ("YCBCR", COMPRESSION.JPEG)
        is_rgb = photometric == "RGB" or is_ycbcr_jpeg
        if not is_rgb and photometric not in ("MINISBLACK", "MINISWHITE", "PALETTE"):
            return _decode_with_pillow(path)  # tifffile converts no other colour space
        samples, mask = np.dstack(tuple(page.asarray(squeeze=False)[:, 0])), None
        for index in np.flatnonzero(page.extrasamples)[-1:] - len(page.extrasamples):  # alpha
            samples, mask = np.delete(samples, index, axis=2), _get_alpha_mask(samples[..., index])
        _check_frame_count(1 if is_rgb or samples.shape[2] == 3 else samples.shape[2])
        samples, bit_depth = samples[..., :3], page.bitspersample
        if masks := [x for x in series if x.keyframe.is_mask]:
            mask = masks[0].asarray() > 0
        elif no_data := page.tags.valueof("GDAL_NODATA"):  # page.nodata is 0 for some valid tags
            mask = find_data_pixels(samples, float(no_data))
        # ImageJ's lookup tables are for display, and tifffile tags boolean arrays as MINISWHITE.
        is_raw = file.is_imagej or bit_depth == 1 and file.is_shaped
        if photometric == "PALETTE" and bit_depth <= 8 and not is_raw and page.colormap is not None:
            palette = page.colormap >> 8 * (page.colormap.max() > 255).item()  # some store 8 bits
            samples = palette.T.astype(np.uint8).take(samples[..., 0], axis=0)
        elif bit_depth < 8:
            samples = samples.astype(np.uint8) * np.uint8(255 // (2**bit_depth - 1))
        if photometric == "MINISWHITE" and not is_raw:
            if samples.dtype.kind != "u":
                raise ValueError(
                    f"MINISWHITE requires unsigned integer samples, got {samples.dtype}. "
                    "Save the file as MINISBLACK."
                )
            samples = 2 ** max(bit_depth, 8) - 1 - samples
        return samples, mask, page.tags.valueof("Orientation", 1)
