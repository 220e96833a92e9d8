"""The app in this process, behind blocking calls."""

from contextlib import contextmanager
from functools import partial

import httpx
from anyio.from_thread import start_blocking_portal

from permcalc.web.app import create_app


class Client:
    def __init__(self, portal, app):
        self.portal, self.app = portal, app
        self.http = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://testserver")

    def stranger(self):
        """Return a client of the same app with its own cookies."""
        return Client(self.portal, self.app)

    def request(self, method, path, **options):
        return self.portal.call(partial(self.http.request, method, path, **options))

    def get(self, path, **parameters):
        return self.request("GET", path, params=parameters or None)

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def answer(self, path, **parameters):
        response = self.post(f"/api/{path}", json=parameters)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, path, status=422, **parameters):
        response = self.post(f"/api/{path}", json=parameters)
        assert response.status_code == status, response.text
        return response.json()["error"]


@contextmanager
def in_process_client(settings):
    # One event loop for all requests, so that they share worker processes.
    with start_blocking_portal() as portal:
        app = create_app(settings)
        with portal.wrap_async_context_manager(app.router.lifespan_context(app)):
            yield Client(portal, app)
