"""Measure how close in meaning two texts are, with a small model. This needs the extra `semantic`."""

import os

# Both libraries report their use unless these are set before they are imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
