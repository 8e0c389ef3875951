"""A plain file server, with a site under a path of its own and no special headers."""

import gzip
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PATH = "/some/where/"


class Host(ThreadingHTTPServer):
    """`folder` may be changed, and is None while there is no network."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.asked = folder, []
        self.address = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.sends_pieces = threading.Event()  # While it is clear, they wait.
        self.sends_pieces.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.sends_pieces.set()
        self.shutdown()
        self.server_close()

    def gzipped_bytes(self, is_counted=bool):
        """Of the files asked for so far. Those that are gzipped already count as they are."""
        paths = {Path(path) for path in self.asked if is_counted(path)}
        files = [path / "index.html" if path.is_dir() else path for path in paths]
        data = [path.read_bytes() for path in files if path.exists()]
        return sum(len(one if one.startswith(b"\x1f\x8b") else gzip.compress(one)) for one in data)


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if "/data/" in self.path:
            self.server.sends_pieces.wait()
        if self.server.folder is None:
            self.close_connection = True
        elif not self.path.startswith(PATH):
            self.send_error(404)
        else:
            self.directory, self.path = str(self.server.folder), self.path[len(PATH) - 1 :]
            self.server.asked.append(self.translate_path(self.path))
            with suppress(ConnectionError):
                super().do_GET()

    def log_message(self, *_):
        pass
