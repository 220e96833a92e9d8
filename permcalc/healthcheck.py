"""The container's HEALTHCHECK: exits 0 if the server at the configured address answers."""

import sys
from http.client import HTTPConnection, HTTPException

from permcalc.settings import from_environment


def is_healthy() -> bool:
    settings = from_environment()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    connection = HTTPConnection(host, settings.port, timeout=4)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


if __name__ == "__main__":
    sys.exit(0 if is_healthy() else 1)
