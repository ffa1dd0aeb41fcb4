"""Rate against size, and the size at which the GPU overtakes the CPU."""

from __future__ import annotations

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from charts import style
from charts.results import Machine, Row, title_of

Curve = dict[int, float]  # throughput by number of elements, from small to large


def best_of(rows: list[Row], *kinds: str, with_copies: bool = False) -> Curve:
    curve: Curve = {}
    for row in rows:
        if row.kind in kinds and (row.total_ms or not with_copies):
            share = row.kernel_ms / row.total_ms if with_copies else 1
            curve[row.elements] = max(curve.get(row.elements, 0), row.throughput * share)
    return dict(sorted(curve.items()))


def overtakes_at(gpu: Curve, cpu: Curve) -> int | None:
    """The least measured size from which the GPU stays ahead."""
    start = None
    for size in sorted(gpu.keys() & cpu.keys(), reverse=True):
        if gpu[size] <= cpu[size]:
            break
        start = size
    return start


def draw(axes: Axes, rows: list[Row]) -> None:
    cpu = best_of(rows, "cpu")
    first_kernel = best_of([row for row in rows if row.name == "multi-block"], "core")
    for name, curve, colour, races_cpu in (
        ("our best kernel", best_of(rows, "core", "tuned"), style.BLUE, True),
        ("with its copies", best_of(rows, "core", "tuned", with_copies=True), style.RED, True),
        ("best library", best_of(rows, "library"), style.ORANGE, False),
        ("multi-block", first_kernel, style.SKY, False),
        ("best on the CPU", cpu, style.GREY, False),
    ):
        label = name
        if races_cpu and curve.keys() & cpu.keys():
            start = overtakes_at(curve, cpu)
            if start is None:
                label += ": does not overtake the CPU"
            else:
                size = next(row.size_text for row in rows if row.elements == start)
                label += f": ahead of the CPU from {size}"
                axes.plot(start, curve[start], "o", ms=11, mfc="none", mew=1.5, color=colour)
        if curve:
            layer, width = (3, 1.2) if races_cpu else (2, 2.8)  # so that neither hides the other
            axes.plot(*zip(*curve.items()), ".-", color=colour, label=label, zorder=layer, lw=width)

    axes.set(xscale="log", yscale="log")
    axes.grid()
    style.label_ticks(axes.xaxis, axes.yaxis)
    axes.legend(fontsize="small", loc="upper left", bbox_to_anchor=(0, -0.16), borderaxespad=0)


def rate_against_size(machine: Machine) -> Figure | None:
    """fp16 is left out, since the CPU's rows are more precise."""
    sweeps = {}
    for exercise in machine.exercises:
        rows = [
            row
            for row in machine.rows(exercise)
            if row.shape and row.precision != "fp16" and "," not in row.name
        ]
        if len({row.elements for row in rows if row.kind != "student"}) > 1:
            sweeps[exercise] = rows
    if not sweeps:
        return None

    figure, panels = style.panels([3.9] * len(sweeps))
    for axes, (exercise, rows) in zip(panels, sweeps.items()):
        draw(axes, rows)
        axes.set(title=title_of(exercise), xlabel=rows[0].size_unit, ylabel=rows[0].throughput_unit)
    return figure
