"""Times one tool: `worker.py TOOL LIMIT` reads a path on each line and prints a call's seconds.

A call that passes LIMIT seconds prints a line that starts with "Timeout", and ends the process.
"""

import faulthandler
import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

TOKENS = 4000

Call = Callable[[str], object]


def jsonfit() -> Call:
    fit = import_module("jsonfit").fit
    return lambda text: fit(text, tokens=TOKENS, no_store=True)


def headroom() -> Call:
    """It takes no budget."""
    crusher = import_module("headroom.transforms.smart_crusher").SmartCrusher()
    return lambda text: crusher.crush(text)


def headson() -> Call:
    """Its budget is in bytes, of which a token has about four."""
    summarize = import_module("headson").summarize
    return lambda text: summarize(text, format="json", byte_budget=4 * TOKENS)


def tokenfold() -> Call:
    """It drops rows only under a pruning policy, which needs a folder to keep them in."""
    peer = import_module("tokenfold")
    policy = peer.PruningPolicy(keep_ratio=0.001, retrieval_store=str(Path.home() / "tokenfold"))
    return lambda text: peer.compress(
        text, format=peer.InputFormat.JSON, target_tokens=TOKENS, pruning=policy
    )


def main() -> None:
    tools = {tool.__name__: tool for tool in (jsonfit, headroom, headson, tokenfold)}
    call, limit = tools[sys.argv[1]](), float(sys.argv[2])
    # What a tool loads on first use is off the clock.
    call(json.dumps([{"id": number} for number in range(20)]))
    for line in sys.stdin:
        text = Path(line.rstrip("\n")).read_bytes().decode()
        # Unlike a signal handler, this watchdog can interrupt native code that holds the GIL.
        faulthandler.dump_traceback_later(limit, exit=True, file=sys.stdout)
        start = time.perf_counter()
        call(text)
        seconds = time.perf_counter() - start
        faulthandler.cancel_dump_traceback_later()
        print(seconds, flush=True)


if __name__ == "__main__":
    main()
