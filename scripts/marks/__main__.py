"""`grade-class --from`. That script has checked the options, and built the grader."""

from __future__ import annotations

import argparse
import signal
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from . import InputError
from .grading import CHECKOUT, VERDICTS, Grader, GraderError, Points, read_points, unjudged
from .layouts import LAYOUTS, Student, read_download
from .page import page
from .results import Results
from .roster import Roster, read_roster
from .sheets import Row, feedback_files, feedback_zip, first_row, grades_csv, marks_csv
from .text import folded, printable


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="grade-class")
    parser.add_argument("--from", dest="system", choices=LAYOUTS, required=True)
    for option in ("--out", "--points", "--roster"):
        parser.add_argument(option, type=Path)
    for option in ("--file", "--column", "--shard", "--confine", "--resume"):
        parser.add_argument(option, default="")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--pass-on", action="append", default=[])
    parser.add_argument("problem")
    parser.add_argument("download", type=Path)
    return parser.parse_args()


def grade(rows: list[Row], grader: Grader, results: Results, jobs: int) -> None:
    """Students who handed in the very same files share one verdict."""
    answers = {row.answer.digest(): (row.answer, row.student) for row in rows if row.answer}
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = {pool.submit(grader.grade, work[0]): work for work in answers.values()}
        for finished, future in enumerate(as_completed(futures), 1):
            answer, student = futures[future]
            results.keep(answer, future.result())
            count = f"[{finished:{len(str(len(futures)))}}/{len(futures)}]"
            print(count, f"{future.result().verdict:13}", printable(student.name), file=sys.stderr)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def join_roster(rows: list[Row], roster: Roster, system: str, notices: list[str]) -> list[Row]:
    """A row for everyone in the download or the roster, and for each member of a group."""
    matches = [(row, roster.match(row.student, system)) for row in rows]
    claims = Counter(entry for _, entries in matches for entry in entries)
    joined = []
    for row, entries in matches:
        if not entries or any(claims[entry] > 1 for entry in entries):
            where = "Not alone in matching a row of the roster" if entries else "Not in the roster"
            notices.append(f"{where}: {row.student.name} ({row.student.id})")
            joined.append(row)
            continue
        for number, entry in {entry.id: entry for entry in entries}.items():
            late = entry.late if row.student.late is None else row.student.late
            student = replace(row.student, late=late)
            if system != "folders":
                student.name, student.id = entry.name, number
            joined.append(
                replace(row, student=student, entries=[e for e in entries if e.id == number])
            )
    for entry in {entry.id: entry for entry in roster.entries if entry not in claims}.values():
        notices.append(f"Only in the roster: {entry.name} ({entry.id})")
        joined.append(
            Row(Student(entry.name, entry.id), unjudged("missing: nothing was handed in"))
        )
    return joined


def fill_in(roster: Roster, rows: list[Row], points: Points, notices: list[str]) -> None:
    for row in rows:
        score = row.result.score(points)
        for entry in row.entries:
            if roster.is_exempt(entry):
                notices.append(
                    f"Left as {entry.cells[roster.column]} in the roster: {entry.name} ({entry.id})"
                )
            elif score is not None:
                roster.fill_in(entry, score / sum(points.values()))


def mark_class(arguments: argparse.Namespace) -> int:
    system, problem = arguments.system, CHECKOUT / arguments.problem
    roster = read_roster(arguments.roster, arguments.column) if arguments.roster else None
    if roster and system not in (roster.system, "folders"):
        raise InputError(f"the roster is from {roster.system}, but the download from {system}")
    students, strays = read_download(arguments.download, system, arguments.out)
    grader = Grader(arguments.problem, arguments.pass_on, bool(arguments.confine))
    points = replace(grader, options=["--no-nvcc"]).own_points()
    points = read_points(arguments.points, points) if arguments.points else points
    results = Results(arguments.out, problem.name)

    rows = [first_row(student, problem, arguments.file) for student in students]
    shard, shards = map(int, arguments.shard.split("/"))
    mine = rows[shard - 1 :: shards]
    kept = [results.recall(row.answer) if row.answer and arguments.resume else None for row in mine]
    fresh = [row for row, result in zip(mine, kept) if not result or result.verdict == "not-judged"]
    grade(fresh, grader, results, arguments.jobs)

    notices = [f"Passed over, since it is no student's: {stray}" for stray in strays]
    with results.locked():  # every shard writes the sheets as it ends, so the last completes them
        for row in rows:
            row.result = (results.recall(row.answer) if row.answer else None) or row.result
            if row.result.verdict == "not-judged" and row in mine:
                notices.append(f"No mark for {row.student.name}: {row.result.reason}")
        if roster:
            rows = join_roster(rows, roster, system, notices)
            fill_in(roster, rows, points, notices)
        rows.sort(key=lambda row: (folded(row.student.name), row.student.id))
        sheets: dict[str, str | bytes | None] = {
            "marks.csv": marks_csv(rows, points),
            "upload.csv": roster.as_csv() if roster else None,
            "feedback.zip": feedback_zip(rows, points) if system != "folders" else None,
            "grades.csv": grades_csv(rows),
            "grades.html": page(problem.name, rows, points, notices),
        }
        results.write({**feedback_files(rows, points), **sheets})

    totals = [sum(row.result.verdict == verdict for row in rows) for verdict in VERDICTS]
    print("{} passed, {} failed, {} not attempted, {} not judged.".format(*totals))
    for notice in notices:
        print(printable(notice))
    if roster:
        print(f"upload.csv has the marks under '{printable(roster.rows[0][roster.column])}'.")
    print(
        f"See {', '.join(name for name in sheets if sheets[name])} and feedback/ in {arguments.out}"
    )
    return 3 if any(row.result.verdict == "not-judged" for row in mine) else 0


def main() -> int:
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    try:
        return mark_class(parse_arguments())
    except (InputError, GraderError, OSError) as error:
        print(f"grade-class: {printable(str(error))}", file=sys.stderr)
        return 3 if isinstance(error, GraderError) else 2
    except KeyboardInterrupt:
        print(
            "grade-class: stopped. The last results are as they were; --resume goes on.",
            file=sys.stderr,
        )
        return 130


if __name__ == "__main__":
    sys.exit(main())
