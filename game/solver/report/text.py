"""Puts a report's findings into words."""

from collections.abc import Sequence
from math import dist, inf
from typing import NamedTuple

from game.courses.course import Course
from game.courses.schema import shown
from game.i18n import NC_
from game.sim.limits import listed
from game.sim.physics import TICK_SECONDS
from game.sim.swinging import Swinging
from game.sim.thrown import Thrown
from game.sim.zip_lining import ZipLining
from game.solver.graph.goals import Goal, GoalKind
from game.solver.report.records import Cause, Jump, Miss, Slack
from game.solver.search.route_finder import SearchResult

RAISE_BUDGET = "--budget SECONDS raises the limit"
NOT_MEASURED = f"Tightest move: time ran out before it was measured; {RAISE_BUDGET}."
NO_TIME = f"No route was found: time ran out; {RAISE_BUDGET}."
NO_FINISH = 'No route was found: add a piece with kind = "finish".'
MOST_LISTED = 40
MOST_BLAMED = 4
TIGHT_TICKS = 12
FAIR_TICKS = 18
VERDICTS = (  # for a slack of under so many ticks
    # Translators: how much room for error a course's hardest move leaves, as in "Beatable in 20 s: tight".
    (TIGHT_TICKS, NC_("ease", "very tight")),
    (FAIR_TICKS, NC_("ease", "tight")),
    (27, NC_("ease", "fair")),
    (inf, NC_("ease", "easy")),
)
POWER_WORDS = {
    "double_jump": "a double jump",
    "wall_jump": "a wall jump",
    "dive": "a dive",
    "low_gravity": "low gravity",
}
FLIGHT_WORDS = {
    Thrown.name: "the throw",
    Swinging.name: "a full swing",
    ZipLining.name: "a jump from the line",
}
ENDINGS = {
    SearchResult.OUT_OF_REACH: "No run can bridge that.",
    SearchResult.NOTHING_NEW: "The search went on until nothing new could be reached.",
    SearchResult.GAVE_UP: f"The search gave up when time ran out, with places still to try; {RAISE_BUDGET}.",
}


class ReportText(NamedTuple):
    """The sentences that describe a course's pieces. A piece's number counts from 1."""

    course: Course
    lines: Sequence[str]  # on which each piece begins, if the course came from a file

    def label(self, number: int) -> str:
        """A piece's number, with its kind, id, line and signals."""
        piece = self.course.piece(number - 1)
        facts = (
            "one-way " * piece.is_one_way + piece.kind,
            piece.id and f"id {shown(piece.id)}",
            f"line {self.lines[number - 1]}" if number <= len(self.lines) else "",
            *(f"there only when {shown(signal)} is on" for signal in listed(piece.when)),
            *(f"there unless {shown(signal)} is on" for signal in listed(piece.unless)),
        )
        return f"piece {number} ({', '.join(filter(None, facts))})"

    def tightest(self, move: Slack) -> str:
        """The line about the tightest move."""
        start, end, ticks = move
        slack = f"{ticks} tick{'s' * (ticks > 1)} ({ticks * TICK_SECONDS:.2f} s) of slack"
        where = (
            f"on {self.label(start)}" if start == end else f"from {self.label(start)} to {self.label(end)}"
        )
        return f"Tightest move: {ease(ticks)}, with {slack}, {where}."

    def lost(self, goal: Goal, miss: Miss | None, result: SearchResult) -> str:
        """The message for a search that did not reach a goal."""
        name = "the finish"
        if goal.kind is GoalKind.CHECKPOINT:
            name = f"checkpoint {goal.checkpoint} (piece {goal.pieces[0] + 1})"
        lap = f" on lap {goal.lap}" if self.course.laps > 1 and goal.kind is not GoalKind.COIN else ""
        opening = f"No route was found to {name}{lap}."
        if miss is None:
            no_floor = "There is nowhere safe to land from the spawn."
            return f"{opening} {ENDINGS[result] if result is SearchResult.GAVE_UP else no_floor}"
        start, end = miss.jump[:2]
        where = f"The furthest reached is piece {start}; the nearest miss is piece {start} to piece {end}"
        return f"{opening} {where}: {self.cause(miss)}. {ENDINGS[result]}"

    def culprits(self, miss: Miss, buttons: Sequence[int]) -> list[str]:
        """Lines that say where the miss is in the file, and what became of the buttons for its pieces."""
        start, end = miss.jump[:2]
        pieces = [self.course.piece(number - 1) for number in (start, end, *miss.blocked_by[:MOST_BLAMED])]
        signals = {signal for piece in pieces for signal in piece.signals}
        lines = [f"Stopped between {self.label(start)} and {self.label(end)}."]
        for index in buttons:
            button = self.course.piece(index)
            if button.turns_on in signals:
                waits = f", waits {_seconds(button.delay_ticks)}" if button.delay_ticks else ""
                ticks = button.timer_ticks - button.delay_ticks
                lasts = f", and lasts {_seconds(ticks)}" if button.timer_ticks else ""
                timing = waits + lasts if lasts else waits.replace(",", ", and")
                fate = f"was pressed{timing}" if index + 1 in miss.pressed else "was never reached"
                lines.append(
                    f"The signal {shown(button.turns_on)} comes from {self.label(index + 1)}, which {fate}."
                )
        return lines[: 1 + MOST_BLAMED]

    def lenders(self, miss: Miss, power_ups: Sequence[int]) -> list[str]:
        """Lines that say what became of the nearest power-ups whose powers the player lacked at the miss."""
        piece = self.course.piece
        had = {*self.course.abilities, *miss.jump.powers}
        here = piece(miss.jump.from_piece - 1).position
        nearest = sorted(power_ups, key=lambda index: dist(piece(index).position, here))
        lines = dict[str, str]()
        for index in nearest:
            power = piece(index).lends
            if power not in had:
                loan = f"{POWER_WORDS[power]} is lent for {_seconds(piece(index).timer_ticks)}"
                fate = "was taken" if index + 1 in miss.pressed else "was never taken"
                lines.setdefault(power, f"{loan.capitalize()} by {self.label(index + 1)}, which {fate}.")
        return list(lines.values())

    def cause(self, miss: Miss) -> str:
        """A clause that says why the move failed."""
        blamed = " and ".join(map(self.label, miss.blocked_by[:MOST_BLAMED]))
        moving = all(self.course.piece(number - 1).cycle_ticks for number in miss.blocked_by)
        measures = _measures(miss.jump) + ", not counting wall jumps" * ("wall_jump" in self.course.powers)
        return {
            Cause.REACH: measures,
            Cause.PIECES: f"the way is blocked by {blamed}" + ", and the timing never lines up" * moving,
            Cause.SWITCHED_OFF: f"{self.label(miss.jump.to_piece)} is switched off",
            Cause.TIMING: "the timing never lines up",
            Cause.UNKNOWN: f"{measures}, but no try landed",
        }[miss.cause]


def ease(slack_ticks: int) -> str:
    """The English word for a move with this much slack."""
    return next(verdict for most, verdict in VERDICTS if slack_ticks < most)


def win_message(ticks: int, laps: int, coins: int, all_coins: int, coins_cut_short: bool) -> str:
    """The message for a course that was won."""
    haul = f", with {coins} of {all_coins} coin{'s' * (all_coins > 1)}" if all_coins else ""
    late = f" Time ran out in the search for coins; {RAISE_BUDGET}." if coins_cut_short else ""
    length = _seconds(ticks) + f" over {laps} laps" * (laps > 1)
    return f"Beatable: found a winning run of {length}{haul}.{late}"


def longest_jump_line(jump: Jump) -> str:
    """The line about the jump that uses the most of its reach."""
    pieces = f"piece {jump.from_piece} to piece {jump.to_piece}"
    return f"Longest jump: {jump.share:.0%} of reach ({pieces}: {_measures(jump)})."


def pieces_line(heading: str, numbers: Sequence[int]) -> str:
    """A line that lists pieces, or "" if there are none. Three or more in a row are given by their ends."""
    runs: list[list[int]] = []
    for number in numbers:
        if not runs or runs[-1][-1] != number - 1:
            runs.append([])
        runs[-1].append(number)
    items = [item for run in runs for item in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))]
    more = " and so on" * (len(items) > MOST_LISTED)
    return (
        f"{heading}: piece{'s' * (len(numbers) > 1)} {', '.join(items[:MOST_LISTED])}{more}." if items else ""
    )


def _measures(jump: Jump) -> str:
    flight = FLIGHT_WORDS.get(jump.mode, "the jump")
    aids = " with " * bool(jump.powers) + " and ".join(POWER_WORDS[power] for power in jump.powers)
    if jump.share is None:
        return f"it is too high, {jump.rise:.1f} m up, and {flight} rises {jump.height:.1f} m{aids}"
    return f"the gap is {jump.gap:.1f} m, {flight} reaches {jump.reach:.1f} m{aids}"


def _seconds(ticks: int) -> str:
    return f"{ticks * TICK_SECONDS:.1f} s"
