"""Reading image files."""

import imagecodecs
import numpy as np
import pytest
import tifffile
from matplotlib import colormaps
from PIL import Image, ImageOps

import texture_lib as tl
from texture_lib.images.files import read_masked_image


@pytest.fixture
def grey_image(textures):
    return textures["gravel"][:40, :56]


@pytest.mark.parametrize(
    "case",
    [
        "L.png",
        "LA.png",
        "P.png",
        "RGB.png",
        "RGBA.png",
        "L.gif",
        "L.bmp",
        "P.bmp",
        "RGB.bmp",
        "L.tif",
        "P.tif",
        "LA.tif",
        "CMYK.tif",
        "L.pgm",
        "RGBA.TIFF",
    ],
)
def test_read_image_decodes_lossless_formats_exactly(case, grey_image, tmp_path):
    Image.fromarray(grey_image).convert(case.split(".")[0]).save(tmp_path / case)
    assert np.array_equal(tl.read_image(tmp_path / case), grey_image)


def test_read_image_applies_png_palette(grey_image, tmp_path):
    image = Image.fromarray(255 - grey_image)
    image.putpalette(np.arange(255, -1, -1).repeat(3).tolist())
    image.save(tmp_path / "a.png", transparency=bytes(range(256)))
    assert np.array_equal(tl.read_image(tmp_path / "a.png"), grey_image)


@pytest.mark.parametrize("dtype", ["i1", "<u2", ">u2", ">i2", "u4", ">i4", "f2", ">f4", "f8"])
@pytest.mark.parametrize("compression", [None, "lzw"])
def test_read_image_preserves_tiff_values_of_any_dtype(dtype, compression, grey_image, tmp_path):
    values = (grey_image / 2 - 60.25 * ("u" not in dtype)).astype(dtype)
    tifffile.imwrite(
        tmp_path / "a.tif", values, byteorder=values.dtype.str[0], compression=compression
    )
    assert np.array_equal(tl.read_image(tmp_path / "a.tif"), values)


def test_read_image_preserves_16_bit_color(grey_image, tmp_path):
    rgb = np.dstack([grey_image, grey_image[::-1], grey_image[:, ::-1]]).astype(np.uint16) * 16
    tifffile.imwrite(tmp_path / "mixed.tif", rgb)
    planes = np.moveaxis(rgb, 2, 0)
    tifffile.imwrite(tmp_path / "planes.tif", planes, photometric="rgb", planarconfig="separate")
    (tmp_path / "a.png").write_bytes(imagecodecs.png_encode(rgb))
    for path in tmp_path.iterdir():
        assert np.array_equal(tl.read_image(path, color=True), rgb)
        np.testing.assert_allclose(tl.read_image(path), rgb @ [0.299, 0.587, 0.114], atol=0.6)


def test_read_image_luma_matches_pillow(tmp_path):
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (99, 99, 3), np.uint8))
    image.save(tmp_path / "a.png")
    assert np.array_equal(tl.read_image(tmp_path / "a.png"), image.convert("L"))


@pytest.mark.parametrize("case", ["L.jpg", "L.png", "L.tif", "CMYK.tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_read_image_applies_orientation_tag(case, orientation, grey_image, tmp_path):
    tagged_image = Image.fromarray(grey_image).convert(case.split(".")[0])
    tagged_image.getexif()[274] = orientation
    tagged_image.save(
        tmp_path / case, exif=tagged_image.getexif(), quality=100 if "j" in case else None
    )
    expected = np.array(ImageOps.exif_transpose(tagged_image).convert("L"), float)
    np.testing.assert_allclose(tl.read_image(tmp_path / case), expected, atol=2)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.tif", "a.gif", "a.bmp"])
@pytest.mark.parametrize("fraction", [0, 0.05, 0.6])
def test_read_image_reports_path_of_truncated_file(name, fraction, grey_image, tmp_path):
    path = tmp_path / name
    Image.fromarray(grey_image).save(path)
    path.write_bytes(path.read_bytes()[: int(fraction * path.stat().st_size)])
    with pytest.raises(ValueError, match=f"Cannot read .*{name}"):
        tl.read_image(path)


def test_read_image_reports_path_of_truncated_compressed_tiff(textures, tmp_path):
    path = tmp_path / "a.tif"
    for compression in ("lzw", "zlib", "packbits"):
        tifffile.imwrite(path, textures["grass"], compression=compression, rowsperstrip=16)
        path.write_bytes(path.read_bytes()[:100_000])
        with pytest.raises(ValueError, match="Cannot read .*a.tif"):
            tl.read_image(path)


@pytest.mark.parametrize(
    "options", [{}, {"imagej": True, "truncate": True}, {"metadata": None}, {"ome": True}]
)
def test_read_image_rejects_multi_frame_tiff(options, grey_image, tmp_path):
    tifffile.imwrite(tmp_path / "stack.tif", np.stack([grey_image] * 5), **options)
    with pytest.raises(ValueError, match="stack.tif.* 5 frames"):
        tl.read_image(tmp_path / "stack.tif")


def test_read_image_skips_trailing_thumbnail(grey_image, tmp_path):
    with tifffile.TiffWriter(tmp_path / "a.tif") as file:
        file.write(grey_image)
        file.write(grey_image[::8, ::8], subfiletype=1)
    assert np.array_equal(tl.read_image(tmp_path / "a.tif"), grey_image)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_read_image_inverts_miniswhite_tiff(dtype, grey_image, tmp_path):
    tifffile.imwrite(
        tmp_path / "a.tif", np.iinfo(dtype).max - grey_image.astype(dtype), photometric=0
    )
    assert np.array_equal(tl.read_image(tmp_path / "a.tif"), grey_image)


def test_read_image_preserves_polarity_of_binary_image(grey_image, tmp_path):
    tifffile.imwrite(tmp_path / "tifffile.tif", grey_image > 100)
    for name in ("pillow.tif", "pillow.png"):
        Image.fromarray(grey_image > 100).save(tmp_path / name)
    for path in tmp_path.iterdir():
        assert np.array_equal(tl.read_image(path), 255 * (grey_image > 100))


@pytest.mark.parametrize("colormap_name", ["Blues", "viridis", "nipy_spectral", "gray_r"])
def test_read_image_ignores_imagej_lookup_table(colormap_name, grey_image, tmp_path):
    colormap = colormaps[colormap_name](np.arange(256), bytes=True)[:, :3].T * np.uint16(256)
    tifffile.imwrite(tmp_path / "a.tif", grey_image, imagej=True, colormap=colormap)
    assert np.array_equal(tl.read_image(tmp_path / "a.tif"), grey_image)


def test_read_image_ignores_imagej_miniswhite_tag(grey_image, tmp_path):
    header = {"description": "ImageJ=1.54f\n", "metadata": None}
    tifffile.imwrite(tmp_path / "a.tif", grey_image, photometric="miniswhite", **header)
    assert np.array_equal(tl.read_image(tmp_path / "a.tif"), grey_image)


@pytest.mark.parametrize("scale", [1, 256, 257])
def test_read_image_applies_8_or_16_bit_tiff_palette(scale, grey_image, tmp_path):
    colormap = np.tile(np.arange(255, -1, -1) * scale, (3, 1)).astype(np.uint16)
    tifffile.imwrite(tmp_path / "a.tif", 255 - grey_image, colormap=colormap)
    assert np.array_equal(tl.read_image(tmp_path / "a.tif"), grey_image)


@pytest.mark.parametrize("name", ["a.btf", "a", "a.png", "a.tif"])
def test_read_image_selects_decoder_by_content(name, grey_image, tmp_path):
    uint16_image, path = grey_image * np.uint16(200), tmp_path / name
    for options in ({}, {"bigtiff": True, "byteorder": ">"}):
        tifffile.imwrite(path, uint16_image, **options)
        assert np.array_equal(tl.read_image(path), uint16_image)
    Image.fromarray(uint16_image).save(path, "PNG")
    assert np.array_equal(tl.read_image(path), uint16_image)


@pytest.mark.parametrize("max_value", [100, 255, 1023, 4095, 65535])
@pytest.mark.parametrize("magic_number", ["P2", "P5", "P6"])
def test_read_image_preserves_netpbm_values(magic_number, max_value, grey_image, tmp_path):
    values = (grey_image / 255 * max_value).astype(">u2" if max_value > 255 else "u1")
    body = {
        "P2": " ".join(map(str, values.flat)).encode(),
        "P5": values.tobytes(),
        "P6": values.repeat(3).tobytes(),
    }[magic_number]
    path, header = tmp_path / "a.pgm", f"{magic_number}\n# a comment\n56 40\n{max_value}\n".encode()
    path.write_bytes(header + body)
    assert np.array_equal(tl.read_image(path), values)
    path.write_bytes(header + body[: len(body) // 2])
    with pytest.raises(ValueError, match="Cannot read"):
        tl.read_image(path)


def test_read_image_reads_one_plane_of_multi_file_ome_tiff(grey_image, tmp_path):
    planes = {"a": grey_image, "b": 255 - grey_image}
    tiff_data_xml = "".join(
        f'<TiffData FirstZ="{z}" IFD="0" PlaneCount="1">'
        f'<UUID FileName="{name}.ome.tif">urn:uuid:{name}</UUID></TiffData>'
        for z, name in enumerate(planes)
    )
    for name, pixels in planes.items():
        description = (
            f'<?xml version="1.0"?><OME UUID="urn:uuid:{name}"><Image ID="Image:0"><Pixels '
            'DimensionOrder="XYZCT" Type="uint8" SizeX="56" SizeY="40" SizeZ="2" SizeC="1" '
            f'SizeT="1"><Channel SamplesPerPixel="1"/>{tiff_data_xml}</Pixels></Image></OME>'
        )
        path = tmp_path / f"{name}.ome.tif"
        tifffile.imwrite(path, pixels, description=description, metadata=None, ome=False)
    assert tifffile.imread(path).shape == (2, 40, 56)
    for name, pixels in planes.items():
        assert np.array_equal(tl.read_image(tmp_path / f"{name}.ome.tif"), pixels)


def test_read_masked_image_applies_tiff_transparency_mask(grey_image, tmp_path):
    with tifffile.TiffWriter(tmp_path / "a.tif") as file:
        file.write(grey_image * np.int16(9), metadata=None)
        file.write(grey_image > 100, subfiletype=4, photometric="mask", metadata=None)
        file.write(grey_image[::2, ::2] > 100, subfiletype=5, photometric="mask", metadata=None)
    image = read_masked_image(tmp_path / "a.tif")
    assert np.array_equal(image.data, grey_image * np.int16(9)) and np.array_equal(
        image.mask, grey_image <= 100
    )


def test_read_image_preserves_tiff_values_without_photometric_tag(grey_image, tmp_path):
    tifffile.imwrite(path := tmp_path / "a.tif", grey_image * np.uint16(14), metadata=None)
    with tifffile.TiffFile(path) as file:
        offset = file.pages.first.tags["PhotometricInterpretation"].offset
    content = bytearray(path.read_bytes())
    content[offset : offset + 2] = (263).to_bytes(2, "little")  # the tag Threshholding
    path.write_bytes(content)
    assert np.array_equal(tl.read_image(path), grey_image * np.uint16(14))


def test_read_image_ignores_colormap_of_16_bit_tiff(grey_image, tmp_path):
    colormap = np.tile(np.arange(65536, dtype=np.uint16), (3, 1))
    tifffile.imwrite(tmp_path / "a.tif", grey_image * np.uint16(16), colormap=colormap)
    assert np.array_equal(tl.read_image(tmp_path / "a.tif"), grey_image * np.uint16(16))


@pytest.mark.parametrize("options", [{"subfiletype": 1}, {}, {"subfiletype": 1, "subifds": 1}])
def test_read_image_skips_leading_thumbnail(options, grey_image, tmp_path):
    with tifffile.TiffWriter(tmp_path / "a.tif") as file:
        file.write(np.dstack([grey_image[::8, ::8]] * 3), metadata=None, **options)
        file.write(grey_image * np.uint16(9), metadata=None)
    assert np.array_equal(tl.read_image(tmp_path / "a.tif"), grey_image * np.uint16(9))


@pytest.mark.parametrize("planarconfig", ["contig", "separate"])
def test_read_image_treats_three_band_minisblack_as_color(planarconfig, grey_image, tmp_path):
    bands = np.dstack([grey_image, grey_image[::-1], 255 - grey_image]) * np.uint16(16)
    stored = bands if planarconfig == "contig" else np.moveaxis(bands, 2, 0)
    tifffile.imwrite(tmp_path / "a.tif", stored, photometric=1, planarconfig=planarconfig)
    assert np.array_equal(tl.read_image(tmp_path / "a.tif", color=True), bands)


@pytest.mark.parametrize("exif", [b"Exif\0\0garbage!", b"Exif\0\0II*\0\xff"])
@pytest.mark.parametrize("name", ["a.png", "a.webp"])
def test_read_image_ignores_malformed_exif(name, exif, grey_image, tmp_path):
    Image.fromarray(grey_image).save(tmp_path / name, exif=exif, lossless=True)
    assert np.array_equal(tl.read_image(tmp_path / name), grey_image)


def write_geotiff(path, image, mask, case):
    rgb = np.dstack([image * mask] * 3)
    if case == "JPEG with a mask":
        with tifffile.TiffWriter(path) as file:
            file.write(rgb, compression="jpeg", metadata=None)
            file.write(mask, subfiletype=4, photometric="mask", metadata=None)
    elif case == "alpha last":
        bands = np.dstack([rgb, image, mask * np.uint8(255)])
        tifffile.imwrite(path, bands, photometric="rgb", extrasamples=[0, 2])
    else:
        pixels = np.where(mask, image, float(case)).astype(
            np.int16 if case in ("0", "-9999.0") else np.float32
        )
        tifffile.imwrite(path, pixels, extratags=[(42113, "s", 0, case)])


@pytest.mark.parametrize(
    "case", ["0", "-9999.0", "nan", "-3.4028234663852886e+38", "JPEG with a mask", "alpha last"]
)
def test_sample_folder_excludes_geotiff_no_data_border(case, textures, tmp_path):
    mask = np.pad(np.ones((64, 64), bool), 32)
    for name in ("grass", "gravel"):
        write_geotiff(tmp_path / f"{name}.tif", textures[name][:128, :128].clip(1), mask, case)
    sample = tl.sample_folder(tmp_path, 16)
    assert sample.index[["row", "column"]].isin(range(32, 81)).all(axis=None)
    assert np.array_equal(sample.read(tmp_path / "grass.tif", masked=True).mask, ~mask)
    assert np.isfinite(sample.read(tmp_path / "grass.tif")).all()


def test_read_image_skips_flagged_thumbnail_with_more_samples_than_image(grey_image, tmp_path):
    with tifffile.TiffWriter(tmp_path / "a.tif") as file:
        file.write(np.dstack([grey_image[:30]] * 3), subfiletype=1, metadata=None)
        file.write(grey_image, metadata=None)
    assert np.array_equal(tl.read_image(tmp_path / "a.tif"), grey_image)


def test_no_data_in_one_band_or_isolated_pixel_is_masked_only_above_8_bits(grey_image, tmp_path):
    bands = np.dstack([grey_image.clip(1)] * 3)
    bands[:10], bands[10:15, :, 0], bands[30, 30] = 0, 0, 0
    for dtype, expected_count in [(np.uint8, 10 * 56), (np.uint16, 15 * 56 + 1)]:
        tifffile.imwrite(tmp_path / "a.tif", bands.astype(dtype), extratags=[(42113, "s", 0, "0")])
        assert read_masked_image(tmp_path / "a.tif").mask.sum() == expected_count
