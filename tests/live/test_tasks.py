"""Reads that go out together."""

import threading

import pytest

from kubectl_ready.sources.live.tasks import in_parallel


def test_a_slow_input_holds_up_no_other_and_keeps_its_place():
    last_is_done = threading.Event()

    def work(number):
        if number == 0:
            assert last_is_done.wait(30)
        if number == 9:
            last_is_done.set()
        return number * 2

    assert in_parallel(work, range(10), 2) == [number * 2 for number in range(10)]


def test_no_more_threads_work_than_were_asked_for():
    together = threading.Barrier(3, timeout=30)

    def work(_):
        together.wait()
        return threading.current_thread()

    assert len(set(in_parallel(work, range(3), 3))) == 3
    assert len(set(in_parallel(lambda _: threading.current_thread(), range(500), 3))) <= 3


def test_a_failure_is_raised_and_ends_the_work():
    begun = []

    def work(number):
        begun.append(number)
        return 1 / number

    with pytest.raises(ZeroDivisionError):
        in_parallel(work, [2, 0, 1], 1)
    assert begun == [2, 0]


def test_no_inputs():
    assert in_parallel(str, [], 8) == []
