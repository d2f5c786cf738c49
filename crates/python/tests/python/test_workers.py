"""Threads, processes and a cluster."""

import json
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jsonfit
import pytest


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pickled_fitter_shares_its_store(method, rows):
    fitter = jsonfit.Fitter(tokens=200, store=Path("shared.db").absolute(), namespace="team")
    pages = [[page, *rows] for page in range(4)]
    here = fitter.fit(pages[0])
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map_async(fitter.fit, pages).get(120)
    assert results[0] == here
    assert [json.loads(fitter.restore(result)) for result in results] == pages


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_fork_amid_other_threads_calls_does_not_hang(rows):
    done = threading.Event()

    def keep_busy(reference):
        while not done.is_set():
            assert jsonfit.restore(reference)

    reference = jsonfit.fit(rows, tokens=200).ref
    with ThreadPoolExecutor(2) as threads:
        busy = [threads.submit(keep_busy, reference) for _ in range(2)]
        try:
            for _ in range(20):
                child = multiprocessing.get_context("fork").Process(
                    target=jsonfit.restore, args=[reference]
                )
                child.start()
                child.join(60)
                child.kill()
                assert child.exitcode == 0
        finally:
            done.set()
    assert [future.exception() for future in busy] == [None, None]


def test_other_threads_run_during_a_call():
    text = json.dumps(list(range(300_000)))
    events = []

    def work():
        jsonfit.fit(text, tokens=200)
        events.append("fitted")

    # With so long an interval, a thread gives up the GIL only of its own accord.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=work)
        thread.start()
        events.append("ran")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["ran", "fitted"]


def test_the_dask_example():
    example = Path(__file__).parents[2] / "examples/on_dask.py"
    printed = subprocess.check_output([sys.executable, os.fspath(example)], timeout=300)
    fetched = [json.loads(line) for line in printed.splitlines()]
    assert fetched == [{"page": page, "row": 250} for page in range(4)]
