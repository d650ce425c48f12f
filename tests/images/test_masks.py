"""Masks in DataFrames, pipelines and the intensity range checks."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.pipeline import make_pipeline, make_union

import texture_lib as tl

pytestmark = pytest.mark.parametrize("descriptor_class", [tl.Cooccurrence, tl.RunLength])


def test_masks_are_paired_by_position(descriptor_class, patches):
    table = pd.DataFrame({"image": list(patches), "mask": list(patches > 100)})[::-1]
    expected = descriptor_class().fit_transform(patches, masks=patches > 100)[::-1]
    assert np.array_equal(
        descriptor_class().fit_transform(table["image"], masks=table["mask"]), expected
    )


@pytest.mark.parametrize("no_data", [65535, -9999, np.nan])
def test_pixels_outside_mask_are_ignored(descriptor_class, no_data, patches):
    images_12_bit, masks = patches * 16.0, patches > 100
    images_with_no_data = np.where(masks, images_12_bit, no_data)
    expected = descriptor_class(value_range=(0, 4095)).fit_transform(images_12_bit, masks=masks)
    assert np.array_equal(
        descriptor_class().fit_transform(images_with_no_data, masks=masks), expected
    )


def test_masks_passed_as_y_are_rejected(descriptor_class, patches):
    with pytest.raises(ValueError, match="masks="):
        descriptor_class().fit_transform(patches, patches > 100)


def test_pipeline_fitted_with_masks_requires_masks_to_predict(descriptor_class, patches):
    model, labels, masks = (
        make_pipeline(descriptor_class(), tl.linear_classifier()),
        [0, 1] * 3,
        patches > 100,
    )
    model.fit(patches, labels, **{f"{descriptor_class.__name__.lower()}__masks": masks})
    with pytest.raises(ValueError, match="numpy.ma.array"):
        model.predict(patches)
    expected = model[0].transform(patches, masks=masks)
    masked = np.ma.array(patches, mask=~masks)
    for images in (masked, list(masked)):
        assert np.array_equal(model.fit(images, labels)[0].transform(images), expected)


def test_masked_arrays_work_per_channel_and_are_rejected_by_linear_ar(descriptor_class, patches):
    masked = np.ma.array(patches, mask=patches <= 100)
    features = tl.PerChannel(descriptor_class()).fit_transform([np.ma.dstack(masked)])
    assert np.array_equal(features[0], descriptor_class().fit_transform(masked).ravel())
    with pytest.raises(ValueError, match="does not support masks"):
        tl.LinearAR().fit(masked)


def test_pipeline_fitted_on_masked_arrays_rejects_unmasked_arrays(descriptor_class, patches):
    model = make_pipeline(descriptor_class(), tl.linear_classifier())
    with pytest.raises(ValueError, match="trained with masks"):
        model.fit(np.ma.masked_less(patches, 100), [0, 1] * 3).predict(patches)


def test_per_channel_applies_one_mask_to_all_channels(descriptor_class, patches):
    rgb, mask = np.dstack(patches[:3]), patches[0] > 100
    expected = descriptor_class().fit_transform(patches[:3], masks=[mask] * 3).reshape(1, -1)
    for descriptor in (
        tl.PerChannel(descriptor_class()),
        tl.PerChannel(make_union(descriptor_class())),
    ):
        assert np.array_equal(descriptor.fit_transform([rgb], masks=[mask]), expected)
        assert np.array_equal(descriptor.transform([rgb], masks=[mask]), expected)
    with pytest.raises(ValueError, match="masks="):
        tl.PerChannel(descriptor_class()).fit([rgb], [mask])


def test_non_binary_mask_is_rejected(descriptor_class, patches, tmp_path):
    disk = np.hypot(*np.mgrid[-12:12, -12:12]) < 8
    Image.fromarray(disk * np.uint8(255)).save(tmp_path / "mask.jpg")
    jpeg_mask, labels = tl.read_image(tmp_path / "mask.jpg"), disk * (1 + (patches[0] > 100))
    for mask in (jpeg_mask, labels):
        with pytest.raises(ValueError, match="mask > .* mask == label"):
            descriptor_class().fit_transform(patches[:1], masks=[mask])
    expected = descriptor_class().fit_transform(patches[:1], masks=[disk])
    for mask in (jpeg_mask > 127.5, disk * 255, disk * 0.5, np.ma.array(disk | True, mask=~disk)):
        assert np.array_equal(descriptor_class().fit_transform(patches[:1], masks=[mask]), expected)


def test_pipeline_cache_key_includes_masks(descriptor_class, patches, tmp_path):
    pipeline = make_pipeline(descriptor_class(), "passthrough", memory=str(tmp_path))
    for convert in (np.ma.asarray, list):
        for threshold in (80, 120):
            masked = convert(np.ma.masked_less(patches, threshold))
            assert np.array_equal(
                pipeline.fit_transform(masked), descriptor_class().fit_transform(masked)
            )
