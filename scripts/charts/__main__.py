"""Draws result CSV files as one HTML page, or one chart as a picture."""

from __future__ import annotations

import argparse
import io
import sys
from pathlib import Path

from matplotlib.figure import Figure

from charts import bars, page, style
from charts.results import Machine, ReportError, keep_only, printable, read_machines


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/report", description=__doc__)
    parser.add_argument("csv", nargs="+", type=Path, help="from `make measure`, or from --csv")
    parser.add_argument(
        "--out", type=Path, default="report.html", help="a .html, .png, .svg or .pdf file"
    )
    parser.add_argument("--chart", choices=page.TEXTS, default="ladder", help="for a picture")
    parser.add_argument("--exercise", metavar="EX", help="that one alone, each chart as a slide")
    parser.add_argument("--solver", type=Path, help="bin/emu/ex4_cg, for the convergence charts")
    return parser.parse_args()


def one_chart(name: str, machines: list[Machine], program: Path | None) -> Figure:
    if name in page.OF_THE_SOLVER:
        if not program:
            raise ReportError(f"the chart '{name}' needs --solver bin/emu/ex4_cg")
        return page.OF_THE_SOLVER[name](program)
    if name != "ladder" and len(machines) > 1:
        raise ReportError(f"the chart '{name}' is of one machine; give one machine's files")
    if name != "times" and any(machine.emulated for machine in machines):
        raise ReportError(f"the chart '{name}' needs a GPU's times, as in docs/results/h100.csv")

    figure = bars.ladder(machines) if len(machines) > 1 else page.chart_of(name, machines[0])
    if figure is None:
        raise ReportError(f"there are too few rows for the chart '{name}'; `make measure` has all")
    return figure


def render(arguments: argparse.Namespace) -> bytes:
    form = arguments.out.suffix[1:]
    if form not in ("html", "png", "svg", "pdf"):
        raise ReportError(f"--out '{arguments.out}' must end in .html, .png, .svg or .pdf")
    machines = read_machines(arguments.csv)
    if arguments.exercise:
        machines = keep_only(machines, arguments.exercise)
    if arguments.out.exists() and any(map(arguments.out.samefile, arguments.csv)):
        raise ReportError(f"--out '{arguments.out}' is one of the inputs")
    if form == "html":
        return page.report(machines, arguments.solver).encode()
    picture = io.BytesIO()
    one_chart(arguments.chart, machines, arguments.solver).savefig(picture, format=form, dpi=130)
    return picture.getvalue()


def main() -> int:
    arguments = parse_arguments()
    style.set_up(slides=bool(arguments.exercise))
    try:
        arguments.out.write_bytes(render(arguments))
    except (ReportError, OSError) as error:
        problem = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
        print(f"report: {printable(str(problem))}", file=sys.stderr)
        return 2
    print(f"Wrote {printable(str(arguments.out))}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
