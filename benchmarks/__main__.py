"""Every table of docs/performance.md: `python benchmarks`."""

from importlib import import_module

NAMES = (
    "counting variants long_counts lost_work gpu solving sampling reading puzzles drawing lessons"
)

for name in NAMES.split():
    print(f"## {name}\n", flush=True)
    import_module(name).main()
