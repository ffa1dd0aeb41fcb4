"""How the solvers converge. That is the same on every machine, so these run on the CPU."""

from __future__ import annotations

import csv
import subprocess
import tempfile
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from charts import style
from charts.results import ReportError

GRIDS = (16, 32, 64)

# Some of these lie on one curve, so their lines differ in more than colour.
METHODS = {
    "gmres": "-",
    "orthomin": "o",
    "orthodir": "x",
    "orthores": "-",
    "bicg": "-",
    "gmres --restart 0": "--",
    "cg": "s",
}
METHODS_GRID, WINDS = 32, (0, 5)


def solve(program: Path, *options: str) -> tuple[list[float], list[float]]:
    """The residual of each iteration, and x."""
    with tempfile.TemporaryDirectory() as folder:
        history, x = Path(folder, "history.csv"), Path(folder, "x.mtx")
        command = [str(program.absolute()), "--variant", "cpu", "--repeat", "1", *options]
        ran = subprocess.run(
            [*command, "--history", history, "--out", x], capture_output=True, text=True
        )
        if ran.returncode != 0:
            raise ReportError(f"{' '.join(command)} failed: {ran.stderr.strip()}")
        rows = csv.DictReader(history.read_text().splitlines())
        residuals = [float(row["residual"]) for row in rows if row["variant"] == "cpu"]
        _, *values = (line for line in x.read_text().splitlines() if not line.startswith("%"))
        return residuals, list(map(float, values))


def label_residuals(axes: Axes, title: str) -> None:
    axes.set(yscale="log", xlabel="iteration", ylabel="‖b − Ax‖ / ‖b‖", title=title)
    axes.yaxis.set_major_formatter(lambda value, _: f"{value:.0e}")
    axes.grid()
    axes.legend()


def residual_and_solution(program: Path) -> Figure:
    figure, (left, right) = style.panels([3.4, 3.4])
    for grid, colour in zip(GRIDS, style.COLOURS):
        plain, x = solve(program, "--size", str(grid))
        jacobi, _ = solve(program, "--size", str(grid), "--precond", "jacobi")
        left.plot(plain, color=colour, label=f"{grid} × {grid}")
        left.plot(jacobi, "--", color=colour, label=f"{grid} × {grid}, Jacobi")
    label_residuals(left, "CG's residual")

    rows = [x[first : first + grid] for first in range(0, len(x), grid)]
    image = right.imshow(rows, origin="lower", extent=(0, 1, 0, 1), cmap="inferno")
    figure.colorbar(image, ax=right, label="temperature, u")
    right.set(title=f"The solution at {grid} × {grid}", xlabel="x", ylabel="y")
    return figure


def methods(program: Path) -> Figure:
    figure, panels = style.panels([3.4] * len(WINDS))
    for axes, wind in zip(panels, WINDS):
        problem = f"--size {METHODS_GRID} --wind {wind}"
        for turn, ((method, line), colour) in enumerate(zip(METHODS.items(), style.COLOURS)):
            if method == "cg" and wind:
                continue
            residuals, _ = solve(program, *f"{problem} --method {method}".split())
            marks = (turn % 2 * 4, 8)  # neighbours take turns
            axes.plot(residuals, line, color=colour, label=method, markevery=marks, ms=4)
        label_residuals(axes, f"{program.name} {problem}")
    return figure
