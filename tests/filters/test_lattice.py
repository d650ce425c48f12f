import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import texture_lib as tl
from tests.chapters import load_chapter
from tests.samples import crop_strategy, crop_texture


def test_lattice_matches_reference_closely_at_paper_size_and_order(textures):
    """The chapter's own check has a looser tolerance, since a reader may choose a tiny patch."""
    patch = textures["gravel"][:64, :64]
    expected = load_chapter("lattice").compute_reflection_coefficients(patch, 9)
    np.testing.assert_allclose(tl.CumulantLattice(9).fit_transform([patch])[0], expected, atol=1e-8)


@given(crop=crop_strategy, order=st.integers(2, 6))
def test_lattice_matches_reference(textures, crop, order):
    image = crop_texture(textures, crop)
    expected = load_chapter("lattice").compute_reflection_coefficients(image, order)
    np.testing.assert_allclose(
        tl.CumulantLattice(order).fit_transform([image])[0], expected, atol=1e-6
    )


@pytest.mark.parametrize(("order", "shape"), [(9, (15, 15)), (9, (10, 40)), (13, (45, 14))])
def test_lattice_matches_reference_when_ill_conditioned(textures, order, shape):
    """With so few windows, only the ridge makes the Gram matrix invertible, so rounding matters."""
    patches = [textures[name][: shape[0], : shape[1]] for name in ("gravel", "grass")]
    expected = [
        load_chapter("lattice").compute_reflection_coefficients(patch, order) for patch in patches
    ]
    np.testing.assert_allclose(
        tl.CumulantLattice(order).fit_transform(patches), expected, atol=1e-4
    )


def test_lattice_recovers_known_model_in_noise():
    chapter, rng = load_chapter("lattice"), np.random.default_rng(1)
    clean_image = chapter.synthesize_field(
        chapter.TRUE_MODEL, rng.exponential(size=(1024, 1024)) - 1
    )
    noisy_image = tl.add_noise(clean_image, 0, clip=False, seed=rng)
    expected = chapter.TRUE_MODEL.ravel()[1:]
    assert np.abs(chapter.estimate_ar_by_cumulants(noisy_image) - expected).max() < 0.03
    assert np.abs(chapter.estimate_ar_by_least_squares(noisy_image) - expected).max() > 0.2
