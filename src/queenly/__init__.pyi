# The public names. `__init__.py` reads this file, and loads each name on first use.

from .board import Board as Board
from .chance import Estimate as Estimate
from .chance import densities as densities
from .chance import estimate as estimate
from .chance import sample as sample
from .checking import Grade as Grade
from .checking import Report as Report
from .checking import Verdict as Verdict
from .checking import check as check
from .checking import grade as grade
from .counting import count as count
from .counting import count_shard as count_shard
from .counting.info import info as info
from .counting.saved.auditing import Audit as Audit
from .counting.saved.auditing import audit as audit
from .counting.saved.merging import Merged as Merged
from .counting.saved.merging import merge as merge
from .drawing.boards import draw as draw
from .drawing.comparison import plot_comparison as plot_comparison
from .drawing.explaining import explain as explain
from .drawing.heat import heatmap as heatmap
from .drawing.play import play_page as play_page
from .drawing.worksheet import worksheet as worksheet
from .errors import MachineError as MachineError
from .errors import QueenlyError as QueenlyError
from .errors import QueenlyWarning as QueenlyWarning
from .hinting import Hint as Hint
from .hinting import hint as hint
from .hinting import hints as hints
from .lessons import Step as Step
from .lessons import compare as compare
from .lessons import steps as steps
from .notation import read as read
from .search import Decision as Decision
from .search import decide as decide
from .search import generate as generate
from .search import solutions as solutions
from .search import solve as solve

__version__: str
