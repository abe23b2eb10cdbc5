"""Turn texts into vectors, on ONNX Runtime."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession, SessionOptions  # type: ignore[import-untyped]
from tokenizers import Tokenizer

from grader.errors import InputError
from grader.text.printable import one_line
from harbor_tasks.suggest.embedding.download import ModelFiles

Vectors = NDArray[np.float32]

_MOST_TOKENS = 64
_ONLY_FATAL_ERRORS = 4


class Encoder:
    """A sentence embedding model: a text's vector is the mean of its tokens' vectors."""

    def __init__(self, files: ModelFiles) -> None:
        options = SessionOptions()
        options.log_severity_level = _ONLY_FATAL_ERRORS
        # Idle threads would spin while Python works between two small batches.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_MOST_TOKENS)
            self._session = InferenceSession(files.network, options, ["CPUExecutionProvider"])
            self.encode(["a trial"])
        except Exception as error:  # Neither library's errors have a narrower base class.
            raise InputError(
                f"{files.network} and its {files.tokenizer.name} do not work as an embedding model "
                f"({one_line(str(error), 200)}). Give --model another."
            ) from error

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A row of length 1 for each text. Texts with as many tokens go together, so none is padded."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        batches: dict[int, list[int]] = {}
        for place, ids in enumerate(tokens):
            batches.setdefault(len(ids), []).append(place)
        rows: dict[int, Vectors] = {}
        for places in batches.values():
            rows.update(zip(places, self._run([tokens[place] for place in places]), strict=True))
        vectors = np.stack([rows[place] for place in range(len(texts))])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _run(self, tokens: list[list[int]]) -> Vectors:
        ids = np.array(tokens, np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {one.name: inputs[one.name] for one in self._session.get_inputs()})
        sums: Vectors = np.einsum("btd->bd", output[0])  # Over the tokens of each text.
        return sums
