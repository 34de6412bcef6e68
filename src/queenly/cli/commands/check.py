"""`queenly check`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import click

from queenly.board import Board
from queenly.checking.grades import Grade
from queenly.checking.listings import Task
from queenly.checking.reports import paragraphs
from queenly.checking.sentences import capitalised, indented
from queenly.checking.sources import as_instances, hints_for_instances
from queenly.checking.verdicts import Passes, Question, Verdict
from queenly.cli import exits
from queenly.cli.options import Options, output_base_option, place_option, reading_options
from queenly.cli.picture import picture
from queenly.cli.targets import all_boards, is_file, name_of, scanned
from queenly.errors import QueenlyError, with_flags
from queenly.notation.hints import Hints
from queenly.notation.records import Aside, Item
from queenly.notation.spelling import quoted

_STATUSES = {"correct": exits.YES, "incorrect": exits.NO, "unclear": exits.UNKNOWN}
_GRAVITY = exits.YES, exits.UNKNOWN, exits.NO, exits.BAD_INPUT  # Within one target.


@click.command("check")
@click.argument("targets", metavar="TARGET...", nargs=-1, required=True)
@click.option("--partial", is_flag=True, help="Ask only that no two queens attack each other.")
@click.option("--last", is_flag=True, help="Take only the last board of each target.")
@click.option("--all", "is_listing", is_flag=True, help="Is each target exactly all the solutions?")
@click.option("--unique", is_flag=True, help="Like --all, with one solution of each class.")
@click.option("--count", "is_count", is_flag=True, help="Does each target state the right count?")
@click.option("--boards-only", is_flag=True, help="Leave the numbers outside the boards alone.")
@click.option(
    "--against",
    metavar="INSTANCE",
    help="Its queens must be kept, and its blocked squares avoided. "
    "If it holds several puzzles, the boards answer them in order.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@place_option
@output_base_option
@reading_options
def command(
    targets: tuple[str, ...],
    partial: bool,
    last: bool,
    is_listing: bool,
    unique: bool,
    is_count: bool,
    boards_only: bool,
    against: str | None,
    as_json: bool,
    place: int | None,
    options: Options,
) -> int:
    """Say whether each board is a solution and, if not, why.

    \b
    queenly check "c5 f2" --partial
    queenly check --all --size 8 submissions/*
    queenly check --count --size 8 output.txt
    queenly check answer.txt --against instance.param
    """
    if is_count and is_listing:
        raise click.UsageError("--all grades boards and --count a number: give one of them.")
    is_graded = is_listing or unique or is_count
    if is_graded and (partial or last):
        asks = "--partial asks about unfinished boards" if partial else "--last takes one board"
        raise click.UsageError(f"{asks}, so it can't go with --all, --unique or --count.")
    instances = []
    if against is not None:
        instances = as_instances(all_boards(against, hints_for_instances(options)), options)
    elif is_graded and options.size and options.rules != "regions":
        instances = [Board(options.size, rules=options.rules)]
    if is_graded and len(instances) > 1:
        raise click.UsageError(f"--all grades one instance, but there are {len(instances):,}.")
    base, is_several = options.output_base, len(targets) > 1
    statuses: Counter[int] = Counter()
    if is_graded:
        task = Task(
            next(iter(instances), None), unique, place, is_count, boards_only, options, base
        )
        for target in (Target(name, task.hints, as_json, is_several) for name in targets):
            statuses[target.print_grade(task.grade(target.items()))] += 1
        if is_several and not as_json:
            tallies = [f"{statuses[status]:,} {verdict}" for verdict, status in _STATUSES.items()]
            tallies += [f"{statuses[exits.BAD_INPUT]:,} unreadable"] * (exits.BAD_INPUT in statuses)
            print(", ".join(tallies) + ".")
    else:
        skips_doubts = bool(boards_only and options.notation)
        question = Question(instances, partial, last, base, place, skips_doubts)
        for name in targets:
            target = Target(name, question.hints(options), as_json, is_several)
            statuses[target.print_verdicts(question.verdicts(target.items()), partial)] += 1
    return exits.BAD_INPUT if exits.BAD_INPUT in statuses else max(statuses)


@dataclass
class Target:
    """One input, and how what is found in it is printed."""

    text: str
    hints: Hints
    as_json: bool
    is_one_of_several: bool
    status: int = exits.YES

    @property
    def is_inline(self) -> bool:
        return self.text != "-" and not is_file(self.text)

    @property
    def name(self) -> str:
        return name_of(self.text) if self.is_one_of_several or not self.is_inline else ""

    def items(self) -> Iterator[Item]:
        """A file that can't be opened is one more input that can't be read, and stops no other."""
        try:
            for item in scanned(self.text, self.hints):
                if isinstance(item, Aside) and self._may_be_a_missing_file(item):
                    raise QueenlyError(f"{quoted(self.text)} is not a size, a board or a file.")
                yield item
        except OSError as error:
            raise QueenlyError(exits.describe_os_error(error)) from None

    def print_grade(self, grade: Grade) -> int:
        if self.as_json:
            print(self._json(grade.as_dict()))
        elif self.is_one_of_several:
            said = "can't be read." if grade.error else grade.one_line()
            print(f"{self.name}: {with_flags(said)}")
        elif not grade.error:
            headline = grade.headline()
            print(f"{self.name}: {headline}" if self.name else capitalised(headline))
            for line in grade.details(picture):
                print(with_flags(line))
        if grade.error:
            self._say_error(grade.error)
            return exits.BAD_INPUT
        return _STATUSES[grade.verdict]

    def print_verdicts(self, verdicts: Iterable[Verdict | Passes], partial: bool) -> int:
        for paragraph in paragraphs(map(self._noted, verdicts), partial):
            if paragraph.is_error:
                self._say_error(paragraph.sentence, paragraph.where)
            elif not self.as_json:
                lines, verdict = paragraph.lines(self.name), paragraph.explained
                if verdict is not None and verdict.reading:
                    lines += indented(picture(verdict.reading, verdict.faults))
                print("\n".join(map(with_flags, lines)))
        return self.status

    def _noted(self, verdict: Verdict | Passes) -> Verdict | Passes:
        """Keeps the exit status, and prints the JSON."""
        if isinstance(verdict, Passes):
            if self.as_json:
                head = self._json(verdict.verdict(0).as_dict()).rpartition(" ")[0]  # To the line.
                print("\n".join(f"{head} {line}}}" for line in verdict.batch.lines))
            return verdict
        if self.as_json:
            print(self._json(verdict.as_dict()))
        status = exits.BAD_INPUT if verdict.is_unreadable else _STATUSES[verdict.verdict]
        self.status = max(self.status, status, key=_GRAVITY.index)
        return verdict

    def _may_be_a_missing_file(self, aside: Aside) -> bool:
        is_one_word = aside.text == self.text and " " not in self.text
        return is_one_word and self.is_inline and aside.text[0] not in "0123456789[<"

    def _json(self, record: dict[str, object]) -> str:
        flagged = {key: with_flags(record[key]) for key in ("feedback", "error") if key in record}
        return json.dumps({"target": self.text, **record, **flagged})

    def _say_error(self, message: str, where: str = "") -> None:
        print(end="", flush=True)
        name = name_of(self.text)
        place = f"{name}, {where}" if where else name
        is_named = message.startswith((f"{name}:", f"{name},", f"{name} is "))
        exits.say_error(message if is_named else f"{place}: " + message)
