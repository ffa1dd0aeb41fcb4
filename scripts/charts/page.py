"""The report: one HTML file, with its charts inside it."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable
from html import escape
from pathlib import Path

from matplotlib.figure import Figure

from charts import bars, roofline, scaling, solver
from charts.results import Machine

HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Kernel Ladder report</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 66em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em; border-bottom: 1px solid #ccc } h3 { margin-bottom: 0 }
p { max-width: 50em } img { width: 100% } .note { background: #fff4d6; padding: .6em 1em }
</style>
<h1>Kernel Ladder report</h1>
"""

# A title and a caption for each chart.
TEXTS = {
    "ladder": (
        "The ladder",
        "Each variant's rate at the largest size that it ran. Copies are not counted.",
    ),
    "times": (
        "Time by variant",
        "Kernel time on a log scale: each grid line is a factor of ten. The slow rungs meet the "
        "others at a size that one thread can manage.",
    ),
    "copies": (
        "Kernel against copies",
        "The time from inputs on the host to the result on the host. The more work a problem does "
        "on each byte, the less the copies matter.",
    ),
    "sizes": (
        "Rate against size",
        "A ring marks the size from which the GPU stays ahead of the CPU. Each curve takes the "
        "best variant at each size. fp16 is left out.",
    ),
    "roofline": (
        "Roofline",
        "Each rung stands by the bytes that its threads request, as the emulator counts them. "
        "Reuse moves a rung to the right, from under the memory's slope to under a flat roof of "
        "arithmetic. A rung above the slope owes that to the caches. The emulator cannot run the "
        "libraries or Hopper's instructions, so it counts a rung that could choose those on its "
        "other path. The fp32 splits run on the fp16 units.",
    ),
    "solution": (
        "Conjugate gradients",
        "Halving the mesh width about doubles the iterations. This is the same on every machine.",
    ),
    "methods": (
        "Beyond CG",
        "With no wind the matrix is symmetric, and BiCG is CG. With wind CG cannot run. The other "
        "four keep a history, and restart every 30 iterations. GMRES, Orthomin and Orthodir lie on "
        "one curve, as theory says.",
    ),
}

OF_ONE_MACHINE: dict[str, Callable[[Machine], Figure | None]] = {
    "ladder": lambda machine: bars.ladder([machine]),
    "times": bars.times,
    "copies": bars.copies,
    "sizes": scaling.rate_against_size,
    "roofline": roofline.roofline,
}
OF_THE_SOLVER = {"solution": solver.residual_and_solution, "methods": solver.methods}


def chart_of(name: str, machine: Machine) -> Figure | None:
    """With the machine's name, which says if the times are estimates, wherever the picture goes."""
    figure = OF_ONE_MACHINE[name](machine)
    if figure is not None:
        figure.suptitle(machine.name, fontweight="bold")
    return figure


def section(chart: str, figure: Figure | None) -> str:
    if figure is None:
        return ""
    title, caption = map(escape, TEXTS[chart])
    picture = io.BytesIO()
    figure.savefig(picture, format="svg", metadata={"Date": None})
    source = "data:image/svg+xml;base64," + base64.b64encode(picture.getvalue()).decode()
    return f'<h3>{title}</h3>\n<p>{caption}</p>\n<img alt="{title}" src="{source}">\n'


def note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>\n'


def machine_part(machine: Machine) -> str:
    html = f"<h2>{escape(machine.name)}</h2>\n"
    if machine.failures:
        html += note("These failed, and have no time: " + "; ".join(machine.failures))
    if machine.emulated:
        warning = "These are the emulator's times. They show what ran, and say nothing of a GPU."
        return html + note(warning) + section("times", bars.times(machine))
    if machine.estimated:
        html += note("No card ran these: they are estimates. docs/estimates.md gives their errors.")
    return html + "".join(section(name, chart_of(name, machine)) for name in OF_ONE_MACHINE)


def report(machines: list[Machine], program: Path | None) -> str:
    html = HEAD
    cards = [machine for machine in machines if not machine.emulated]
    if len(cards) > 1:
        html += "<h2>The machines compared</h2>\n" + section("ladder", bars.ladder(cards))
    html += "".join(map(machine_part, machines))
    if program and machines[0].only in ("", program.name):
        html += "<h2>Convergence</h2>\n"
        html += "".join(section(name, draw(program)) for name, draw in OF_THE_SOLVER.items())
    return html + "</html>\n"
