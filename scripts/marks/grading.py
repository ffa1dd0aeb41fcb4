"""Runs scripts/grade on an answer, and turns its JSON into a mark."""

from __future__ import annotations

import json
import math
import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import InputError
from .answer import Answer
from .text import folded, format_number, parse_number, printable, read_text, some_of

CHECKOUT = Path(__file__).resolve().parents[2]
VERDICTS = ("pass", "fail", "not-attempted", "not-judged")

Points = dict[str, float]  # for each level, in order


@dataclass
class Result:
    verdict: str
    reason: str
    feedback: str = ""
    mistake: str = ""
    passed: list[str] = field(default_factory=list)  # the levels reached
    why: dict[str, str] = field(default_factory=dict)  # for each level
    points: Points = field(default_factory=dict)  # the problem's own
    estimated_ms: float | None = None
    kernel_ms: float | None = None

    def __post_init__(self) -> None:
        if self.verdict == "not-judged":
            self.passed = []

    def score(self, points: Points) -> float | None:
        if self.verdict == "not-judged":
            return None
        return sum(worth for name, worth in points.items() if name in self.passed)

    def summary(self, points: Points) -> str:
        """The first line of a student's feedback."""
        score = self.score(points)
        if score is None:
            return f"No mark yet: {self.reason}"
        line = f"Mark: {format_number(score)} of {format_number(sum(points.values()))}"
        if points == self.points:
            return line
        own = ", ".join(f"{name} {format_number(worth)}" for name, worth in points.items())
        return f"{line}, by this course's points ({own}), which replace any below"


def unjudged(reason: str) -> Result:
    return Result("not-judged", printable(reason))


def milliseconds(value: object) -> float | None:
    return float(value) if isinstance(value, (int, float)) and math.isfinite(value) else None


def parse_result(text: bytes, feedback: str) -> Result:
    try:
        data = json.loads(text.decode(errors="replace"))
        levels = {printable(level["name"]): level for level in data["levels"]}
        return Result(
            VERDICTS[VERDICTS.index(data["verdict"])],
            printable(data["reason"]),
            feedback,
            printable(data.get("mistake") or ""),
            [name for name, level in levels.items() if level["passed"] is True],
            {name: printable(level["why"] or "") for name, level in levels.items()},
            {name: float(level["points"]) for name, level in levels.items()},
            milliseconds(data["estimated_ms"]),
            milliseconds(data["kernel_ms"]),
        )
    except (ValueError, KeyError, TypeError):
        last_line = feedback.strip().rpartition("\n")[2]
        return Result("not-judged", printable(f"the grader stopped early: {last_line}"), feedback)


@dataclass
class Grader:
    problem: str
    options: Sequence[str] = ()
    confined: bool = False
    as_user: dict[str, Any] = field(default_factory=dict)  # more arguments for subprocess.run

    def grade(self, answer: Answer) -> Result:
        with tempfile.TemporaryDirectory() as work:
            folder, verdict = Path(work, "answer"), Path(work, "verdict.json")
            try:
                file = answer.write(folder)
            except OSError as error:
                return unjudged(f"its files could not be copied: {error.strerror}")
            verdict.touch()
            if self.as_user:
                Path(work).chmod(0o755)
                verdict.chmod(0o666)
            command = ["scripts/grade", "--no-build", *self.options, "--json", str(verdict)]
            if self.confined:
                command = ["scripts/class/confined", str(folder), str(verdict), *command]
            run = subprocess.run(
                [*command, "--", self.problem, str(file)],
                cwd=CHECKOUT,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                **self.as_user,
            )
            feedback = run.stdout.decode(errors="replace").replace(f"{folder}/", "")
            with verdict.open("rb") as stream:
                return parse_result(stream.read(1 << 20), feedback)

    def own_points(self) -> Points:
        """The grader lists the levels whatever it is given."""
        result = self.grade(Answer("empty.cu", "empty.cu", {"empty.cu": b"#error empty\n"}))
        if not result.points:
            raise GraderError(f"the grader lists no levels for {self.problem}: {result.reason}")
        return result.points


class GraderError(Exception):
    """The machine's fault, or the problem's."""


def read_points(path: Path, points: Points) -> Points:
    """Lines such as `coalesced = 3` or `coalesced,3`. A level that has none keeps its points."""
    names = {folded(name): name for name in points}
    given: Points = {}
    lines = enumerate(
        (line.split("#")[0].strip(" \t,;") for line in read_text(path).splitlines()), 1
    )
    for number, line in lines:
        if not line or re.fullmatch(r'(?i)"?\w+"?[\s,;:=]+"?points"?', line):
            continue
        match = re.fullmatch(r'"?(.*?)"?[\s,;:=]+"?([0-9]+([.,][0-9]+)?)"?', line)
        worth = parse_number(match[2]) if match else None
        if not match or worth is None:
            raise InputError(
                f"{path}:{number}: '{line}' is not a level and its points, as in: right = 4"
            )
        name = names.get(folded(match[1]))
        if not name:
            raise InputError(
                f"{path}:{number}: '{match[1]}' is no level: use {some_of(list(points), 20)}"
            )
        if name in given:
            raise InputError(f"{path}:{number}: '{name}' has its points already")
        given[name] = worth
    if not given or not sum({**points, **given}.values()):
        raise InputError(f"{path} gives no points")
    return {**points, **given}
