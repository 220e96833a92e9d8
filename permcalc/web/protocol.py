"""uvicorn's HTTP protocol, with bounds on a request's head and on how long a client may stall."""

from __future__ import annotations

import asyncio
from http import HTTPStatus

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from permcalc import limits
from permcalc.errors import PermcalcError
from permcalc.web.refusals import json_refusal

_CHECK_SECONDS = 2
_SLOWEST_BYTES_A_SECOND = 20_000


class BoundedProtocol(HttpToolsProtocol):
    # uvicorn would gather an endless URL or header in memory.
    _head_bytes: int | None = None  # None outside a head
    _due: float | None = None  # when more of a request must have come; None while it is being answered
    _is_sending = False  # a request has begun and is not yet whole
    _unsent = (0, 0.0)  # how much of a reply the client had not taken, and since when

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._due = self.loop.time() + limits.STALL_SECONDS
        self._watch = self.loop.call_later(_CHECK_SECONDS, self._end_if_stalled)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def _end_if_stalled(self) -> None:
        now, unsent = self.loop.time(), self.transport.get_write_buffer_size()
        if not unsent or abs(self._unsent[0] - unsent) >= _SLOWEST_BYTES_A_SECOND:
            self._unsent = unsent, now
        if now - self._unsent[1] > limits.STALL_SECONDS or (self._due is not None and now > self._due and not unsent):
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(_CHECK_SECONDS, self._end_if_stalled)

    def pause_writing(self) -> None:
        """Clients that do not read their replies must not fill the memory."""
        super().pause_writing()
        waiting = [each.transport for each in self.connections if not each.transport.is_closing()]
        sizes = {
            transport: transport.get_write_buffer_size() for transport in waiting if transport is not self.transport
        }
        if sum(sizes.values()) > limits.BUFFERED_BYTES:
            max(sizes, key=sizes.__getitem__).abort()

    def shutdown(self) -> None:
        super().shutdown()
        if self._is_sending:
            self._due = self.loop.time() + 1

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes, self._is_sending = 0, True
        self._due = self._due or self.loop.time() + limits.STALL_SECONDS

    def on_headers_complete(self) -> None:
        if len(self.url) > limits.ADDRESS_BYTES or self.parser.get_method() == b"CONNECT":
            raise ValueError  # the parser turns this into a call of send_400_response
        self._head_bytes = None
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._due, self._is_sending = None, False
            super().on_message_complete()

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        was_in_head, now = self._head_bytes is not None, self.loop.time()
        if self._due is not None:
            self._due = min(self._due + len(data) / _SLOWEST_BYTES_A_SECOND, now + limits.STALL_SECONDS)
        elif self.cycle.response_complete:
            self._due = now + limits.STALL_SECONDS
        self._feed(data)
        if was_in_head and self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > 2 * limits.ADDRESS_BYTES:
                self.send_400_response("")

    def _feed(self, data: bytes) -> None:
        while True:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserError:
                self.send_400_response("")
                return
            except httptools.HttpParserUpgrade as upgrade:
                # httptools skips the body of a request that offers an upgrade, as `curl --http2` and Java do.
                # Decline the offer, and parse the request again without it.
                data = self._head_without_upgrade() + data[upgrade.args[0] :]
                self.parser = httptools.HttpRequestParser(self)

    def _head_without_upgrade(self) -> bytes:
        start = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        headers = [name + b": " + value for name, value in self.headers if name != b"upgrade"]
        return b"\r\n".join([start, *headers, b"", b""])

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
