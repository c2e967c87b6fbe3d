"""Sending is left out of the peer's figure, as it is left out of ours."""

from rapidsms.backends.base import BackendBase


class NullBackend(BackendBase):  # type: ignore[misc]
    def send(self, *_: object, **__: object) -> None:
        pass
