"""The lines of a course file that a problem or a piece comes from."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from game.courses.census import Step, steps_to, trail
from game.courses.design import Design, repeat_of
from game.courses.files import file_error
from game.courses.messages import describe, label, place, sentence
from game.courses.origins import as_written, entry_within, source_of
from game.courses.outline import key_path, plain_lines
from game.courses.problems import PieceRef, Problem
from game.courses.schema import shown
from game.courses.spans import Span, Spans
from game.errors import InputError

TEXT_VALUE = re.compile(r"""[^=]*+=[ \t]*+("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')""")


class Locator:
    """Finds lines in a course's text. Without its design, the pieces in question must follow no copy."""

    def __init__(self, text: str, design: Design | None = None) -> None:
        self._spans = Spans(plain_lines(text))
        self._design = design
        self._breaks = [found.start() for found in re.finditer("\n", self._spans.text)]

    def error(self, source: str, problem: Problem) -> InputError:
        """A problem in words, with its line, and the lines of the pieces that it names."""
        line = self._line_of(problem)
        words = sentence(self._as_written(problem)) + self._notes(problem, line)
        where = [f"line {line}"] if line else []
        return file_error(source, words, *where, *place(problem), excerpt=problem.values.get("excerpt"))

    def warning(self, problem: Problem) -> str:
        """A warning in words, with the lines of the pieces that it names."""
        return describe(self._as_written(problem)) + self._notes(problem, None)

    def distinct(self, problems: Iterable[Problem]) -> Iterator[Problem]:
        """The problems, without those that only repeat an earlier one for another copy of its piece."""
        seen = set()
        for problem in problems:
            piece = problem.piece
            key = problem.code, trail(self._design, piece.index)[-1] if self._design and piece else piece
            if key not in seen:
                seen.add(key)
                yield problem

    def piece_lines(self, count: int) -> list[str]:
        """Where each of so many pieces begins, to follow the word "line"."""
        return [self._origin(PieceRef(index)) for index in range(count)]

    def _as_written(self, problem: Problem) -> Problem:
        return as_written(problem, self._design) if self._design else problem

    def _line_of(self, problem: Problem) -> int | None:
        """The line of the value that is at fault."""
        values = problem.values
        keys = (*problem.field, values["key"]) if "key" in values else problem.field
        piece = problem.piece
        if not piece:
            offset = self._spans.offset(keys, self._spans.tables)
            return values.get("line") if offset is None else self._line_at(offset)
        if self._design and piece.prefab is None:
            piece, keys = source_of(problem, self._design)
        spans = self._entry(piece)
        return self._line_at(self._spans.offset(keys, spans) or spans[0].start) if spans else None

    def _notes(self, problem: Problem, line: int | None) -> str:
        """Where the pieces that a problem names begin, in brackets, unless `line` says it all."""
        other = problem.values.get("detail", problem).values.get("other")
        notes = []
        for piece in filter(None, (problem.piece, other)):
            origin = self._origin(piece)
            if origin not in ("", str(line)):
                name = f"piece {piece.index + 1}" if piece.prefab is None else "it"
                notes.append(f"{name} begins at line {origin}")
        if inner := self._design and entry_within(problem, self._design):
            notes.append(f"{label(inner)} begins at line {self._first_line(inner)}")
        return f" ({'; '.join(notes)})" if notes else ""

    def _origin(self, piece: PieceRef) -> str:
        """The line at which a piece begins, and that of each copy that leads to it."""
        if piece.prefab:
            use = self._first_use(piece.prefab)
            return self._first_line(piece) + (f", and the prefab is used at line {use}" if use else "")
        if not self._design or piece.prefab is not None:
            return self._first_line(piece)
        return ", used at line ".join(map(self._step_text, reversed(steps_to(self._design, piece.index))))

    def _step_text(self, step: Step) -> str:
        prefab = f" in the prefab {shown(step.ref.prefab)}" if step.ref.prefab else ""
        repeat = repeat_of(step.entry)
        number = f", number {step.repeat + 1} of {repeat.total}" if repeat else ""
        return self._first_line(step.ref) + prefab + number

    def _first_use(self, prefab: str) -> int | None:
        """The line of the first copy of a prefab. It needs no design, since the file may not give one."""
        entries = (
            entry for name, listed in self._spans.entries.items() if name != prefab for entry in listed
        )
        starts = (spans[0].start for spans in entries if self._used_by(spans) == (prefab,))
        start = min(starts, default=None)
        return None if start is None else self._line_at(start)

    def _used_by(self, spans: list[Span]) -> tuple[str, ...]:
        """The value of an entry's `use`, if it has one."""
        offset = self._spans.offset(("use",), spans[:1])
        value = TEXT_VALUE.match(self._spans.text, offset) if offset else None
        return key_path(value[1]) if value else ()

    def _entry(self, entry: PieceRef) -> list[Span]:
        entries = self._spans.entries[entry.prefab or ""]
        return entries[entry.index] if entry.index < len(entries) else []

    def _first_line(self, entry: PieceRef) -> str:
        spans = self._entry(entry)
        return str(self._line_at(spans[0].start)) if spans else ""

    def _line_at(self, offset: int) -> int:
        return bisect_left(self._breaks, offset) + 1
