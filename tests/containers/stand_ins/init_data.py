"""Loads the files that a scenario's manifest names into the database."""

import json
import sys
from base64 import b64encode
from os import environ
from pathlib import Path
from urllib.request import Request, urlopen

folder = Path(environ["SCENARIOS_DATA_DIR"], f"scenario_{sys.argv[1]}")
login = b64encode(f"{environ['COUCHDB_USERNAME']}:{environ['COUCHDB_PASSWORD']}".encode()).decode()
for name, file in json.loads((folder / "manifest.json").read_bytes()).items():
    url, body = f"{environ['COUCHDB_URL']}/{name}", (folder / file).read_bytes()
    urlopen(Request(url, body, {"Authorization": f"Basic {login}"}, method="PUT"))
