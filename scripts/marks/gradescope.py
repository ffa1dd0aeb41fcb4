"""Gradescope's autograder: `pack` makes its zip, and `run` is what the container runs."""

from __future__ import annotations

import json
import os
import pwd
import sys
import zipfile
from pathlib import Path
from typing import Any

from . import InputError
from .files import folder_files
from .grading import CHECKOUT, Grader, GraderError, Points, read_points
from .layouts import Student
from .sheets import Row, first_row

# The default container has 768 MB, which the grader and Python share with the submission.
# Its processor may be slow, and a right answer must not run out of time.
OPTIONS = ["--no-nvcc", "--memory-limit", "600", "--time-limit", "60"]


def pack(source: Path, problem: str, target: Path, points_file: str) -> None:
    points = Grader(problem, OPTIONS).own_points()
    points = read_points(Path(points_file), points) if points_file else points
    draft = target.with_suffix(".draft")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("points.json", json.dumps(points, indent=1))
        for path in sorted(source.rglob("*")):
            archive.write(path, path.relative_to(source))
    draft.replace(target)


def results_json(row: Row, points: Points) -> dict[str, Any]:
    """Every format is text, so that nothing a student prints is taken for HTML."""
    result = row.result
    timed = result.verdict == "pass" and result.estimated_ms is not None
    return {
        "score": result.score(points) or 0,
        "output": row.feedback(points),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "extra_data": {"verdict": result.verdict},
        "tests": [
            {
                "name": name,
                "score": worth if name in result.passed else 0,
                "max_score": worth,
                "status": "passed" if name in result.passed else "failed",
                "output": result.why.get(name) or result.reason,
            }
            for name, worth in points.items()
        ],
        "leaderboard": [
            {"name": "Estimated time, ms", "value": result.estimated_ms, "order": "asc"}
        ]
        if timed
        else [],
    }


def grade_as_nobody(submission: Path, problem: str) -> Row:
    row = first_row(Student("", "", list(folder_files(submission))), CHECKOUT / problem)
    if not row.answer:
        return row
    nobody = pwd.getpwnam("nobody")
    environment = {"PATH": os.environ["PATH"], "BACKEND": "emu"}
    user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": [], "env": environment}
    result = Grader(problem, OPTIONS, as_user=user).grade(row.answer)
    # The commands that repeat a failure are for the student's own checkout.
    result.feedback = result.feedback.replace(f" {problem} ", f" {Path(problem).name} ")
    return Row(row.student, result, row.answer)


def run(root: Path, problem: str) -> None:
    os.umask(0o022)
    (root / "results").mkdir(exist_ok=True)
    (root / "results").chmod(0o700)
    points = json.loads((root / "source/points.json").read_bytes())
    results = results_json(grade_as_nobody(root / "submission", problem), points)
    (root / "results/results.json").write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    try:
        if sys.argv[1] == "pack":
            pack(Path(sys.argv[2]), sys.argv[3], Path(sys.argv[4]), sys.argv[5])
        else:
            run(Path(sys.argv[2]), sys.argv[3])
    except (InputError, GraderError) as error:
        print(f"gradescope: {error}", file=sys.stderr)
        sys.exit(2)
