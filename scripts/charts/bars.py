"""The charts with a bar for each variant."""

from __future__ import annotations

from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from charts import style
from charts.results import Machine, Row, title_of

BAR_HEIGHT = 0.21  # inches


@dataclass
class Bar:
    row: Row
    value: float
    text: str
    colour: str
    estimated: bool
    place: int = 0  # within its name's group


def name_the_bars(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), [name[:40] for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def draw_on_log_scale(axes: Axes, bars: list[Bar], *, as_time: bool = False) -> None:
    names = list(dict.fromkeys(shown_name(bar.row) for bar in bars))
    height = 0.8 / (1 + max(bar.place for bar in bars))
    letters = "small" if height > 0.5 else 8  # two machines' labels must fit one row
    for bar in bars:
        middle = names.index(shown_name(bar.row)) - 0.4 + (bar.place + 0.5) * height
        hatch, mark = ("///", "~") if bar.estimated else ("", "")
        drawn = axes.barh(middle, bar.value, height, color=bar.colour, hatch=hatch, ec="w", lw=0)
        axes.bar_label(drawn, [mark + bar.text], padding=3, fontsize=letters)
    low, high = min(bar.value for bar in bars) / 3, max(bar.value for bar in bars)
    axes.set_xscale("log")
    axes.set_xlim(low, high * (high / low) ** 0.25)  # room for the labels
    axes.grid(axis="x")
    style.label_ticks(axes.xaxis, text=style.duration if as_time else style.short_number)
    name_the_bars(axes, names)


def add_kinds(figure: Figure, machine: Machine) -> None:
    kinds = {row.kind for exercise in machine.exercises for row in machine.rows(exercise)}
    style.add_key(figure, (entry for entry in style.KIND_COLOURS.items() if entry[0] in kinds))


def shown_name(row: Row) -> str:
    return f"{row.name} (fp16)" if row.precision == "fp16" and "fp16" not in row.name else row.name


def table_title(row: Row) -> str:
    return f"{title_of(row.exercise)}, {row.size_text[:40]}"


def ladder(machines: list[Machine]) -> Figure | None:
    """Each variant's rate at the largest size that it ran, on one machine or several."""
    tops: dict[str, list[tuple[int, Row]]] = {}  # by exercise, each with its machine's place
    for place, machine in enumerate(machines):
        for exercise in machine.exercises:
            for row in machine.largest_runs(exercise):
                tops.setdefault(exercise, []).append((place, row))
    if not tops:
        return None

    figure, panels = style.panels([BAR_HEIGHT * len(tops[exercise]) for exercise in sorted(tops)])
    colours = style.COLOURS * len(machines)
    for axes, exercise in zip(panels, sorted(tops)):
        largest = max((row for _, row in tops[exercise]), key=lambda row: row.elements)
        bars = []
        for place, row in tops[exercise]:
            text = style.number(row.throughput)
            if row.size != largest.size:
                text += f"  (at {row.size_text})"
            colour = colours[place] if len(machines) > 1 else style.KIND_COLOURS[row.kind]
            bars.append(Bar(row, row.throughput, text, colour, machines[place].estimated, place))
        draw_on_log_scale(axes, bars)
        axes.set(title=table_title(largest), xlabel=f"{largest.throughput_unit} (log scale)")
    if len(machines) == 1:
        add_kinds(figure, machines[0])
    else:
        style.add_key(figure, zip((machine.name for machine in machines), colours))
    return figure


def times(machine: Machine) -> Figure | None:
    tables = [rows for exercise in machine.exercises for rows in machine.tables(exercise)]
    if not tables:
        return None
    figure, panels = style.panels([BAR_HEIGHT * len(rows) for rows in tables])
    for axes, rows in zip(panels, tables):
        bars = []
        for row in rows:
            text, colour = style.duration(row.kernel_ms), style.KIND_COLOURS[row.kind]
            bars.append(Bar(row, row.kernel_ms, text, colour, machine.estimated))
        draw_on_log_scale(axes, bars, as_time=True)
        axes.set_title(table_title(rows[0]))
    add_kinds(figure, machine)
    return figure


def copies(machine: Machine) -> Figure | None:
    """Kernel and copies end to end, at each exercise's largest size."""
    tables = []
    for exercise in machine.exercises:
        on_gpu = [row for row in machine.whole_jobs(exercise) if row.total_ms and row.shape]
        if on_gpu:
            largest = max(on_gpu, key=lambda row: row.elements)
            tables.append([row for row in on_gpu if row.size == largest.size])
    if not tables:
        return None

    figure, panels = style.panels([BAR_HEIGHT * len(rows) for rows in tables])
    for axes, rows in zip(panels, tables):
        places = range(len(rows))
        whole = axes.barh(places, [row.total_ms for row in rows], color=style.ORANGE)
        axes.barh(places, [0 if r.copies_itself else r.kernel_ms for r in rows], color=style.BLUE)
        shares = [
            "overlapped" if r.copies_itself else f"kernel {r.kernel_ms / r.total_ms:.1%}"
            for r in rows
        ]
        axes.bar_label(whole, shares, padding=3, fontsize="small")
        axes.set_xlim(0, 1.25 * max(row.total_ms for row in rows))
        axes.set(title=table_title(rows[0]), xlabel="ms")
        name_the_bars(axes, [shown_name(row) for row in rows])
    pinned = " from pinned memory" if all(row.pinned for rows in tables for row in rows) else ""
    style.add_key(figure, [("kernel", style.BLUE), (f"copies{pinned} and set-up", style.ORANGE)])
    return figure
