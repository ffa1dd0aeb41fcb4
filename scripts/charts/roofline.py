"""The roofline: how near each kernel comes to what the card's memory and arithmetic allow."""

from __future__ import annotations

import csv
import math
import os
import subprocess
from dataclasses import dataclass
from functools import cache

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from charts import style
from charts.results import TOP, Machine, ReportError, Row, title_of

MARKS = "osD^vP"
LEAST_INTENSITY, MOST_INTENSITY = 0.03, 30_000
UNCOUNTED = 2_000  # where the rows stand whose requests the emulator cannot count


@dataclass
class Point:
    row: Row
    intensity: float  # operations for each byte requested
    gflops: float


@cache
def counts_of(exercise: str, size: str) -> dict[str, tuple[float, float]]:
    """Each rung's operations, and the bytes that it requests, as the emulator counts them."""
    if not (TOP / exercise / "main.c").exists():  # it is no exercise of this checkout
        return {}
    program = f"{os.environ.get('BINDIR', 'bin')}/emu/{exercise}"
    if not (TOP / program).exists():
        subprocess.run(["make", "-s", program], cwd=TOP, check=False)
    command = [str(TOP / program), "--counts", "-", "--size", size, "--variant", "core,tuned"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    if ran.returncode > 1:  # 1 is a wrong rung, which only has no row
        raise ReportError(f"{' '.join(command)} failed: {ran.stderr.strip()}")
    return {
        row["variant"]: (float(row["flops"]), float(row["requested_bytes"]))
        for row in csv.DictReader(ran.stdout.splitlines())
        if row["size"] == size
    }


def points_of(machine: Machine, exercise: str) -> list[Point]:
    """The GPU's rows at the largest size."""
    rows = [row for row in machine.largest_runs(exercise) if row.kind != "cpu" and not row.iterates]
    most = max((row.elements for row in rows), default=0)
    points = []
    for row in (row for row in rows if row.elements == most):
        flops, requested_bytes = counts_of(exercise, row.size).get(row.name, (0, 0))
        if flops and requested_bytes:
            points.append(Point(row, flops / requested_bytes, flops / row.kernel_ms / 1e6))
        elif row.unit == "GFLOP/s":
            points.append(Point(row, UNCOUNTED, row.rate))
    return points


def draw_roofs(axes: Axes, machine: Machine, bandwidth: float) -> float:
    """Returns the highest point of the roofs."""
    roofs = {precision: machine.peak("GFLOP/s", precision) for precision in ("fp32", "fp16")}
    top = max(roofs.values()) or 100 * bandwidth
    axes.plot([LEAST_INTENSITY, top / bandwidth], [LEAST_INTENSITY * bandwidth, top], "k")
    axes.text(3, 3.6 * bandwidth, f"memory: {bandwidth:,.0f} GB/s", ha="right")
    for precision, roof in roofs.items():
        if roof:
            axes.plot([roof / bandwidth, MOST_INTENSITY], [roof, roof], "k")
            text = f"{precision}: {style.number(roof / 1e3)} TFLOP/s"
            axes.text(UNCOUNTED / 1.5, 1.05 * roof, text, ha="right", va="bottom")
    return top


def label_points(figure: Figure, axes: Axes, points: list[Point]) -> None:
    """Each label stands to the right of its point, and as far below as it takes to be clear."""
    line = 1.15 * mpl.rcParams["font.size"] / 72 / (0.8 * figure.get_figheight())
    letter = 0.5 * line * figure.get_figheight() / figure.get_figwidth()
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
    places = [
        (math.log(p.intensity / left, right / left), math.log(p.gflops / low, high / low))
        for p in points
    ]
    taken = [(x - letter, x + letter, y) for x, y in places]
    for point, (x, y) in sorted(zip(points, places), key=lambda pair: -pair[0].gflops):
        name = point.row.name[:40]
        start, end = x + 2.5 * letter, x + (2.5 + len(name)) * letter
        height = y
        while any(a < end and start < b and abs(height - c) < line for a, b, c in taken):
            height -= line / 4
        taken.append((start, end, height))
        axes.annotate(
            name,
            (point.intensity, point.gflops),
            (start, height),
            textcoords="axes fraction",
            va="center",
            fontsize="small",
            bbox={"color": "white", "pad": 0.3, "alpha": 0.8},
            arrowprops={"arrowstyle": "-", "color": "#bbbbbb", "lw": 0.6, "relpos": (0, 0.5)},
        )


def roofline(machine: Machine) -> Figure | None:
    bandwidth = machine.peak("GB/s")
    if not bandwidth:
        return None
    groups = {exercise: points_of(machine, exercise) for exercise in machine.exercises}
    points = [point for group in groups.values() for point in group]
    if not points:
        return None

    figure, (axes,) = style.panels([6.5])
    top = draw_roofs(axes, machine, bandwidth)
    axes.set(xscale="log", yscale="log", xlim=(LEAST_INTENSITY, MOST_INTENSITY))
    axes.set(ylim=(min(point.gflops for point in points) / 5, top * 2), ylabel="GFLOP/s")
    axes.set_xlabel("operations for each byte that the threads request of global memory")
    for turn, (exercise, group) in enumerate(groups.items()):
        mark = MARKS[turn % len(MARKS)]
        for point in group:
            colour = style.KIND_COLOURS[point.row.kind]
            axes.plot(point.intensity, point.gflops, mark, color=colour, ms=5, zorder=3)
        if group:
            axes.plot([], [], mark, color="k", label=title_of(exercise))
    if any(point.intensity == UNCOUNTED for point in points):
        axes.axvspan(UNCOUNTED / 1.3, MOST_INTENSITY, color="#f2f2f2")
        axes.text(UNCOUNTED, 0.02, "bytes not counted", transform=axes.get_xaxis_transform())
    label_points(figure, axes, points)
    axes.legend(loc="upper left")
    axes.grid()
    axes.set_xticks([0.1, 1, 10, 100, 1000])
    style.label_ticks(axes.xaxis, axes.yaxis)
    style.add_key(figure, ((k, style.KIND_COLOURS[k]) for k in ("core", "tuned", "library")))
    return figure
