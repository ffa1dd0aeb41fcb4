"""Reading the exercises' CSV files."""

from __future__ import annotations

import csv
import math
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
KINDS = ("cpu", "core", "tuned", "library", "student")
TEXT_COLUMNS = (
    "exercise",
    "variant",
    "kind",
    "backend",
    "device",
    "size",
    "precision",
    "rate_unit",
    "status",
)
NUMBER_COLUMNS = ("kernel_ms", "total_ms", "rate", "peak_pct")

# A row that was run with other options than these says so in its name.
USUAL_OPTIONS = {
    "method": ("cg",),
    "precond": ("none",),
    "storage": ("csr", "host"),
    "block": ("256", "16x16"),
}


class ReportError(Exception):
    """Something that the user can put right."""


def title_of(exercise: str) -> str:
    """From its lesson's heading, such as "# 1. Vector add: threads, blocks and copies"."""
    lesson = TOP / exercise / "README.md"
    heading = lesson.exists() and re.match(r"# \d+\. ([^:\n]+)", lesson.read_text("utf-8"))
    return heading[1] if heading else exercise


@dataclass(frozen=True)
class Row:
    """A variant that passed at one size. A figure that does not apply is 0."""

    exercise: str
    name: str
    kind: str
    size: str
    precision: str
    unit: str
    pinned: bool
    copies_itself: bool  # so its kernel_ms is another row's
    kernel_ms: float
    total_ms: float
    rate: float
    peak_pct: float

    @property
    def iterates(self) -> bool:
        """A solver's size is the side of a square grid."""
        return self.unit == "iter/s"

    @property
    def shape(self) -> tuple[int, ...]:
        """Empty for a matrix from a file."""
        parts = self.size.split("x")
        numeric = all(re.fullmatch("[1-9][0-9]{0,17}", part) for part in parts)
        if not numeric or len(parts) > (1 if self.iterates else 3):
            return ()
        return tuple(map(int, parts)) * (2 if self.iterates else 1)

    @property
    def elements(self) -> int:
        return math.prod(self.shape)

    @property
    def throughput(self) -> float:
        """The rate, in a unit that means the same at every size."""
        return self.rate * self.elements / 1e9 if self.iterates else self.rate

    @property
    def throughput_unit(self) -> str:
        return "billions of unknowns × iterations a second" if self.iterates else self.unit

    @property
    def size_unit(self) -> str:
        if self.iterates:
            return "unknowns"
        return ("elements", "entries of the matrix", "multiply-adds")[len(self.shape) - 1]

    @property
    def size_text(self) -> str:
        if not self.shape:
            return self.size
        if len(self.shape) == 1:
            return f"{self.shape[0]:,}"
        if len(set(self.shape)) == 1:
            return f"{self.shape[0]}{'²³'[len(self.shape) - 2]}"
        return " × ".join(map(str, self.shape))


@dataclass
class Machine:
    """The rows of one device in one file."""

    name: str
    backend: str
    results: dict[tuple[str, str, str, bool], Row] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    only: str = ""  # an exercise. The others' rows then give nothing but the card's peaks.

    @property
    def emulated(self) -> bool:
        return self.backend == "emu"

    @property
    def estimated(self) -> bool:
        return self.backend == "estimate"

    @property
    def exercises(self) -> list[str]:
        names = {row.exercise for row in self.results.values()}
        return sorted(name for name in names if self.only in ("", name))

    def peak(self, unit: str, precision: str = "") -> float:
        """The card's peak, worked back from the row that came nearest to it. 0 if none says."""
        rows = [
            r for r in self.results.values() if r.unit == unit and precision in ("", r.precision)
        ]
        best = max(rows, key=lambda row: row.peak_pct, default=None)
        return 100 * best.rate / best.peak_pct if best and best.peak_pct else 0

    def whole_jobs(self, exercise: str) -> list[Row]:
        """Where only some rows used pinned memory, their names say so."""
        rows = [row for row in self.results.values() if row.exercise == exercise]
        mixed = any(row.kind != "cpu" and not row.pinned for row in rows)
        return [replace(r, name=f"{r.name}, pinned") if mixed and r.pinned else r for r in rows]

    def rows(self, exercise: str) -> list[Row]:
        """Those with a kernel time of their own."""
        return [row for row in self.whole_jobs(exercise) if not row.copies_itself]

    def largest_runs(self, exercise: str) -> list[Row]:
        """Each variant's row at the largest size that it ran. A matrix file has no size."""
        rows = sorted(self.rows(exercise), key=lambda row: row.elements)
        return list({row.name: row for row in rows if row.shape}.values())

    def tables(self, exercise: str) -> list[list[Row]]:
        """Rows of one size each: where most variants last met, the largest, and every file."""
        tables: dict[str, list[Row]] = {}
        for row in sorted(self.rows(exercise), key=lambda row: row.elements):
            tables.setdefault(row.size, []).append(row)
        sized = [rows for rows in tables.values() if rows[0].shape]
        slow = [rows for rows in sized if any(row.name == "one-thread" for row in rows)]
        chosen = slow[-1:] if slow[-1:] != sized[-1:] else []
        return chosen + sized[-1:] + [rows for rows in tables.values() if not rows[0].shape]


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def figure(cells: dict[str, str], column: str) -> float:
    try:
        number = float(cells[column] or 0)
    except ValueError:
        number = math.nan
    if not (number == 0 or 1e-30 < number < 1e30):
        raise ValueError(f"{column} is {cells[column]!r}, which is no measurement")
    return number


def name_with_options(cells: dict[str, str]) -> str:
    unusual = [
        cells[column]
        for column, usual in USUAL_OPTIONS.items()
        if cells.get(column) and cells[column] not in usual
    ]
    return printable(", ".join([cells["variant"], *unusual]))


def add_row(machine: Machine, cells: dict[str, str]) -> None:
    if not re.fullmatch("[A-Za-z0-9_-]{1,60}", cells["exercise"]):
        raise ValueError(f"{cells['exercise']!r} is no exercise's name")
    if cells["kind"] not in KINDS:
        raise ValueError(f"{cells['kind']!r} is no kind of this course")
    size = printable(re.sub("^'(?=[-=+@])", "", cells["size"]))  # the guard against spreadsheets
    row = Row(
        cells["exercise"],
        name_with_options(cells),
        cells["kind"],
        size,
        cells["precision"],
        printable(cells["rate_unit"]),
        cells.get("pinned") == "1",
        cells.get("storage") == "host",
        *(figure(cells, column) for column in NUMBER_COLUMNS),
    )
    if cells["status"] == "fail":
        machine.failures.append(f"{row.exercise}: {row.name} at {size}")
    elif cells["status"] == "pass" and row.kernel_ms and row.rate:
        machine.results[row.exercise, row.name, size, row.pinned] = row


def read_file(path: Path) -> list[Machine]:
    machines: dict[str, Machine] = {}
    with path.open(newline="", encoding="utf-8-sig", errors="replace") as file:
        reader = csv.DictReader(file)
        try:
            for column in TEXT_COLUMNS + NUMBER_COLUMNS:
                if column not in (reader.fieldnames or ()):
                    raise ValueError(f"it has no column {column}; an exercise's --csv writes one")
            for cells in reader:
                if None in cells or None in cells.values():
                    raise ValueError("the row's cells do not match the header")
                if cells["exercise"] != "exercise":  # files joined with cat repeat the header
                    backend, name = cells["backend"], printable(cells["device"])
                    name += ", ESTIMATED" if backend == "estimate" else ""
                    add_row(machines.setdefault(name, Machine(name, backend)), cells)
        except (ValueError, csv.Error) as error:
            raise ReportError(f"{path}:{reader.line_num}: {error}") from None
    if timed := [machine for machine in machines.values() if machine.results]:
        return timed
    raise ReportError(f"{path} has no row that passed and was timed")


def read_machines(paths: list[Path]) -> list[Machine]:
    """Files of one device are merged if they hold different exercises, and otherwise compared."""
    machines: list[Machine] = []
    for path in paths:
        for new in read_file(path):
            twins = [old for old in machines if old.name == new.name]
            if twins and not set(twins[0].exercises) & set(new.exercises):
                twins[0].results.update(new.results)
                twins[0].failures += new.failures
                continue
            if twins:
                new.name += f" ({printable(str(path))})"
            machines.append(new)
    return machines


def keep_only(machines: list[Machine], wanted: str) -> list[Machine]:
    """`wanted` is an exercise's name or its number."""
    names = sorted({name for machine in machines for name in machine.exercises})
    chosen = [name for name in names if name == wanted or name.startswith(f"ex{wanted}_")]
    if not chosen:
        raise ReportError(f"no row is of exercise '{wanted}'; there are {', '.join(names)}")
    for machine in machines:
        machine.only = chosen[0]
        machine.failures = [text for text in machine.failures if text.startswith(chosen[0] + ":")]
    return [machine for machine in machines if machine.exercises]
