"""What all the charts have in common."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import NullFormatter

WIDTH, SLIDE = 11, (12.8, 7.2)  # inches
SETTINGS = {"slides": False}

# Okabe and Ito's colours, which the colour-blind can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PINK, SKY, GREY = "#cc79a7", "#56b4e9", "#999999"
COLOURS = (BLUE, ORANGE, GREEN, RED, PINK, SKY, GREY)
KIND_COLOURS = {"cpu": GREY, "core": SKY, "tuned": BLUE, "library": ORANGE, "student": PINK}


def set_up(*, slides: bool) -> None:
    """A slide is 16 by 9, with letters that the back row can read."""
    SETTINGS["slides"] = slides
    warnings.filterwarnings("ignore", "Glyph .* missing")
    mpl.rc("text", parse_math=False)  # a $ in a file's name is just a $
    mpl.rc("font", size=14 if slides else 9)
    mpl.rc("axes", titlelocation="left", titleweight="bold", titlesize="large", axisbelow=True)
    mpl.rc("axes.spines", top=False, right=False)
    mpl.rc("grid", color="#e6e6e6")
    mpl.rc("legend", frameon=False)
    mpl.rc("svg", hashsalt="kernel-ladder")


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(milliseconds: float) -> str:
    for unit, size in (("s", 1e3), ("ms", 1), ("µs", 1e-3)):
        if milliseconds >= size:
            return f"{number(milliseconds / size)} {unit}"
    return f"{number(milliseconds * 1e6)} ns"


def short_number(value: float) -> str:
    for suffix, size in (("T", 1e12), ("G", 1e9), ("M", 1e6), ("k", 1e3)):
        if value >= size:
            return f"{value / size:.3g}{suffix}"
    return f"{value:.3g}"


def label_ticks(*axes: Axis, text: Callable[[float], str] = short_number) -> None:
    for axis in axes:
        axis.set_major_formatter(lambda value, _: text(value))
        axis.set_minor_formatter(NullFormatter())


def panels(heights: list[float]) -> tuple[Figure, list[Axes]]:
    """A figure with two panels in a row. Each row is as high, in inches, as its higher panel."""
    columns = min(2, len(heights))
    rows = [max(heights[first : first + columns]) for first in range(0, len(heights), columns)]
    size = SLIDE if SETTINGS["slides"] else (WIDTH, sum(rows) + 0.9 * len(rows) + 0.4)
    figure = Figure(figsize=size, layout="constrained")
    grid = figure.add_gridspec(len(rows), columns, height_ratios=rows, hspace=0.04, wspace=0.04)
    return figure, [figure.add_subplot(grid[divmod(i, columns)]) for i in range(len(heights))]


def add_key(figure: Figure, entries: Iterable[tuple[str, str]]) -> None:
    """A legend of names and colours, under the panels."""
    names, colours = zip(*entries)
    patches = [Patch(color=colour) for colour in colours]
    figure.legend(patches, names, loc="outside lower center", ncols=min(5, len(names)))
