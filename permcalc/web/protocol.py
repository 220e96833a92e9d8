"""uvicorn's HTTP protocol, with bounds on requests' heads and on how long a client may stall.

uvicorn's h11 mode would need less of this, but serves the API at under half a bare route's rate.
"""

from __future__ import annotations

import asyncio
from collections import deque
from http import HTTPStatus
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from permcalc import limits
from permcalc.errors import PermcalcError
from permcalc.web.refusals import json_refusal
from permcalc.web.turns import Turns

_CHECK_SECONDS = 2
_SLOWEST_BYTES_A_SECOND = 20_000
# httptools parses every request and header in what it is fed, before any limit of ours can see them.
_FEWEST_FED, _MOST_FED = 128, 2048
# What the objects for a request, and for each of its headers, take beside their text.
_REQUEST_COST, _HEADER_COST = 3_000, 150


class _HalfClosing:
    """The transport of a reply that may go out before its request's body has come.

    Closing a socket with unread data resets it, and the client would lose the reply.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self.write, self.is_closing, self.close = transport.write, transport.is_closing, transport.write_eof


class BoundedProtocol(HttpToolsProtocol):
    _all_held = 0  # bytes, over every connection of this process
    _held = 0  # this connection's part of that
    _turns = Turns()
    _unfed = memoryview(b"")
    _body_left = 0  # where its length is declared
    _read = 0  # the bytes that `_unfed` is the end of, and keeps
    _refusal: bytes | None = None  # of a bad request, while earlier ones are still being answered
    _gathered = 0  # bytes that the parser may hold of an unfinished head or trailer
    _is_in_head = _is_in_body = _is_stopping = False
    _would_keep_alive: bool | None = None  # while the request's reply is set to end the connection
    _due: float | None = None  # when more of a request must have come; None while it is being answered
    _unsent = (0, 0.0)  # how much of a reply the client had not taken, and since when

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._application, self.app = self.app, self._in_turn
        self._turns.note_connection()
        self._unanswered: deque[tuple[RequestResponseCycle, int]] = deque()  # each request, with its head's cost
        self._due = self.loop.time() + limits.STALL_SECONDS
        self._watch = self.loop.call_later(_CHECK_SECONDS, self._end_if_stalled)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        # uvicorn tells only the last of several pipelined requests.
        for cycle, _ in self._unanswered:
            cycle.disconnected = True
            cycle.message_event.set()
        self._release()
        super().connection_lost(exc)
        if self.cycle:
            self.cycle.body = self.cycle.body[:0]  # The rest of this object waits for the collector.

    def shutdown(self) -> None:
        super().shutdown()
        self._is_stopping = True
        if self._is_in_head or self._is_in_body:
            self._due = self.loop.time() + 1

    # Time

    async def _in_turn(self, scope: Any, receive: Any, send: Any) -> None:
        cycle = self._unanswered[0][0]
        # A long body must not wait here, where nothing counts its memory. It takes turns at being read instead.
        if not cycle.more_body and len(cycle.body) <= limits.SMALL_BODY_BYTES:
            is_probe = scope["path"].endswith("/healthz") and len(self._unanswered) == 1
            if turn := self._turns.take(is_urgent=is_probe):
                await turn
        if not cycle.disconnected:
            await self._application(scope, receive, send)

    def _end_if_stalled(self) -> None:
        now, unsent = self.loop.time(), self.transport.get_write_buffer_size()
        if not unsent or abs(self._unsent[0] - unsent) >= _SLOWEST_BYTES_A_SECOND:
            self._unsent = unsent, now
        if self._due is not None and len(self._unanswered) > self._is_in_body:
            self._due = now + limits.STALL_SECONDS  # It is the client who waits, for an earlier reply.
        if now - self._unsent[1] > limits.STALL_SECONDS or (self._due is not None and now > self._due and not unsent):
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(_CHECK_SECONDS, self._end_if_stalled)

    # Memory

    def pause_writing(self) -> None:
        """Clients that do not read their replies must not fill the memory."""
        super().pause_writing()
        waiting = [each.transport for each in self.connections if not each.transport.is_closing()]
        sizes = {
            transport: transport.get_write_buffer_size() for transport in waiting if transport is not self.transport
        }
        if sum(sizes.values()) > limits.BUFFERED_BYTES:
            max(sizes, key=sizes.__getitem__).abort()

    def _account(self) -> None:
        """Where all heads together pass their limit, end the connection that holds the most."""
        held = (self._read if self._unfed else 0) + sum([cost for _, cost in self._unanswered])
        if self._is_in_head or self._is_in_body:
            held += self._gathered + _HEADER_COST * len(self.headers)
        BoundedProtocol._all_held += held - self._held
        self._held = held
        while BoundedProtocol._all_held > limits.HEADS_BYTES:
            connections: set[Any] = self.connections
            largest = max(connections, key=lambda each: each._held)
            largest._release()
            largest.transport.abort()

    def _release(self) -> None:
        BoundedProtocol._all_held -= self._held
        self._held, self._unfed = 0, memoryview(b"")
        self.pipeline.clear()

    # Parsing

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        now = self.loop.time()
        if self._due is not None:
            self._due = min(self._due + len(data) / _SLOWEST_BYTES_A_SECOND, now + limits.STALL_SECONDS)
        elif not self._unanswered:
            self._due = now + limits.STALL_SECONDS
        if self._refusal is None:
            self._unfed = memoryview(b"".join([self._unfed, data]))
            self._read = len(self._unfed)
            self._feed()

    def on_response_complete(self) -> None:
        self._unanswered.popleft()
        super().on_response_complete()
        if self._refusal is not None and not self._unanswered:
            self._end_with(self._refusal)
        elif self._unfed and not self.pipeline:
            self._unset_keepalive_if_required()
            self._feed()
        elif not self.transport.is_closing():
            self._account()

    def _feed(self) -> None:
        """Parse what has come, until a request must wait for the reply to an earlier one."""
        while self._unfed and not self.pipeline and not self.transport.is_closing():
            size = max(self._body_left, _MOST_FED) if self._is_in_body else min(self._gathered + _FEWEST_FED, _MOST_FED)
            piece, self._unfed = bytes(self._unfed[:size]), self._unfed[size:] or memoryview(b"")
            self._gathered += len(piece)
            self._parse(piece)
        if self.transport.is_closing():
            return
        turn = self._turns.take() if self._is_in_body and not self._unfed else None
        if turn:
            turn.add_done_callback(self._read_on)
        if self._unfed or turn:
            # Through uvicorn's own pause, the application could ask for more.
            self.flow.resume_reading()
            self.transport.pause_reading()
        elif not self.flow.read_paused:
            self.transport.resume_reading()
        if self._is_in_body and self._would_keep_alive is None:
            # After an early reply, nobody could tell the rest of the body from the next request.
            self._would_keep_alive, self.cycle.keep_alive = self.cycle.keep_alive, False
            self.cycle.transport = _HalfClosing(self.transport)  # type: ignore[assignment]
        self._account()

    def _read_on(self, _: object) -> None:
        if not self._unfed and not self.transport.is_closing():
            self.transport.resume_reading()

    def _parse(self, data: bytes) -> None:
        while True:
            try:
                self.parser.feed_data(data)
                break
            except httptools.HttpParserError:
                self.send_400_response("")
                return
            except httptools.HttpParserUpgrade as upgrade:
                # httptools skips the body of a request that offers an upgrade, as `curl --http2` and Java do.
                # Decline the offer, and parse the request again without it.
                data = self._head_without_upgrade() + data[upgrade.args[0] :]
                self.parser = httptools.HttpRequestParser(self)
        if self._gathered > 2 * limits.ADDRESS_BYTES or len(self.headers or ()) > limits.HEADERS:
            self.send_400_response("")

    def _head_without_upgrade(self) -> bytes:
        start = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        headers = [name + b": " + value for name, value in self.headers if name != b"upgrade"]
        return b"\r\n".join([start, *headers, b"", b""])

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._is_in_head = True
        self._due = self._due or self.loop.time() + limits.STALL_SECONDS

    def on_headers_complete(self) -> None:
        is_too_long = len(self.url) > limits.ADDRESS_BYTES or len(self.headers) > limits.HEADERS
        if is_too_long or self.parser.get_method() == b"CONNECT" or self.transport.is_closing():
            raise ValueError  # the parser turns this into a call of send_400_response
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            self._unanswered.append((self.cycle, _REQUEST_COST + self._gathered + _HEADER_COST * len(self.headers)))
            self._is_in_head, self._is_in_body, self._gathered = False, True, 0
            self._body_left = int(dict(self.headers).get(b"content-length", 0))

    def on_body(self, body: bytes) -> None:
        self._gathered, self._body_left = 0, self._body_left - len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self.parser.should_upgrade():
            return
        self._due, self._is_in_body = None, False
        super().on_message_complete()
        if self._would_keep_alive is not None:
            self.cycle.transport = self.transport
            if self.cycle.response_complete:
                self.transport.close()
            elif not self.cycle.response_started:
                self.cycle.keep_alive = self._would_keep_alive and not self._is_stopping
            self._would_keep_alive = None

    def send_400_response(self, msg: str) -> None:
        if len(self.headers or ()) > limits.HEADERS:
            error = PermcalcError("address_too_long", f"There are more than the limit of {limits.HEADERS} headers.")
        elif len(getattr(self, "url", b"")) > limits.ADDRESS_BYTES or self._gathered > limits.ADDRESS_BYTES:
            message = f"The URL or a header is longer than the limit of {limits.ADDRESS_BYTES:,} bytes."
            error = PermcalcError("address_too_long", message, hint="Send long input by POST.")
        else:
            error = PermcalcError("bad_request", "This is not valid HTTP.", hint="Percent-encode the URL.")
        reply = json_refusal(error)
        head = (
            f"HTTP/1.1 {reply.status} {HTTPStatus(reply.status).phrase}\r\ncontent-type: {reply.content_type}\r\n"
            f"content-length: {len(reply.body)}\r\nconnection: close\r\n\r\n"
        )
        refusal = head.encode() + reply.body
        if len(self._unanswered) <= self._is_in_body:
            self._end_with(b"" if self._is_in_body and self.cycle.response_started else refusal)
            return
        # The requests before this one get their replies first. Whatever comes after it is dropped.
        if self._is_in_body:
            self._unanswered.pop()
            self.pipeline.popleft()
        self._refusal, self._unfed, self._due = refusal, memoryview(b""), None
        self._is_in_head = self._is_in_body = False

    def _end_with(self, refusal: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(refusal)
        self.transport.close()
