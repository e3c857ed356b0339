"""A proxy on the loopback that can lose all traffic without closing a connection, as a poor network does."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, origin):
        super().__init__((LOOPBACK, 0), Conversation)
        self.target = (LOOPBACK, urlsplit(origin).port)
        self.origin = f"http://{LOOPBACK}:{self.server_address[1]}"
        # Either or both of "requests" and "answers".
        self.losing = set()
        self.lost = []

    def relay(self, source, sink, direction):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if direction in self.losing:
                    self.lost.append(data)
                else:
                    sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class Conversation(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.target) as server:
            answers = (server, self.request, "answers")
            threading.Thread(target=self.server.relay, args=answers, daemon=True).start()
            self.server.relay(self.request, server, "requests")


@contextmanager
def stalling_proxy(origin):
    with Proxy(origin) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy
        proxy.shutdown()
