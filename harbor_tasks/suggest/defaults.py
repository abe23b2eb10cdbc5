"""The embedding model that is used unless another is named, and the least similarity that suits it."""

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_SIMILARITY = 0.7
