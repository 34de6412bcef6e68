"""What this machine can count with."""

from typing import Any

from queenly import __version__
from queenly.counting import kernels
from queenly.errors import QueenlyError
from queenly.machine import cores


def info() -> dict[str, Any]:
    """The `version`, the usable `kernels`, the `kernel` that a long count takes, the `threads`,
    and the `gpus`. If there are none, `no_gpu` says why."""
    try:
        cards, excuse = kernels.cards(), {}
    except QueenlyError as reason:
        cards, excuse = [], {"no_gpu": str(reason)}
    usable = [kernels.CUDA] * bool(cards) + kernels.available()
    gpus = [
        {
            "number": card.number,
            "name": card.name,
            "capability": "{}.{}".format(*card.capability),
            "memory": card.total_bytes,
        }
        for card in cards
    ]
    facts = {"version": __version__, "kernels": usable, "kernel": usable[0], "threads": cores()}
    return {**facts, "gpus": gpus, **excuse}
