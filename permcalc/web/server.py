"""Starts uvicorn."""

from __future__ import annotations

import math
import signal

import uvicorn

from permcalc.settings import Settings


def serve(settings: Settings) -> None:
    # After a graceful stop uvicorn raises the signal again. By default that would end the process
    # before it has stopped its workers, and with a failure status.
    signal.signal(signal.SIGTERM, lambda *_: None)
    uvicorn.run(
        "permcalc.web.app:create_app",
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        access_log=settings.access_log,
        server_header=False,
        http="permcalc.web.protocol:BoundedProtocol",
        ws="none",
        # A request may wait for a worker, then work for one deadline.
        timeout_graceful_shutdown=math.ceil(settings.longest_wait + settings.deadline) + 1,
    )
