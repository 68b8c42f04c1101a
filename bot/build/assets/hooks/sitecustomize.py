"""Samples a benchmark's main thread, or all threads of a server, and writes folded stacks. PYTEST_DONT_REWRITE"""
import atexit
import collections
import gc
import os
import signal
import sys
import threading
import time
from types import CodeType, FrameType
from typing import Any, Counter, Dict, List, Optional, Tuple

INTERVAL_S = 0.0003
counts: Counter[Tuple[CodeType, ...]] = collections.Counter()
last_cpu_s = time.process_time()


def garbage_collection(_phase: str, _details: Any) -> None:
    """A signal that comes during a collection is delivered here, which gives that time a name."""


def stack_of(frame: Optional[FrameType]) -> Tuple[CodeType, ...]:
    stack = []
    while frame:
        stack.append(frame.f_code)
        frame = frame.f_back
    return tuple(stack)


def take_sample(_signal: int, frame: Optional[FrameType]) -> None:
    global last_cpu_s
    # Python delivers a signal as it enters a function, among other places. The time before that was the caller's.
    if frame and frame.f_back and frame.f_code is not garbage_collection.__code__ and (
        frame.f_lasti <= 0 or frame.f_lineno == frame.f_code.co_firstlineno
    ):
        frame = frame.f_back
    # A collection or a long call into C holds the signal back, and stands for all the samples that it missed.
    counts[stack_of(frame)] += max(1, int((time.process_time() - last_cpu_s) / INTERVAL_S))
    last_cpu_s = time.process_time()
    signal.setitimer(signal.ITIMER_REAL, INTERVAL_S)


def describe(code: CodeType) -> str:
    return f"{getattr(code, 'co_qualname', code.co_name)} ({code.co_filename}:{code.co_firstlineno})"


def write_samples() -> None:
    with open(f"{os.environ['BENCHBOT_SAMPLES']}/{os.getpid()}.folded", "w", errors="replace") as out:
        for stack, count in counts.items():
            print(";".join(map(describe, reversed(stack))), count, file=out)


def finish_benchmark() -> None:
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    signal.setitimer(signal.ITIMER_REAL, 0)
    write_samples()


def current_stacks() -> Dict[int, Tuple[CodeType, ...]]:
    """Python 3.11 can crash when it collects, or switches threads, while another thread's frames are being read."""
    collects = gc.isenabled()
    gc.disable()
    sys.setswitchinterval(1)
    stacks = {thread: stack_of(frame) for thread, frame in sys._current_frames().items()}
    sys.setswitchinterval(INTERVAL_S / 3)
    if collects:
        gc.enable()
    return stacks


def sample_threads(spent_s: Dict[int, float]) -> None:
    """Each other thread counts for the CPU time that it has used since the last call."""
    stacks = current_stacks()
    for thread in threading.enumerate():
        if thread is threading.current_thread() or thread.native_id is None or thread.ident not in stacks:
            continue
        try:
            # Linux's clock for that thread. pthread_getcpuclockid may crash on one that has ended.
            now_s = time.clock_gettime(~thread.native_id << 3 | 6)
        except OSError:
            continue
        samples = round((now_s - spent_s.get(thread.native_id, 0)) / INTERVAL_S)
        if samples > 0:
            counts[stacks[thread.ident]] += samples
            spent_s[thread.native_id] = now_s


def sample_server() -> None:
    loading = os.environ["BENCHBOT_SAMPLES_WHILE"]
    mark = f"{os.environ['BENCHBOT_SAMPLES']}/{os.getpid()}.sampling"
    while not os.path.exists(loading):
        time.sleep(0.01)
    open(mark, "w").close()
    spent_s: Dict[int, float] = {}
    sample_threads(spent_s)
    counts.clear()
    while os.path.exists(loading):
        for _ in range(20):
            time.sleep(INTERVAL_S)
            sample_threads(spent_s)
    write_samples()
    os.remove(mark)


def start_server_sampler() -> None:
    threading.Thread(target=sample_server, daemon=True).start()


def pytest_collection_modifyitems(items: List[Any]) -> None:
    """-k also chooses the tests whose names merely start alike."""
    items[:] = [item for item in items if item.nodeid in os.environ["BENCHBOT_PROFILED"].split("\n")] or items


if "BENCHBOT_SAMPLES_WHILE" in os.environ:
    start_server_sampler()
    os.register_at_fork(after_in_child=start_server_sampler)
elif "BENCHBOT_SAMPLES" in os.environ:
    atexit.register(finish_benchmark)
    gc.callbacks.append(garbage_collection)
    signal.signal(signal.SIGALRM, take_sample)
    signal.siginterrupt(signal.SIGALRM, False)
    signal.setitimer(signal.ITIMER_REAL, INTERVAL_S)
