"""What the speed benchmarks share."""

import statistics
import time


def seconds(work, repeats=5):
    """The median time of `work(k)` after one untimed call."""
    work(repeats)
    times = []
    for k in range(repeats):
        start = time.perf_counter()
        work(k)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def cabinet(parts):
    """A request as JSON with so many parts: drawers and doors with handles, and one without where the count is even."""
    listed = [{"name": "body", "label": "base"}]
    for k in range(parts // 2):
        listed.append({"name": f"front{k}", "parent": "body", "label": "door" if k < 2 and parts != 3 else "drawer"})
        listed.append({"name": f"pull{k}", "parent": f"front{k}", "label": "handle"})
    return {"category": "StorageFurniture", "parts": listed[:parts]}


def show(name, value):
    print(f"{name:<58}{value}", flush=True)
