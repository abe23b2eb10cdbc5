"""Keeps what is PUT, for the user that the environment names."""

import os
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

LOGIN = b64encode(f"{os.environ['COUCHDB_USER']}:{os.environ['COUCHDB_PASSWORD']}".encode()).decode()
documents = {"/_up": b"ok"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path in documents else 404)
        self.end_headers()
        self.wfile.write(documents.get(self.path, b""))

    def do_PUT(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Authorization"] == f"Basic {LOGIN}":
            documents[self.path] = body
        self.do_GET()


HTTPServer(("", 5984), Handler).serve_forever()
