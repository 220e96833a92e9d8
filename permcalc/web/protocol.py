"""uvicorn's HTTP protocol, with a bound on the request head and our refusal shape for what it rejects."""

from __future__ import annotations

from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from permcalc import limits
from permcalc.errors import PermcalcError
from permcalc.web.refusals import json_refusal


class BoundedProtocol(HttpToolsProtocol):
    # uvicorn would gather an endless URL or header in memory.
    _head_bytes: int | None = None  # None outside a head

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0

    def on_headers_complete(self) -> None:
        if len(self.url) > limits.ADDRESS_BYTES:
            raise ValueError  # the parser turns this into a call of send_400_response
        self._head_bytes = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        was_in_head = self._head_bytes is not None
        super().data_received(data)
        if was_in_head and self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > 2 * limits.ADDRESS_BYTES:
                self.send_400_response("")

    def send_400_response(self, msg: str) -> None:
        if len(getattr(self, "url", b"")) > limits.ADDRESS_BYTES or (self._head_bytes or 0) > limits.ADDRESS_BYTES:
            message = f"The URL or a header is longer than the limit of {limits.ADDRESS_BYTES:,} bytes."
            error = PermcalcError("address_too_long", message, hint="Send long input by POST.")
        else:
            error = PermcalcError("bad_request", "This is not valid HTTP.", hint="Percent-encode the URL.")
        reply = json_refusal(error)
        head = (
            f"HTTP/1.1 {reply.status} {HTTPStatus(reply.status).phrase}\r\ncontent-type: {reply.content_type}\r\n"
            f"content-length: {len(reply.body)}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + reply.body)
        self.transport.close()
