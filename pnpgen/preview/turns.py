"""Sharing the game's fonts, art and caches between the work that follows a save and the page's requests."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager


class Turns:
    """A lock that requests get ahead of the background work, which has to give it up for them."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._changed = threading.Condition()
        self._requests = 0

    @contextmanager
    def for_request(self) -> Iterator[None]:
        with self._changed:
            self._requests += 1
        try:
            with self._turn:
                yield
        finally:
            with self._changed:
                self._requests -= 1
                self._changed.notify_all()

    def for_background(self) -> AbstractContextManager[bool]:
        return self._turn

    @property
    def wanted(self) -> bool:
        return self._requests > 0

    @contextmanager
    def given_up(self) -> Iterator[None]:
        """Release the lock within `for_background`, and take it back once no request wants it."""
        self._turn.release()
        try:
            yield
        finally:
            with self._changed:
                self._changed.wait_for(lambda: not self._requests)
            self._turn.acquire()
