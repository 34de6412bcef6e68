"""`python gated.py GATE MODULE ARGUMENT...` runs a module in which counting can be held up.

The process hands over only as many scoresheets as the file GATE says, and then waits for a higher
number. So a test can catch a count half done, however fast the kernel is. A scoresheet is a whole
batch, or one step of it if the variable STEPWISE is set.
"""

import itertools
import math
import os
import runpy
import sys
import time
from pathlib import Path

import queenly.cli.commands.count  # noqa: F401  (so that a kill seldom lands among imports)
from queenly import threads
from queenly.counting.kernels import Stopped, counters
from queenly.counting.running import remote, saving, worker

gate = Path(sys.argv[1])
tickets = itertools.count(1)
real_advance = counters.JoinedCounter.advance


def advance(self, batch, stop):
    for sheet in real_advance(self, batch, stop):
        ticket = next(tickets)
        time.sleep(0.001)
        while ticket > int(gate.read_text() or 0):
            if stop.is_set():
                raise Stopped
            time.sleep(0.01)
        yield sheet


counters.JoinedCounter.advance = advance
counters.REPORT_SECONDS = 0 if os.environ.get("STEPWISE") else math.inf
saving.PART_SECONDS, threads.TICK_SECONDS = 0, 0.001  # Nearly every moment is inside a commit.
remote.MAX_TASK_PIECES, worker.REPORT_SECONDS = 1, 0.02
print("ready", flush=True)
sys.argv = sys.argv[2:]
runpy.run_module(sys.argv[0], run_name="__main__")
