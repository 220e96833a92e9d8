"""Starts uvicorn."""

from __future__ import annotations

import copy
import logging
import math
import re
import signal
import sys

import uvicorn

from permcalc.settings import Settings

_PERSONAL = re.compile(r"(?<=[?&])(?:student|answer|table)=[^&]*", re.IGNORECASE)


class WithoutStudents(logging.Filter):
    """Keeps students' names and answers out of the access log."""

    def filter(self, record: logging.LogRecord) -> bool:
        if isinstance(record.args, tuple):
            record.args = tuple(_PERSONAL.sub("", each) if isinstance(each, str) else each for each in record.args)
        return True


def serve(settings: Settings) -> None:
    # This holds while the program loads, and after a graceful stop, when uvicorn raises the signal again.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    logs = copy.deepcopy(uvicorn.config.LOGGING_CONFIG)
    logs["filters"] = {"students": {"()": f"{__name__}.WithoutStudents"}}
    logs["handlers"]["access"]["filters"] = ["students"]
    uvicorn.run(
        "permcalc.web.app:create_app",
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        access_log=settings.access_log,
        log_config=logs,
        server_header=False,
        http="permcalc.web.protocol:BoundedProtocol",
        ws="none",
        # A request may wait for a worker, then work for one deadline.
        timeout_graceful_shutdown=math.ceil(settings.longest_wait + settings.deadline) + 1,
    )
