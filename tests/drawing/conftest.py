import os
import shutil
from importlib.util import find_spec

import pytest
from drawing.browsers import LAUNCHERS, PROGRAMS


@pytest.fixture(scope="module", params=LAUNCHERS)
def tab(request, tmp_path_factory):
    lack = pytest.fail if os.environ.get("QUEENLY_REQUIRE_ALL") == "1" else pytest.skip
    name = request.param
    if not (program := next(filter(None, map(shutil.which, PROGRAMS[name])), None)):
        lack(f"needs {PROGRAMS[name][0]} on PATH")
    if not find_spec(driver := "playwright" if name == "chromium" else "websockets"):
        lack(f"needs {driver}")
    with LAUNCHERS[name](program, tmp_path_factory.mktemp(name)) as opened:
        yield opened
