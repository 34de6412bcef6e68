"""A search as a GIF, one frame a step."""

import io
from collections.abc import Iterable, Iterator

import numpy
from PIL import GifImagePlugin, Image

from queenly.drawing import colours
from queenly.drawing.frames import FramePainter, palette
from queenly.lessons import Step
from queenly.lessons.lesson import Lesson, Playback
from queenly.lessons.sentences import fault, sentence
from queenly.notation.naming import counted

MAX_SIZE = 32
USUAL_STEPS = 1000  # Enough for backtracking on 8×8 as far as its first solution.
MAX_STEPS = 10_000

# Milliseconds. A long search goes faster, down to what browsers will show.
SLOWEST, FASTEST, WHOLE_SHOW, PAUSE = 900, 50, 40_000, 2500

CLEAR = 255  # A place in the palette that no ink has.
KEEP = 1  # GIF's code for a frame that stays under the next.


def animation(lesson: Lesson) -> bytes:
    """Make the GIF. If the search is cut short, both its last frame and a note say so."""
    dry_run = lesson.limited("an animation", MAX_SIZE, USUAL_STEPS, MAX_STEPS)
    length = sum(1 for _ in dry_run)
    pace = min(max(WHOLE_SHOW // (length + 1), FASTEST), SLOWEST)
    painter, playback = FramePainter(lesson), Playback(lesson, dry_run.limit)

    def frames() -> Iterator[tuple[Image.Image, int]]:
        why = fault(lesson)
        words = ("no search is needed", why) if why else ("the board as given", "")
        if why or not lesson.algorithm.is_local:  # A local search opens on its own first step.
            yield painter.frame(playback, Step("ready", None, lesson.board), words), SLOWEST
        for number, step in enumerate(playback, 1):
            frame = painter.frame(playback, step, sentence(playback, step))
            if number == length and dry_run.is_cut:
                painter.footnote(
                    frame, f"Cut short after {counted(length, 'step')}", colours.CONFLICT
                )
            is_ending = step.kind == "solution" or number == length
            yield frame, PAUSE if is_ending else SLOWEST if step.kind == "start" else pace

    gif = _gif(frames())
    dry_run.note_cut("the animation")
    return gif


def _gif(frames: Iterable[tuple[Image.Image, int]]) -> bytes:
    """Write each frame as it comes, since `Image.save` would hold them all in memory.

    What has not changed since the frame before is left clear.
    """
    inks, file, before = palette(), io.BytesIO(), None
    for frame, milliseconds in frames:
        now = frame.quantize(palette=inks, dither=Image.Dither.NONE)
        shown = now.copy()
        if before is None:
            shown.putpalette([*(now.getpalette() or ()), *[0] * 768][:768])
            file.writelines(GifImagePlugin.getheader(shown, info={"loop": 0})[0])
        else:
            is_same = numpy.asarray(now) == numpy.asarray(before)
            shown.paste(CLEAR, mask=Image.fromarray(is_same))
        timing = {"duration": milliseconds, "disposal": KEEP, "transparency": CLEAR}
        file.writelines(GifImagePlugin.getdata(shown, **timing))  # type: ignore[arg-type]
        before = now
    return file.getvalue() + b";"
