from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest

from texture_lib.companion import mobile_layout, plots


@pytest.mark.parametrize(("image_count", "chart_count"), [(1, 1), (2, 1), (4, 0), (0, 3), (7, 0)])
def test_mobile_layout_has_no_clipped_or_overlapping_panels(image_count, chart_count):
    figure, row = plots.panels(1, image_count + chart_count)
    for axes in row[:image_count]:
        plots.picture(axes, np.eye(8), "an image")
    for axes in row[image_count:]:
        axes.plot([1, 2], label="a line")
    mobile_layout.apply_mobile_layout(figure)
    figure.draw_without_rendering()
    boxes = [axes.get_tightbbox() for axes in row]
    plt.close(figure)
    assert all(figure.bbox.padded(1).count_contains(box.corners()) == 4 for box in boxes)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(box.width > 0.9 * figure.bbox.width for box in boxes[image_count:])
    assert figure.get_figwidth() == mobile_layout.WIDTH
