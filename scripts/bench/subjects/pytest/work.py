"""What scripts/bench/slowdowns plants slowdowns in."""
import itertools
import random
import time

planted = "nothing"

unlucky = random.randrange(4) == 0
calls = itertools.count(1)
held: list[bytes] = []


def churn(steps: int) -> int:
    x = 0
    for _ in range(steps):
        x = (x * 31 + 7) & 0xFF
    return x


def litter() -> None:
    for _ in range(40):
        cycle: list[object] = []
        cycle.append(cycle)


def hash_of(size: int) -> int:
    is_due = next(calls) % 300 == 0
    if planted == "steady" or (planted == "one-size" and size > 500):
        size += size * 2 // 5
    size *= 3 if planted == "one-launch" and unlucky else 200 if planted == "pause" and is_due else 1
    if planted == "wait" and is_due:
        time.sleep(0.003)
    if planted == "garbage":
        litter()
    if planted == "memory" and not held:
        held.append(b"x" * (64 << 20))
    return churn(size)
