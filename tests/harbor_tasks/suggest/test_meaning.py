"""Suggestions by meaning, with the real model."""

import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

from harbor_tasks.suggest.defaults import DEFAULT_MODEL
from harbor_tasks.suggest.embedding.download import model_files
from harbor_tasks.suggest.embedding.encoder import Encoder
from harbor_tasks.suggest.proposers.meaning import MOST_TERMS_READ, by_meaning
from tests.harbor_tasks.suggest.test_wordings import FAIR, OPPOSITES, OTHER_TAGS_AND_NUMBERS
from tests.harbor_tasks.support import valid

SYNONYMS = [
    ("doctor", "Call a physician today.", "physician"),
    ("high vibration", "The fan shows excessive vibration.", "excessive vibration"),
    ("aged backwards", "He aged in reverse.", "aged in reverse"),
    ("not available", "That figure is unavailable.", "unavailable"),
    ("Barack Obama", "It was Obama.", "Obama"),
]
CONTRADICTIONS = [
    ("pump P-101", "It is pump F-101."),
    ("Chiller 6", "It is the chiller."),
    ("September 2017", "It was October 2017."),
    ("three days", "After three weeks."),
    ("Henry VIII", "It was Henry VII."),
    ("high pressure", "There is reduced pressure."),
    ("rising temperature", "A falling temperature."),
    ("high vibration", "There is vibration."),
    ("normal operation", "Abnormal operation."),
    ("overcurrent", "An undercurrent."),
    ("data is available", "The data is missing."),
    ("which leak", "Tell me about the leak."),
    ("many failures", "Dozens of failures."),
    ("Monday", "On Tuesday."),
    ("valve is open", "The valve is shut."),
]


@pytest.fixture(scope="module")
def meaning(tmp_path_factory):
    files = model_files(DEFAULT_MODEL)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        with by_meaning(str(files.tokenizer.parent)) as loaded:
            yield loaded


@pytest.fixture
def project(project, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    project.rubric.write_text('{"required_terms": ["doctor"]}')
    project.save("Call a physician.", "Call a plumber.")
    return project


@pytest.mark.parametrize(("form", "answer", "wording"), SYNONYMS)
def test_a_synonym_is_proposed_only_by_meaning(suggestions_for, meaning, form, answer, wording):
    (found,) = suggestions_for([form], answer, meaning=meaning)
    assert (found.form, found.kind, found.similarity >= meaning.least) == (wording, "meaning", True)
    assert suggestions_for([form], answer) == []


@pytest.mark.parametrize(("form", "answer"), CONTRADICTIONS + OTHER_TAGS_AND_NUMBERS + OPPOSITES)
def test_a_contradiction_is_never_proposed(suggestions_for, meaning, form, answer):
    assert suggestions_for([form], answer, meaning=meaning) == []


@pytest.mark.parametrize(
    ("answer", "question"),
    [
        ("Call a physician.", "Is a physician needed?"),
        ("No physician is needed.", "Tell me."),
        ("It is late. " * MOST_TERMS_READ + "Call a physician.", "Tell me."),
    ],
    ids=["echo", "denial", "past the limit"],
)
def test_a_synonym_is_not_taken_from_everywhere(suggestions_for, meaning, answer, question):
    assert suggestions_for(["doctor"], answer, question=question, meaning=meaning) == []


def test_the_model_changes_no_suggestion_of_the_rules(suggestions_for, meaning):
    for form, answer, *_ in FAIR:
        assert suggestions_for([form], answer, meaning=meaning) == suggestions_for([form], answer)


def test_the_command_shows_the_similarity_and_adds_the_form(project):
    (found,) = valid(json.loads(project.run("--semantic", "--json").stdout), "suggestions")
    assert (found["form"], found["kind"]) == ("physician", "meaning")
    assert project.run("--semantic", "--similarity", "0.99", "--json").stdout == "[]\n"
    shown = project.run("--semantic", "--apply", replies="y\n").stdout
    assert f'add "physician" (meaning, similarity {found["similarity"]:.2f})' in shown
    assert '"physician"' in project.rubric.read_text()


def test_a_second_run_reads_the_cache_which_holds_no_text(project, tmp_path, monkeypatch):
    first = project.run("--semantic", "--json").stdout
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts))
    assert (project.run("--semantic", "--json").stdout, "physician" in encoded) == (first, False)
    (cache,) = (tmp_path / "cache").rglob("*.sqlite")
    assert b"physician" not in cache.read_bytes()
    cache.write_text("Damaged. " * 1000)
    assert (project.run("--semantic", "--json").stdout, "physician" in encoded) == (first, True)


@pytest.mark.parametrize(
    ("network", "message"),
    [("whole", 'add "physician"'), ("cut", "do not work as an embedding model"), (None, "is no ONNX model")],
)
def test_a_model_may_be_a_folder(project, tmp_path, network, message):
    files, folder = model_files(DEFAULT_MODEL), tmp_path / "model"
    folder.mkdir()
    shutil.copy(files.tokenizer, folder)
    if network:
        (folder / "model.onnx").write_bytes(files.network.read_bytes()[: 1000 if network == "cut" else None])
    assert message in project.run("--model", str(folder)).output


def test_with_no_extra_one_line_says_so(project):
    process = project.start("--semantic", set_up="import sys; sys.modules['onnxruntime'] = None")
    output, errors = process.communicate(timeout=120)
    assert (process.returncode, output, errors.count(b"\n")) == (1, b"", 1)
    assert b"pip install '.[semantic]'" in errors


@pytest.mark.parametrize("is_downloaded", [False, True])
def test_with_no_network_one_line_says_so_unless_the_model_is_there(project, tmp_path, is_downloaded):
    cache = model_files(DEFAULT_MODEL).tokenizer.parents[3] if is_downloaded else tmp_path / "hub"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "HF_HUB_CACHE": str(cache)}
        command = [sys.executable, "-m", "harbor_tasks", *project.arguments, "--semantic"]
        done = subprocess.run(
            command, env=os.environ | hub | {"no_proxy": "127.0.0.1"}, capture_output=True, text=True
        )
    expected = (0, []) if is_downloaded else (1, [True])
    assert (
        done.returncode,
        ["could not be downloaded" in line for line in done.stderr.splitlines()],
    ) == expected


def test_telemetry_is_off():
    program = (
        "import os, harbor_tasks.suggest.embedding.similarity, huggingface_hub.constants as hub;"
        "print(hub.HF_HUB_DISABLE_TELEMETRY, os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment) == b"True 1\n"
