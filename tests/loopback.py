"""Serves a fake on a free loopback port."""

import threading
from contextlib import contextmanager
from http.server import ThreadingHTTPServer


@contextmanager
def listening(fake, handler):
    """Sets `fake.url`. The handler finds the fake as `self.server.fake`."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    server.fake, fake.url = fake, f"http://127.0.0.1:{server.server_port}"
    thread = threading.Thread(target=server.serve_forever, args=[0.005])
    thread.start()
    try:
        yield fake
    finally:
        server.shutdown()
        server.server_close()
        thread.join()
