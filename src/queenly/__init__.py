"""List, count, complete, check and draw placements of n queens, no two attacking each other."""

import lazy_loader

__version__ = "0.1.0"

# The public names are listed in `__init__.pyi`, where type checkers see them too. Each loads on
# first use, so that a command starts with only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
