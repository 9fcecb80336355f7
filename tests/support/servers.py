"""Loopback servers, for the faults that a real control plane cannot be made to show."""

import contextlib
import http.client
import json
import select
import socket
import socketserver
import ssl
import tempfile
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit


class Server(socketserver.ThreadingTCPServer):
    """Serves from the moment that it is made until `close` or the end of a `with` block."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, handler, pair=None):
        super().__init__(("127.0.0.1", 0), handler)
        self.port = self.server_address[1]
        self.url = f"{'https' if pair else 'http'}://127.0.0.1:{self.port}"
        self.closed = threading.Event()
        self._connections = set()
        self._tls = pair and ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        if pair:
            with tempfile.TemporaryDirectory() as folder:
                self._tls.load_cert_chain(*pair.write(Path(folder), "server"))
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def finish_request(self, request, client_address):
        with contextlib.suppress(OSError, http.client.HTTPException):
            request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with self._tls.wrap_socket(request, server_side=True) if self._tls else request as connection:
                self._connections.add(connection)
                super().finish_request(connection, client_address)

    def cut_connections(self):
        for connection in list(self._connections):
            with contextlib.suppress(OSError):
                socket.socket.shutdown(connection, socket.SHUT_RDWR)

    def close(self):
        self.closed.set()
        self.shutdown()
        self.cut_connections()
        self.server_close()

    def __exit__(self, *_):
        self.close()


class WebRequest(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.route, self.query = urlsplit(self.path).path, dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append(self)
        self.close_connection = True  # so that each entry in `requests` is one request
        self.server.answer(self)

    do_POST = do_GET

    def log_message(self, *_):
        pass

    def begin(self, status, headers):
        self.send_response_only(status)
        for name, value in {"Date": self.date_time_string(), "Connection": "close", **headers}.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()

    def reply(self, status, body="", headers=None):
        """The body is bytes, text or JSON. It returns True, which tells an Interceptor that this is answered."""
        content_type = "text/plain" if isinstance(body, str | bytes) else "application/json"
        body = body if isinstance(body, bytes) else (body if isinstance(body, str) else json.dumps(body)).encode()
        self.begin(status, {"Content-Type": content_type, "Content-Length": len(body), **(headers or {})})
        self.wfile.write(body)
        return True

    def refuse(self, status, message, headers=None):
        body = {"kind": "Status", "apiVersion": "v1", "status": "Failure", "message": message, "code": status}
        return self.reply(status, body, headers)

    def hang(self):
        return self.server.closed.wait()


class WebServer(Server):
    """Calls `answer` with each WebRequest."""

    def __init__(self, answer, pair=None):
        self.answer, self.requests = answer, []
        super().__init__(WebRequest, pair)


class Interceptor(WebServer):
    """Stands in front of a real API server. `fault` sees each request first, and returns true if it has answered."""

    def __init__(self, plane):
        self.fault = lambda request: False
        self.passed = bytearray()
        """Every body that the API server sent."""
        self._plane = plane
        self._trust = ssl.create_default_context(cafile=plane.ca_file)
        self._trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
        super().__init__(lambda request: self.fault(request) or self.forward(request), plane.authority.issue("front"))

    def kubeconfig(self, namespace=None):
        return self._plane.write_kubeconfig({"token": self._plane.token}, namespace, server=self.url)

    def forward(self, request, headers=None, cut_after=None):
        """`headers` replace those of the answer. `cut_after` ends the connection after so many bytes of the body."""
        del request.headers["Accept-Encoding"]
        connection = http.client.HTTPSConnection("127.0.0.1", self._plane.port, context=self._trust)
        with contextlib.closing(connection):
            connection.request("GET", request.path, headers=dict(request.headers))
            answer = connection.getresponse()
            kept = {name: answer.getheader(name) for name in ("Content-Type", "Date", "Retry-After")}
            request.begin(answer.status, {**kept, "Transfer-Encoding": "chunked", **(headers or {})})
            while chunk := answer.read1(65536):
                self.passed += chunk
                request.wfile.write((b"%x\r\n%s\r\n" % (len(chunk), chunk))[:cut_after])
                if cut_after:
                    return True
            request.wfile.write(b"0\r\n\r\n")
        return True


class Tunnel(Server):
    """An HTTP and SOCKS5 proxy that takes every connection to one loopback port, whatever host it is asked for."""

    def __init__(self, port, authorization=None, pair=None):
        self.target_port, self.authorization, self.asked_for = port, authorization, []
        super().__init__(_TunnelRequest, pair)


class _TunnelRequest(socketserver.StreamRequestHandler):
    def handle(self):
        if self._greet_socks() if self.rfile.peek(1)[:1] == b"\x05" else self._greet_http():
            with socket.create_connection(("127.0.0.1", self.server.target_port)) as target:
                other = {self.connection: target, target: self.connection}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    def _greet_http(self):
        self.server.asked_for.append(self.rfile.readline().split()[1].decode())
        is_allowed = http.client.parse_headers(self.rfile).get("Proxy-Authorization") == self.server.authorization
        self.wfile.write(b"HTTP/1.1 %s\r\n\r\n" % (b"200 OK" if is_allowed else b"407 Proxy Authentication Required"))
        return is_allowed

    def _greet_socks(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\x05\x00")
        is_name = self.rfile.read(4)[3] == 3
        host = self.rfile.read(self.rfile.read(1)[0]).decode() if is_name else socket.inet_ntoa(self.rfile.read(4))
        self.server.asked_for.append(f"{host}:{int.from_bytes(self.rfile.read(2), 'big')}")
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        return True
