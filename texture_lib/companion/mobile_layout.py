"""A figure's layout for narrow screens, with its charts stacked vertically."""

from itertools import batched, groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from . import plots

WIDTH = 3.5  # inches, which a page shows as 350 pixels
FONT_SIZE = 8  # points, or 11 of those pixels


def apply_mobile_layout(figure: Any) -> None:
    """Rearrange ``figure`` in place: each chart gets a row, and images share rows."""
    grid_axes = [axes for axes in figure.axes if axes.get_subplotspec()]  # a colorbar has none
    panels = [axes for axes in grid_axes if axes.has_data()]
    for empty_axes in set(grid_axes) - set(panels):
        empty_axes.remove()
    grid = panels[0].get_gridspec()
    images_per_row = _get_images_per_row(sum(map(_is_image, panels)))
    rows = [
        row
        for is_image, run in groupby(panels, _is_image)
        for row in batched(run, images_per_row if is_image else 1, strict=False)
    ]
    heights = [
        _get_row_height(row[0], images_per_row, figure.get_figheight() / grid.nrows) for row in rows
    ]
    mobile_grid = figure.add_gridspec(len(rows), images_per_row, height_ratios=heights)
    for i, row in enumerate(rows):
        for j, axes in enumerate(row):
            if axes.axison and grid.ncols > 1:
                _restore_shared_labels(axes)
            axes.set_subplotspec(mobile_grid[i, j] if _is_image(axes) else mobile_grid[i, :])
    figure.set_size_inches(WIDTH, sum(heights) + _wrap_legend(figure))
    for axes in figure.axes:
        axes.tick_params(labelsize=FONT_SIZE)
    for text in figure.findobj(Text):
        text.set_fontsize(FONT_SIZE)


def _is_image(axes: Axes) -> bool:
    return bool(axes.images) and not axes.axison


def _get_images_per_row(count: int) -> int:
    return 1 if count < 2 else 2 if count in (2, 4) else 3 if count <= 12 else 4


def _get_row_height(axes: Axes, images_per_row: int, original_height: float) -> float:
    """Return a row's height in inches. ``original_height`` is that of the wide layout."""
    if _is_image(axes):
        text_line_count = len(axes.get_title().splitlines()) + 2 * bool(axes.images[0].colorbar)
        return min(WIDTH / images_per_row * axes.get_data_ratio(), 2.4) + 0.15 * text_line_count
    if axes.get_aspect() != "auto":
        return min(original_height, WIDTH * axes.get_data_ratio() + 0.5)
    has_many_rows = len(axes.get_yticks()) > 9
    return original_height if has_many_rows else min(max(0.75 * original_height, 1.4), 2.8)


def _restore_shared_labels(axes: Axes) -> None:
    """Restore the labels of a shared axis, which only the first panel of a row shows."""
    siblings = axes.get_shared_y_axes().get_siblings(axes)
    if len(siblings) > 1:
        axes.tick_params(labelleft=True)
        axes.set_ylabel(axes.get_ylabel() or max((x.get_ylabel() for x in siblings), key=len))
    if len(axes.get_shared_x_axes().get_siblings(axes)) > 1:
        axes.tick_params(labelbottom=True)


def _wrap_legend(figure: Figure) -> float:
    """Give the legend as many columns as fit. Return its height in inches."""
    if not figure.legends:
        return 0
    (legend,) = figure.legends
    labels = [text.get_text() for text in legend.get_texts()]
    column_count = max(1, 48 // (max(map(len, labels)) + 7))
    legend.remove()
    plots.legend(figure, column_count)
    return 0.18 * -(-len(labels) // column_count)
