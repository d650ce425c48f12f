import numpy as np
import pytest
from scipy.stats import kurtosis

import texture_lib as tl


@pytest.mark.parametrize(("kind", "excess_kurtosis"), [("gaussian", 0), ("uniform", -1.2)])
@pytest.mark.parametrize("snr", [10, -5])
def test_add_noise_has_expected_snr_and_kurtosis(kind, excess_kurtosis, snr, textures):
    image = textures["gravel"]
    noisy = tl.add_noise(image, snr, kind=kind, clip=False, seed=0)
    assert 10 * np.log10(image.var() / (noisy - image).var()) == pytest.approx(snr, abs=0.05)
    assert kurtosis(noisy - image, axis=None) == pytest.approx(excess_kurtosis, abs=0.05)
    assert np.array_equal(tl.add_noise(image, snr, kind=kind, seed=0), noisy.round().clip(0, 255))
