"""Make rare races between threads common."""

import gc
import time
from concurrent.futures import ThreadPoolExecutor


def interleaved(work, threads=4):
    """`work()` in several threads, which also take turns wherever C code collects garbage."""

    def give_way(*_):
        time.sleep(1e-5)

    def at_depth(depth):
        # Threads that share a recursion counter notice only if their depths differ.
        return at_depth(depth - 1) if depth else work()

    thresholds = gc.get_threshold()
    gc.callbacks.append(give_way)
    gc.set_threshold(3, 10**6)
    try:
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(at_depth, range(threads)))
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(give_way)
