"""Each step in words, for the trace, the page and the animation alike."""

from statistics import fmean

from queenly.board import Board, is_full, shared_line
from queenly.lessons.algorithms import local_queens, open_columns
from queenly.lessons.lesson import Lesson, Playback
from queenly.lessons.replay import Step, by_rows
from queenly.notation.naming import counted, describe_conflict
from queenly.search.listing import blocked_queen


def fault(lesson: Lesson) -> str | None:
    """Say why the search has no step to take, if it has none."""
    board, is_local = lesson.board, lesson.algorithm.is_local
    as_searched = by_rows(board, lesson.by)
    if is_local and local_queens(as_searched):
        return None
    may_move = is_local and is_full(as_searched)
    if not may_move and (pair := next(board.conflicts(), None)):
        stay = f", and given queens move only if every {lesson.line_word} has one"
        return describe_conflict(lesson.reading, *pair) + stay * is_local
    if queen := blocked_queen(board):
        return f"the queen on {lesson.name(queen)} stands on a blocked square"
    if not is_local:
        return None
    bare = [line for line, columns in enumerate(open_columns(as_searched)) if not columns]
    if bare:
        return f"all of {lesson.line_name(bare[0])} is blocked"
    return "the blocked squares pin two queens where they attack each other"


def sentence(playback: Playback, step: Step) -> tuple[str, str]:
    """Say what was done, and then why or with what result. The second part may be empty."""
    lesson = playback.lesson
    if step.kind == "solution":
        is_local = lesson.algorithm.is_local
        listed = lesson.listed(step.board)
        words = listed if lesson.is_chess else f"{lesson.choice_word}s {listed}"
        return "solution" if is_local else f"solution {playback.kinds['solution']}", words
    if lesson.algorithm.is_local:
        return _of_local_search(playback, step)
    return _of_complete_search(lesson, step)


def _of_complete_search(lesson: Lesson, step: Step) -> tuple[str, str]:
    match step.kind:
        case "reject":
            return f"reject {lesson.name(step.square)}", _objection(lesson, step)
        case "strike":
            deed = f"strike out {counted(len(step.struck), 'square')}"
            return deed, f"attacked by the queen on {lesson.name(step.square)}"
        case "revise" if step.arc:
            line, other = map(lesson.line_name, step.arc)
            lost = ", ".join(map(lesson.name, step.struck))
            return (
                f"revise {line} → {other}",
                f"strike out {lost}, which would leave {other} nothing",
            )
        case "dead end":
            return "dead end", f"{lesson.line_name(step.line)} has no square left"
        case "choose":
            left = counted(step.choices or 0, "square")
            return (
                f"choose {lesson.line_name(step.line)}",
                f"it has {left} left, and none has fewer",
            )
    return f"{step.kind} {lesson.name(step.square)}", ""


def _of_local_search(playback: Playback, step: Step) -> tuple[str, str]:
    lesson, now = playback.lesson, _conflicts(step.board)
    match step.kind:
        case "start" | "generation" if step.population:
            mean = fmean(board.conflict_count() for board in step.population)
            fitness = f"the fittest of {len(step.population)} has {now}, and the mean is {mean:.1f}"
            return f"generation {playback.kinds['generation']:,}", fitness
        case "start":
            return "start", now
        case "restart":
            return f"restart {playback.kinds['restart']:,}", f"a new random board, with {now}"
        case "greedy" if step.square:
            attackers = counted(step.costs[step.square], "attacker")
            return f"put a queen on {lesson.name(step.square)}", f"{attackers}, and none has fewer"
        case "weigh":
            least = min(step.costs.values())
            best = sum(cost == least for cost in step.costs.values())
            leave = "the best leaves" if best == 1 else f"the best {best:,} leave"
            return (
                f"weigh {counted(len(step.costs), 'move')}",
                f"{leave} {counted(least, 'conflict')}",
            )
        case "pick" if step.square:
            attackers = counted(step.costs[step.square], "attacker")
            least = min(step.costs.values())
            others = f"the best square of her {lesson.line_word} has {least}"
            return f"pick {lesson.name(step.square)}", f"she has {attackers}, and {others}"
        case "stay":
            return f"stay on {lesson.name(step.square)}", f"no square is better, so still {now}"
        case "move" | "refuse":
            deed = f"{step.kind} {lesson.name(step.origin)} → {lesson.name(step.square)}"
            return deed, _odds(step) + (now if step.kind == "move" else f"still {now}")
        case "stuck":
            return "stuck", f"no move leaves fewer than {now}"
    return "give up", f"{lesson.algorithm.gives_up.format_map(lesson.settings)}, with {now} left"


def percentage(chance: float) -> str:
    """Round a chance for display. One that is short of certain never reads as 0% or 100%."""
    if chance == 1:
        return "100%"
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{chance:.1%}"


def _conflicts(board: Board) -> str:
    return counted(board.conflict_count(), "conflict")


def _odds(step: Step) -> str:
    if step.change is None:
        return ""
    if step.chance is None:
        worth = "better" if step.change < 0 else "worse"
        return f"{abs(step.change)} {worth}; " if step.change else "no better; "
    if step.change <= 0:
        return f"no worse, at temperature {step.temperature:.3f}; "
    chance = percentage(step.chance)
    return f"{step.change} worse, chance {chance} at temperature {step.temperature:.3f}; "


def _objection(lesson: Lesson, step: Step) -> str:
    if step.attacker is None or step.square is None:
        return "it is blocked"
    line = shared_line(lesson.board, step.square, step.attacker)
    assert line
    word = dict(zip(("row", "column"), lesson.line_words, strict=True)).get(line.kind.name)
    return f"same {word or 'diagonal'} as the queen on {lesson.name(step.attacker)}"
