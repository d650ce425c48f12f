"""SIGINT (Ctrl-C) handling while compiled kernels run."""

import gc
import signal
import threading
import time

import numpy as np
import pytest

import texture_lib as tl
from texture_lib._parallel import run_in_threads


def assert_interruptible(function):
    """Call ``function`` repeatedly, send SIGINT, and assert that it raises KeyboardInterrupt."""
    timer, deadline = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]), time.time() + 20
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.disable()  # Hypothesis registers a gc callback, in which exceptions are ignored
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            while time.time() < deadline:
                function()
    finally:
        gc.enable()
        signal.signal(signal.SIGINT, previous_handler)


def test_interrupt_stops_training_threads():
    X, y = np.random.default_rng(0).random((2000, 20)), np.arange(2000) % 5
    network = tl.FeedforwardClassifier(max_epochs=1, error_goal=0).fit(X, y)
    initial_threads = set(threading.enumerate())
    assert_interruptible(lambda: network.set_params(max_epochs=200_000).fit(X, y))  # takes minutes
    for thread in set(threading.enumerate()) - initial_threads:
        thread.join(10)
        assert not thread.is_alive()


def test_interrupt_during_transform_raises_keyboard_interrupt(descriptor, textures):
    images = [textures["gravel"]]
    descriptor.fit_transform(images)
    assert_interruptible(lambda: descriptor.transform(images))


def test_interrupt_cancels_queued_tasks():
    class InterruptingList(list):
        def __iter__(self):
            yield from super().__iter__()
            raise KeyboardInterrupt

    completed = []
    with pytest.raises(KeyboardInterrupt):
        run_in_threads(
            lambda task: completed.append(time.sleep(task)), InterruptingList([0.05] * 200), 2
        )
    assert len(completed) < 200
