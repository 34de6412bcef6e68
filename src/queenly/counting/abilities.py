"""The old name of info.py, until its importers have moved."""

from queenly.counting.info import info

__all__ = ["info"]
