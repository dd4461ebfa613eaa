import multiprocessing
import os
import signal
import sys
import time

import pytest

from cage import CageError
from cage.workers import ask_parent, spread


def _dies_at_three(number):
    if number == 3:
        os.kill(os.getpid(), signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)
    return bytes(100_000)


def _asks(number):
    while (answer := ask_parent(number)) is None:
        pass
    return number, answer


def _pid(_):
    return os.getpid()


def _never_exits(number):
    import atexit

    atexit.register(time.sleep, 600)
    return number


def test_more_than_61_workers_all_work():
    assert len(set(spread(_pid, range(64), 64))) == 64 and not multiprocessing.active_children()


def test_a_killed_worker_gives_one_line_and_the_others_end():
    with pytest.raises(CageError, match=r"^a worker process was killed.*run again to resume$"):
        list(spread(_dies_at_three, range(50), 2))
    assert not multiprocessing.active_children()


def test_a_worker_that_cannot_exit_does_not_hold_up_the_run():
    start = time.monotonic()
    assert sorted(spread(_never_exits, range(4), 2)) == [0, 1, 2, 3] and time.monotonic() - start < 60


def test_a_burst_of_small_jobs_never_hangs():
    assert sorted(spread(abs, range(-2000, 0), 2)) == list(range(1, 2001))


def test_a_workers_error_arrives_as_it_is():
    with pytest.raises(ValueError, match="invalid literal"):
        list(spread(int, ["1", "x"], 2))


def test_questions_that_wait_are_answered_together():
    sizes = []

    def squares(numbers):
        """Has the workers ask again until two have come together, however slowly they start."""
        sizes.append(len(numbers))
        time.sleep(0.02)
        return [number**2 if max(sizes) > 1 or len(sizes) > 3000 else None for number in numbers]

    assert sorted(spread(_asks, range(6), 3, squares)) == [(number, number**2) for number in range(6)]
    assert max(sizes) > 1
