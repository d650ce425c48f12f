import numpy as np
import pytest

import texture_lib as tl


def test_per_channel_applies_descriptor_to_each_channel(descriptor, patches):
    images = patches.reshape(2, 3, 24, 24).transpose(0, 2, 3, 1)
    table = tl.PerChannel(descriptor).set_output(transform="pandas").fit_transform(images)
    assert np.array_equal(table.filter(like="channel1_"), descriptor.fit_transform(images[..., 1]))
    with pytest.raises(ValueError, match="Image 0 has shape"):
        tl.PerChannel(descriptor).fit(patches)
