"""The picture that a `Board` shows of itself in a notebook.

`board` imports this module, so it uses the painter and nothing that searches, counts or samples.
"""

import base64

from matplotlib.transforms import Affine2D

from queenly.board import Board
from queenly.drawing import figures
from queenly.drawing.look import Look
from queenly.drawing.painter import NO_MARKS, Painter


def notebook_picture(board: Board) -> dict[str, str]:
    """The board's picture as a MIME bundle, which is what Jupyter asks for."""
    ax, size = figures.axes_for(None, 3.8, 4), board.size
    figures.set_coordinates(ax, size, base=0, origin="upper")
    if left_out := Painter(ax, board, Affine2D(), NO_MARKS).paint():
        ax.xaxis.label.set_text(f"{ax.get_xlabel()}\n({left_out})")
    figures.set_title(ax, Look().title_of(board))
    picture = figures.render(figures.figure_of(ax), "png", dpi=100)
    return {"image/png": base64.b64encode(picture).decode()}
