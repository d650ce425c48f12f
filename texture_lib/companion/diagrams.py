"""The chapters' diagrams. Those of Sayadi et al. are drawn from their captions and the text."""

from itertools import product

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from .plots import BLUE, GREY, ORANGE, RED, SKY, panels

PALE_BLUE = "#cfe6f5"


def _draw_arrow(axes: Axes, *points: tuple[float, float], color: str = "black") -> None:
    axes.plot(*zip(*points[:-1]), color=color, lw=1.2)
    axes.annotate("", points[-1], points[-2], arrowprops={"arrowstyle": "-|>", "color": color})


def _draw_pixel(axes: Axes, row: int, column: int, face_color: str) -> None:
    axes.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=face_color, ec="#bbbbbb"))


def _draw_pixel_grid(rows: int, columns: int, top: int, left: int, p: int) -> tuple[Figure, Axes]:
    figure, axes = panels(height=3)
    for row, column in product(range(rows), range(columns)):
        is_in_window = 0 <= row - top < p and 0 <= column - left < p
        is_center = (row - top, column - left) == (p // 2, p // 2)
        _draw_pixel(
            axes, row, column, ORANGE if is_center else PALE_BLUE if is_in_window else "white"
        )
    axes.add_patch(Rectangle((left - 0.5, top - 0.5), p, p, fill=False, ec=BLUE, lw=2))
    axes.set(xlim=(-0.6, columns - 0.4), ylim=(rows - 0.4, -0.6), aspect="equal")
    axes.set(xticks=[], yticks=[], xlabel="column $n$", ylabel="row $r$", frame_on=False)
    return figure, axes


def draw_support() -> Figure:
    figure, axes = _draw_pixel_grid(5, 7, 0, 1, 5)
    for row_offset, column_offset in product(range(-2, 3), repeat=2):
        text = (
            f"{column_offset}, {row_offset}".replace("-", "−")
            if row_offset or column_offset
            else "target"
        )
        axes.text(3 + column_offset, 2 + row_offset, text, ha="center", va="center", fontsize=8)
    return figure


def draw_raster_scan() -> Figure:
    figure, axes = _draw_pixel_grid(7, 13, 3, 6, 3)
    for row in (1, 2, 3):
        _draw_arrow(axes, (1, row), (11, row), color=RED)
        axes.plot([11, 1], [row, row + 1], ":", color=RED, lw=0.8)
    _draw_arrow(axes, (1, 4), (7, 4), color=RED)
    return figure


def draw_feedback_loop() -> Figure:
    figure, axes = panels(height=3.2)
    boxes = {
        (1, 6): "texture",
        (1, 3.5): "window\n$Y(n,r)$",
        (4.2, 3.5): "weights\n$W^{(k)}$",
        (8, 3.5): "$d-y$",
        (4.2, 1): "LMS update",
    }
    for position, text in boxes.items():
        box = {"boxstyle": "round,pad=0.5", "fc": PALE_BLUE, "ec": BLUE}
        axes.text(*position, text, ha="center", va="center", bbox=box, zorder=5)
    _draw_arrow(axes, (1, 6), (1, 4.2))
    _draw_arrow(axes, (1, 3.5), (3.3, 3.5))
    _draw_arrow(axes, (4.2, 3.5), (7.3, 3.5))
    _draw_arrow(axes, (1, 6), (8, 6), (8, 3.9))
    _draw_arrow(axes, (8, 3.5), (8, 1), (5.5, 1))
    _draw_arrow(axes, (1, 3.5), (1, 1), (2.9, 1))
    _draw_arrow(axes, (4.2, 1), (4.2, 2.8), color=RED)
    axes.text(5, 6.2, "the true pixel $d(n,r)$", ha="center")
    axes.text(6.2, 3.7, "prediction\n$y$", ha="center")
    axes.text(6.9, 1.2, r"error $\xi$", ha="center")
    axes.set(xlim=(-0.1, 8.9), ylim=(0.3, 6.8), aspect="equal")
    axes.set_axis_off()
    return figure


def draw_lattice() -> Figure:
    """Draw three of the rectangles that a lattice of order 3 predicts from."""
    figure, axes = panels(height=2)
    for column, corner in zip((2, 6, 10), [(0, 1), (1, 1), (1, 2)]):
        for up, left in product(range(3), repeat=2):
            fill_color = PALE_BLUE if up <= corner[0] and left <= corner[1] else "white"
            face_color = {(0, 0): ORANGE, corner: SKY}.get((up, left), fill_color)
            _draw_pixel(axes, -up, column - left, face_color)
        axes.text(column, 0, "$o$", ha="center", va="center")
        axes.text(column - corner[1], -corner[0], "$c$", ha="center", va="center")
        axes.text(column - 1, -2.75, f"$c = {corner}$", ha="center")
    axes.set(xlim=(-0.6, 10.6), ylim=(0.6, -3.3), aspect="equal")
    axes.set_axis_off()
    return figure


def draw_network() -> Figure:
    """Draw four inputs, three hidden units and two outputs, with a constant input for the bias."""
    figure, axes = panels(height=3.4)
    layers = {"x": 4, "h": 3, "o": 2}
    rows = [[k - (count - 1) / 2 for k in range(count)] for count in layers.values()]
    for layer, (symbol, title) in enumerate(zip(layers, ("features", "hidden", "classes"))):
        x, is_last = 2.4 * layer, layer == len(layers) - 1
        units = {row: f"${symbol}_{k}$" for k, row in enumerate(rows[layer], 1)}
        if not is_last:
            units[max(units) + 1] = "1"
            for start, end in product(units, rows[layer + 1]):
                axes.plot([x, x + 2.4], [start, end], color=GREY, lw=0.6)
            axes.text(x + 1.2, -1.5, f"$W_{layer + 1}$", ha="center")
        for row, text in units.items():
            axes.add_patch(
                Circle((x, row), 0.33, fc="white" if text == "1" else PALE_BLUE, ec=BLUE, zorder=3)
            )
            axes.text(x, row, text, ha="center", va="center", zorder=4)
        axes.text(x, -2.1, title, ha="center")
    _draw_arrow(axes, (5.1, 2.9), (0.7, 2.9), color=RED)
    axes.text(2.9, 2.7, r"the errors $\delta$ flow back", ha="center", color=RED)
    axes.set(xlim=(-0.7, 5.5), ylim=(3.1, -2.5), aspect="equal")
    axes.set_axis_off()
    return figure
