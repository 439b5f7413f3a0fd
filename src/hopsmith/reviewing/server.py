"""The page's web server. It answers one page, on this machine, that knows the run's secret."""

import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock, Thread
from typing import Any, Protocol

from flask import Flask, Response, abort, request, send_from_directory
from pydantic_core import to_json
from werkzeug.exceptions import HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server

from hopsmith.errors import InputError
from hopsmith.progress import log
from hopsmith.rows import located

_LOOPBACK = "127.0.0.1"
_PAGE = Path(__file__).parent / "page"
# Stated here, since Windows may have registered any type for these endings.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_BODY_BYTES = 1 << 20
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Desk(Protocol):
    """What the page may see of a set, and where its marks go. A question is known by its position."""

    output: Path

    def __len__(self) -> int: ...

    def load(self) -> None:
        """Read the marks of earlier runs, once no other run can add to them."""

    def listing(self) -> dict[str, Any]:
        """A little of every question, with its mark."""

    def details(self, position: int) -> dict[str, Any]: ...

    def save(self, position: int, mark: dict[str, Any]) -> None:
        """Raises ValueError if the mark is bad, and InputError if it cannot be written."""


class _Unlogged(WSGIRequestHandler):
    def log(self, *_: object) -> None:
        pass


@contextmanager
def serving(desk: Desk, port: int) -> Iterator[str]:
    """Serve in the background, and yield the page's address."""
    if not 0 <= port <= 65535:
        raise InputError(f"--port takes a number up to 65535; not {port}.")
    try:
        # Bound here, since werkzeug ends the process when it cannot bind.
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"Port {port} cannot be used: {cause}. Choose another, or omit --port.") from error
    with listener:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        app = Flask(__name__, static_folder=None)
        _guard(app, port, token)
        _route(app, desk, token)
        server = make_server(
            _LOOPBACK, port, app, threaded=True, request_handler=_Unlogged, fd=listener.fileno()
        )
        thread = Thread(target=server.serve_forever, args=[0.1], daemon=True)
        thread.start()
        try:
            yield f"http://{_LOOPBACK}:{port}/{token}/"
        finally:
            server.shutdown()
            thread.join()


def _guard(app: Flask, port: int, token: str) -> None:
    app.config["MAX_CONTENT_LENGTH"] = _BODY_BYTES
    # A browser does not name HTTP's own port.
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")}

    @app.before_request
    def admit() -> None:
        host = request.headers.get("Host")
        if host not in hosts or request.headers.get("Origin") not in (None, f"http://{host}"):
            abort(403, "hopsmith takes no request from another site.")
        if not secrets.compare_digest(request.path[1:].partition("/")[0].encode(), token.encode()):
            abort(403, "This is not this run's address. Open the one that hopsmith review printed.")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _route(app: Flask, desk: Desk, token: str) -> None:
    writing = Lock()
    question = f"/{token}/questions/<int:position>"
    warn_once = cache(log.warning)  # the page keeps trying a save that fails

    @app.before_request
    def find_question() -> None:
        if (request.view_args or {}).get("position", 0) >= len(desk):
            abort(404, "The set has no such question.")

    @app.get(f"/{token}/")
    @app.get(f"/{token}/<name>")
    def page(name: str = "index.html") -> Response:
        return send_from_directory(_PAGE, name, mimetype=_TYPES.get(Path(name).suffix))

    @app.get(f"/{token}/questions")
    def listing() -> Response:
        return _json(desk.listing())

    @app.get(question)
    def details(position: int) -> Response:
        return _json(desk.details(position))

    @app.put(question)
    def save(position: int) -> Response:
        mark = request.get_json()
        if not isinstance(mark, dict):
            abort(400, "Expected an object.")
        with writing, located(f"Question {position + 1}"):
            desk.save(position, mark)
        return Response(status=204)

    @app.errorhandler(InputError)
    def not_saved(error: InputError) -> Response:
        if isinstance(error.__cause__, ValueError):
            return Response(str(error), 400, mimetype="text/plain")
        warn_once(f"Not saved: {error}")
        return Response(str(error), 507, mimetype="text/plain")

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")


def _json(value: object) -> Response:
    return Response(to_json(value, inf_nan_mode="null"), mimetype="application/json")
