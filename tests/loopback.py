"""An HTTP server on the loopback interface, whose answers a test scripts."""

import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple


class Reply(NamedTuple):
    body: bytes = b""
    status: int = 200
    withheld: int = 0  # bytes that are announced and never sent
    delay: float = 0


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.wfile.write(self.send_head().body)

    def do_HEAD(self):
        self.server.probes.append(self.path)
        self.send_head()

    def send_head(self):
        replies = self.server.replies.get(self.path, [Reply(status=404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        time.sleep(reply.delay)
        self.send_response(reply.status)
        self.send_header("Content-Length", str(len(reply.body) + reply.withheld))
        self.end_headers()
        return reply

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.requests, self.probes = {}, [], []

    def offer(self, path, *replies):
        """Answer with each reply in turn, then with the last for ever. Return the address."""
        self.replies[path] = [Reply(reply) if isinstance(reply, bytes) else reply for reply in replies]
        return self.address + path

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


@contextmanager
def serve():
    with Server() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
