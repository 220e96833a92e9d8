"""A request's parameters, from a query string, a JSON body or a form."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, create_form_parser, parse_options_header

from permcalc import textfile
from permcalc.errors import PermcalcError, blame, shorten
from permcalc.features.routes import Visitor
from permcalc.tables.uploads import as_data_url

_MOST_PARAMETERS = 100
_MOST_PARTS = 1_000  # The form that marks a class has a field for each column and each question.
_STRAY_PERCENT = re.compile(rb"%(?![0-9A-Fa-f]{2})")
_PIECE = re.compile(rb".{1,16384}+[^%]*+", re.DOTALL)  # It never ends inside an escape.
Pairs = list[tuple[str, Any]]
Names = tuple[str, ...]


@dataclass(slots=True)
class Submission:
    """A request as raw bytes, so that a worker can do the decoding of a large one."""

    root: str
    query: bytes = b""
    body: bytes = b""
    content_type: str = ""
    visitor: Visitor | None = None
    origin: str = ""  # the scheme and host, for a route with state
    posted: bool = False
    from_browser: bool = False
    remembered: dict[str, str] = field(default_factory=dict)  # earlier choices that are not the default

    def parameters(self, files: Names = ()) -> dict[str, Any]:
        return each_once(self.pairs(files))

    def pairs(self, files: Names = (), without: Names = ()) -> Pairs:
        """Uploads to `files` become data URLs. Those to `without` are skipped, which leaves what was typed there."""
        return _form_pairs(self.query) + (self._body_pairs(files, without) if self.body else [])

    def _body_pairs(self, files: Names, without: Names) -> Pairs:
        kind = self.content_type.partition(";")[0].strip().lower()
        if kind == "multipart/form-data":
            return _multipart_pairs(self.body, self.content_type, files, without)
        # Plain `curl -d` labels JSON as a form, so look at the body too.
        if kind.endswith("json") or self.body.lstrip(b" \t\r\n\xef\xbb\xbf").startswith((b"{", b"[")):
            return _json_pairs(self.body)
        return _form_pairs(self.body)


@dataclass(slots=True)
class Reply:
    status: int
    body: bytes
    content_type: str | None
    headers: dict[str, str] = field(default_factory=dict)
    chosen: dict[str, str] = field(default_factory=dict)  # the choices to remember for this visitor


def each_once(pairs: Pairs) -> dict[str, Any]:
    parameters = dict(pairs)
    if len(parameters) < len(pairs):
        seen = set()
        for name, _ in pairs:
            if name in seen:
                shown = shorten(name)
                raise PermcalcError("repeated_parameter", f"The parameter “{shown}” is given twice.", field=shown)
            seen.add(name)
    return parameters


def _form_pairs(data: bytes) -> Pairs:
    parts = data.replace(b"+", b" ").split(b"&", _MOST_PARAMETERS)
    if len(parts) > _MOST_PARAMETERS:
        raise _too_many()
    pairs: Pairs = []
    for part in parts:
        if part:
            name, _, value = part.partition(b"=")
            pairs.append((_unquote(name), _unquote(value)))
    return pairs


def _unquote(data: bytes) -> str:
    if b"%" in data:
        # A refused page may decode its form in the serving process. Pieces keep each call there short.
        data = b"".join(map(_unescape, _PIECE.findall(data)))
    # A byte that is not UTF-8 becomes U+FFFD, which the reader then marks.
    return data.decode(errors="replace")


def _unescape(data: bytes) -> bytes:
    """urllib takes half a second on 4 MiB. Python's escapes do the same work in C."""
    escaped = _STRAY_PERCENT.sub(b"%25", data).replace(b"\\", b"%5c").replace(b"%", b"\\x")
    return escaped.decode("unicode_escape").encode("latin-1")


def _too_many(most: int = _MOST_PARAMETERS) -> PermcalcError:
    return PermcalcError("bad_body", f"A request may have up to {most:,} parameters.")


def _json_pairs(body: bytes) -> Pairs:
    try:
        value = json.loads(body, object_pairs_hook=each_once)
    except PermcalcError:
        raise
    except json.JSONDecodeError as error:
        raise PermcalcError("bad_body", f"The body is not valid JSON: {error}.") from None
    except UnicodeDecodeError:
        raise PermcalcError("bad_body", "The JSON body is not UTF-8.") from None
    except (ValueError, RecursionError):
        raise PermcalcError("bad_body", "The JSON body nests too deeply, or has a number too long to read.") from None
    if not isinstance(value, dict):
        raise PermcalcError("bad_body", 'The JSON body must be an object, such as {"a": "(12)"}.')
    if len(value) > _MOST_PARAMETERS:
        raise _too_many()
    return list(value.items())


def _multipart_pairs(body: bytes, content_type: str, files: Names, without: Names) -> Pairs:
    pairs: Pairs = []
    uploads: Pairs = []
    most = _MOST_PARTS if files or without else _MOST_PARAMETERS

    def add(to: Pairs, name: str, value: str) -> None:
        to.append((name, value))
        if len(to) > most:
            raise _too_many(most)

    def add_field(field: Field) -> None:
        with blame(name := _name(field)):
            add(pairs, name, textfile.decode_as(field.value or b"", _charset(field) or "utf-8"))

    def add_file(file: File) -> None:
        file.file_object.seek(0)
        name = _name(file)
        # A browser sends a file field in which nothing was chosen too.
        if name not in without and ((data := file.file_object.read()) or file.file_name):
            with blame(name):
                add(uploads, name, as_data_url(data) if name in files else _text(data, _charset(file)))

    boundary = parse_options_header(content_type)[1].get(b"boundary", b"")
    if boundary and b"--" + boundary + b"--" not in body:
        raise PermcalcError("bad_body", "The multipart form has no closing boundary, so it may have been cut off.")
    try:
        parser = create_form_parser(
            {"Content-Type": content_type.encode("latin-1")},
            add_field,
            add_file,
            config={"MAX_MEMORY_FILE_SIZE": len(body)},  # the file system may be read-only
        )
        parser.write(body)
        parser.finalize()
    except PermcalcError:
        raise
    except (FormParserError, ValueError):
        raise PermcalcError("bad_body", "The multipart form is malformed.") from None
    # An upload takes the place of the text box of the same name.
    uploaded = dict(uploads)
    return [(name, value) for name, value in pairs if name not in uploaded] + uploads


def _name(part: Field | File) -> str:
    return (part.field_name or b"").decode(errors="replace")


def _charset(part: Field | File) -> str:
    return parse_options_header(part.content_type)[1].get(b"charset", b"").decode("latin-1")


def _text(data: bytes, charset: str) -> str:
    """Some clients label every file as UTF-8, whatever it holds, so that label says nothing."""
    return textfile.decode(data) if charset.lower() in ("", "utf-8") else textfile.decode_as(data, charset)
