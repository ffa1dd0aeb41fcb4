"""Moodle's grading worksheet and Canvas's gradebook: who is in one, and a copy with the marks."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from . import InputError
from .layouts import Student
from .text import folded, parse_number, read_text, some_of

# The columns by which a folder may be named.
IDENTITIES = ("id number", "username", "email address", "sis user id", "sis login id")


@dataclass(eq=False)
class Entry:
    """A student's row in the roster."""

    cells: list[str]
    name: str
    id: str
    maximum: float
    aliases: set[str]
    groups: frozenset[str] = frozenset()  # what may be the name of their group
    late: bool | None = None


@dataclass
class Roster:
    system: str
    rows: list[list[str]]  # from the headings on
    entries: list[Entry]
    column: int  # of the marks
    delimiter: str = ","
    decimal_mark: str = "."

    def match(self, student: Student, system: str) -> list[Entry]:
        """The student's row, or those of a group's members."""
        if system != "folders":
            members = [entry for entry in self.entries if folded(student.name) in entry.groups]
            return members or [entry for entry in self.entries if entry.id == student.id]
        found = [entry for entry in self.entries if folded(student.name) in entry.aliases]
        return found if len({entry.id for entry in found}) == 1 else []

    def is_exempt(self, entry: Entry) -> bool:
        """Canvas says so of one who is excused, or was not set the assignment."""
        return entry.cells[self.column].strip().upper() in ("EX", "N/A")

    def fill_in(self, entry: Entry, share: float) -> None:
        mark = min(round(share * entry.maximum + 1e-9, 2), entry.maximum)
        text = f"{mark:.2f}" if mark == round(mark, 2) else repr(mark)
        entry.cells[self.column] = text.replace(".", self.decimal_mark)

    def as_csv(self) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        return text.getvalue()


def cell(headings: list[str], row: list[str], name: str) -> str:
    return row[headings.index(name)].strip() if name in headings else ""


def aliases(headings: list[str], row: list[str], *names: str) -> set[str]:
    known = {*names, *(cell(headings, row, heading) for heading in IDENTITIES)}
    return {folded(form) for name in known if name for form in (name, name.split("@")[0])}


# ---- Moodle ----


def participant(text: str) -> str:
    """123, from "Participant 123" in any language."""
    match = re.fullmatch(r"[^\W\d][^\d,;\t]*(\d+)", text.strip())
    return match[1] if match else ""


def moodle_maximum_column(headings: list[str], students: list[list[str]]) -> int:
    if "maximum grade" in headings:
        return headings.index("maximum grade")
    # In another language it is the last column that holds the same number for everyone.
    for column in reversed(range(3, len(headings))):
        values = {parse_number(row[column]) for row in students}
        if len(values) == 1 and values.pop() and "scale" not in headings:
            return column
    raise InputError("the worksheet has no maximum grade: set the assignment's grade type to Point")


def moodle_roster(rows: list[list[str]], identifier: int) -> Roster:
    headings = list(map(folded, rows[0]))
    students = [row for row in rows[1:] if participant(row[identifier])]
    maximum = moodle_maximum_column(headings, students)
    in_english = "grade" in headings
    entries = []
    for row in students:
        number = participant(row[identifier])
        name = cell(headings, row, "full name") or row[identifier if headings[1] == "status" else 1]
        most = parse_number(row[maximum])
        if not most:
            raise InputError(
                f"the maximum grade of {name}, '{row[maximum]}', is not a number above 0"
            )
        status = cell(headings, row, "status") if in_english else ""
        late = bool(re.search(r"\blate\b", status, re.IGNORECASE)) if status else None
        group = [cell(headings, row, "group")] if in_english else row[2:maximum]
        groups = frozenset(folded(text.replace("_", " ")) for text in group if text)
        entries.append(
            Entry(row, name, number, most, aliases(headings, row, name, number), groups, late)
        )
    # Moodle expects commas, and takes a decimal point in every language.
    return Roster("moodle", rows, entries, headings.index("grade") if in_english else maximum - 1)


# ---- Canvas ----


def canvas_column(headings: list[str], wanted: str) -> int:
    """An assignment's heading is its title and its number: "Lab 2 (1234)"."""
    forms = {
        column: (folded(heading), *match.groups())
        for column, heading in enumerate(headings)
        if (match := re.fullmatch(r"(.*) \((\d+)\)", folded(heading)))
    }
    name = folded(wanted)
    found = [column for column in forms if not name or name in forms[column]] or [
        column
        for column in forms
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", forms[column][1])
    ]
    if len(found) != 1:
        choices = some_of([f"'{headings[column]}'" for column in found or forms], 12)
        raise InputError(
            f"--column must name one assignment of the gradebook: {choices or 'it has none'}"
        )
    return found[0]


def canvas_roster(rows: list[list[str]], delimiter: str, wanted: str) -> Roster:
    headings = list(map(folded, rows[0]))
    column = canvas_column(rows[0], wanted)
    possible = next((row[column] for row in rows if "points possible" in map(folded, row)), "")
    most = parse_number(possible)
    if not most:
        raise InputError(
            f"the gradebook's row of Points Possible has '{possible}' for '{rows[0][column]}': "
            "it needs a number above 0, with no separator of thousands"
        )
    entries = []
    for row in rows[1:]:
        if number := re.sub(r"[.,]0+$", "", cell(headings, row, "id")):
            parts = (
                cell(headings, row, heading) for heading in ("student", "lastname", "firstname")
            )
            name = ", ".join(filter(None, parts))
            spoken = " ".join(reversed(name.split(", ")))
            entries.append(
                Entry(row, name, number, most, aliases(headings, row, name, spoken, number))
            )
    # Canvas reads decimal commas in a file with semicolons, so such a file keeps them.
    decimal_mark = "," if "," in possible else "."
    return Roster("canvas", rows, entries, column, delimiter.replace("\t", ","), decimal_mark)


# ---- Either ----


def read_roster(path: Path, column: str) -> Roster:
    text = read_text(path)
    csv.field_size_limit(len(text) + 1)  # a worksheet holds all that students typed in
    for delimiter in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error:
            continue
        rows = [row for row in rows if "".join(row).strip()]
        for top, row in enumerate(rows[:11]):  # a title may have been put above the headings
            headings = list(map(folded, row))
            table = [cells + [""] * (len(row) - len(cells)) for cells in rows[top:]]
            if "id" in headings and {"student", "lastname"} & set(headings):
                return canvas_roster(table, delimiter, column)
            identifier = headings.index("identifier") if "identifier" in headings else 0
            below = table[1:] if "identifier" in headings else table[1:2]
            if sum(map(bool, headings)) >= 4 and any(participant(r[identifier]) for r in below):
                return moodle_roster(table, identifier)
    raise InputError(f"'{path}' is neither Moodle's grading worksheet nor Canvas's gradebook")
