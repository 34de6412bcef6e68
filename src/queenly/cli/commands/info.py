"""`queenly info`."""

import json

import click

from queenly.counting.info import info


@click.command("info")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(as_json: bool) -> None:
    """Show the version, the kernels, the one that a long count takes, the threads and the GPUs."""
    facts = info()
    if as_json:
        print(json.dumps(facts))
        return
    print(f"version: {facts['version']}")
    print(f"kernels: {' '.join(facts['kernels'])}")
    print(f"kernel: {facts['kernel']}")
    print(f"threads: {facts['threads']}")
    for gpu in facts["gpus"]:
        details = f"{gpu['memory'] / 2**30:.0f} GB, compute capability {gpu['capability']}"
        print(f"gpu {gpu['number']}: {gpu['name']}, {details}")
    if not facts["gpus"]:
        print(f"gpus: none, since {facts['no_gpu']}")
