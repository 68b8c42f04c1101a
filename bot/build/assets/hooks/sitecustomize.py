"""Samples the main thread's stack, and writes it as folded stacks when Python exits. PYTEST_DONT_REWRITE"""
import atexit
import collections
import gc
import os
import signal
import time
from types import CodeType, FrameType
from typing import Any, Counter, List, Optional, Tuple

INTERVAL_S = 0.0003
counts: Counter[Tuple[CodeType, ...]] = collections.Counter()
last_cpu_s = time.process_time()


def garbage_collection(_phase: str, _details: Any) -> None:
    """A signal that comes during a collection is delivered here, which gives that time a name."""


def take_sample(_signal: int, frame: Optional[FrameType]) -> None:
    global last_cpu_s
    # Python delivers a signal as it enters a function, among other places. The time before that was the caller's.
    if frame and frame.f_back and frame.f_code is not garbage_collection.__code__ and (
        frame.f_lasti <= 0 or frame.f_lineno == frame.f_code.co_firstlineno
    ):
        frame = frame.f_back
    stack = []
    while frame:
        stack.append(frame.f_code)
        frame = frame.f_back
    # A collection or a long call into C holds the signal back, and stands for all the samples that it missed.
    counts[tuple(stack)] += max(1, int((time.process_time() - last_cpu_s) / INTERVAL_S))
    last_cpu_s = time.process_time()
    signal.setitimer(signal.ITIMER_REAL, INTERVAL_S)


def describe(code: CodeType) -> str:
    return f"{getattr(code, 'co_qualname', code.co_name)} ({code.co_filename}:{code.co_firstlineno})"


def write_samples() -> None:
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    signal.setitimer(signal.ITIMER_REAL, 0)
    with open(f"{os.environ['BENCHBOT_SAMPLES']}/{os.getpid()}.folded", "w", errors="replace") as out:
        for stack, count in counts.items():
            print(";".join(map(describe, reversed(stack))), count, file=out)


def pytest_collection_modifyitems(items: List[Any]) -> None:
    """-k also chooses the tests whose names merely start alike."""
    items[:] = [item for item in items if item.nodeid == os.environ["BENCHBOT_PROFILED"]] or items


if "BENCHBOT_SAMPLES" in os.environ:
    atexit.register(write_samples)
    gc.callbacks.append(garbage_collection)
    signal.signal(signal.SIGALRM, take_sample)
    signal.siginterrupt(signal.SIGALRM, False)
    signal.setitimer(signal.ITIMER_REAL, INTERVAL_S)
