"""Serve the page's own files, to the page alone, on the loopback interface."""

import base64
import hashlib
import json
import re
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.viewer.session import Session

STATIC = Path(__file__).parent / "static"
TYPES = {".html": "text/html; charset=utf-8", ".css": "text/css", ".js": "text/javascript"}
MAX_BODY = 1024


class Server(ThreadingHTTPServer):
    def __init__(self, session: Session, port: int = 0) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise OmniXError(
                f"Cannot use port {port}: {one_line(error)}. Choose another."
            ) from error
        self.session, self.url = session, f"http://127.0.0.1:{self.server_port}/"
        self.hosts = {f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")}
        # A request only ever picks from this table; it never names a file.
        served = (path for path in STATIC.rglob("*") if path.suffix in TYPES)
        self.files = {f"/{path.relative_to(STATIC).as_posix()}": path for path in served}
        self.files["/"] = self.files["/index.html"]
        (import_map,) = re.findall(r'"importmap">(.*?)<', self.files["/"].read_text("utf-8"), re.S)
        digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
        self.policy = (
            f"default-src 'self' blob:; script-src 'self' 'sha256-{digest}'; "
            "img-src 'self' blob: data:; frame-ancestors 'none'"
        )


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        session, path = self.server.session, self.path.partition("?")[0]
        if self._is_foreign():
            self._refuse(HTTPStatus.FORBIDDEN, "Only the viewer's own page may ask.")
        elif file := self.server.files.get(path):
            self._reply(file.read_bytes(), TYPES[file.suffix])
        elif path == "/state":
            self._reply(json.dumps(session.state()).encode(), "application/json")
        elif path == "/scene.glb" and session.glb:
            self._reply(session.glb, "model/gltf-binary")
        elif path.startswith("/maps/") and (
            picture := session.picture(path.removeprefix("/maps/"))
        ):
            self._reply(picture, "image/jpeg")
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")

    def do_POST(self) -> None:
        # A browser sends JSON across origins only after asking, and is never told yes.
        if self._is_foreign() or self.headers.get_content_type() != "application/json":
            return self._refuse(HTTPStatus.FORBIDDEN, "Only the viewer's own page may ask.")
        try:
            length = int(self.headers.get("Content-Length", ""))
            if not 0 <= length <= MAX_BODY:
                raise ValueError(f"A request has at most {MAX_BODY} bytes.")
            request = dict(json.loads(self.rfile.read(length)))
            if self.path == "/explore":
                self.server.session.explore(request.get("position"))
            elif self.path == "/reconstruct":
                self.server.session.reconstruct()
            else:
                return self._refuse(HTTPStatus.NOT_FOUND, "There is no such action.")
        except (OmniXError, TypeError, ValueError, RecursionError) as error:
            return self._refuse(HTTPStatus.BAD_REQUEST, one_line(error))
        self._reply(b"{}", "application/json", HTTPStatus.ACCEPTED)

    def _is_foreign(self) -> bool:
        """Another site's request names it in Origin or Sec-Fetch-Site; a rebound name, in Host."""
        own = f"http://{self.headers.get('Host')}"
        return (
            self.headers.get("Host") not in self.server.hosts
            or self.headers.get("Origin", own) != own
            or self.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        )

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._reply(reason.encode(), "text/plain; charset=utf-8", status)

    def _reply(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        for name, value in {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store",
            "Content-Security-Policy": self.server.policy,
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }.items():
            self.send_header(name, value)
        with suppress(ConnectionError):  # The page was closed.
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the address and for errors."""
