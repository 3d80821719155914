import itertools
import threading

import pytest

from crossmir.parallel import ordered_map


def test_results_keep_their_order_when_later_work_ends_first():
    second_done = threading.Event()

    def work(number):
        if number == 0:
            assert second_done.wait(30)
        second_done.set()
        return number

    assert list(ordered_map(work, range(9), threads=2)) == list(range(9))


def test_an_endless_input_is_read_only_a_little_ahead():
    source = itertools.count()
    assert list(itertools.islice(ordered_map(abs, source, threads=2), 10)) == list(range(10))
    assert next(source) <= 14


def test_a_failure_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(ordered_map(lambda number: 1 / number, [1, 0, 2], threads=2))
