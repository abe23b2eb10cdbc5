"""Compare a form with an answer's phrases, and keep the figures for the next run."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np
from platformdirs import user_cache_path

from harbor_tasks.suggest.embedding.download import model_files
from harbor_tasks.suggest.embedding.encoder import Encoder


class EmbeddingModel:
    """A model, with a cache of the similarities that it gave. The cache holds digests, and no text.

    Args:
        model: A name on Hugging Face, or a folder.

    Raises:
        InputError: The model cannot be found, downloaded or run.

    Example:
        with closing(EmbeddingModel("Xenova/all-MiniLM-L6-v2")) as model:
            model.similarities("doctor", ("physician", "pump"))  # About [0.84, 0.25]
    """

    def __init__(self, model: str) -> None:
        files = model_files(model)
        encode = Encoder(files).encode
        self._encode_form = lru_cache(1 << 10)(lambda form: encode([form])[0])
        self._encode_phrases = lru_cache(1)(encode)
        self._digest = hashlib.sha256()
        for path in files:
            self._digest.update(path.read_bytes())
        self._cache = _open_cache()

    def similarities(self, form: str, phrases: tuple[str, ...]) -> Sequence[float]:
        """The cosine of each phrase with the form."""
        # A quantised model's figures vary a little with their batch, so a whole batch is one entry.
        digest = self._digest.copy()
        digest.update(ascii((form, phrases)).encode())
        key = digest.digest()
        with suppress(sqlite3.Error):
            for (stored,) in self._cache.execute("SELECT cosines FROM similarities WHERE key = ?", (key,)):
                return list(map(float, np.frombuffer(stored, np.float32)))
        cosines = (self._encode_phrases(phrases) @ self._encode_form(form)).astype(np.float32)
        with suppress(sqlite3.Error):
            self._cache.execute("INSERT INTO similarities VALUES (?, ?)", (key, cosines.tobytes()))
        return list(map(float, cosines))

    def close(self) -> None:
        self._cache.close()


def _open_cache() -> sqlite3.Connection:
    """A cache that cannot be used costs only time, so it is then replaced by one that lasts for this run."""
    try:
        return _connect(str(user_cache_path("harbor-tasks", ensure_exists=True) / "similarities.sqlite"))
    except (OSError, sqlite3.Error):
        return _connect(":memory:")


def _connect(database: str) -> sqlite3.Connection:
    connection = sqlite3.connect(database, isolation_level=None)
    connection.execute("PRAGMA synchronous = OFF")
    connection.execute("CREATE TABLE IF NOT EXISTS similarities (key BLOB PRIMARY KEY, cosines BLOB)")
    return connection
