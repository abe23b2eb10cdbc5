"""An image that is missed here would be pulled. tests/containers tries the rest on an engine."""

import pytest

from grader.errors import InputError
from task_generator.verify.dockerfile import read_dockerfile


def read(folder, text):
    (folder / "Dockerfile").write_bytes(text.encode())
    return read_dockerfile(folder / "Dockerfile")


@pytest.mark.parametrize(
    ("text", "images"),
    [
        ("FROM a:1", {"a:1"}),
        ("\ufeff  from host:5000/a@sha256:0f\r\nUSER root\r\n", {"host:5000/a@sha256:0f"}),
        ("# FROM old\nFROM \\\n# why\n\n  a\n", {"a"}),
        ("FROM a\nRUN echo \\\nFROM b\n", {"a"}),
        ("FROM a\tAS\tOne\nFROM one\nCOPY --from=0 / /\nFROM scratch\n", {"a"}),
        ("FROM a AS a\nFROM b\nCOPY --chown=1 --from=c / /\n", {"a", "b", "c"}),
    ],
)
def test_base_images(tmp_path, text, images):
    assert read(tmp_path, text).base_images == images


@pytest.mark.parametrize("text", ["FROM ${BASE}", "FROM --platform=linux/arm64 a", 'COPY --from="a" / /'])
def test_an_image_that_is_not_plainly_named_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="cannot tell which image"):
        read(tmp_path, text)


def test_every_stage_is_labelled_first(tmp_path):
    text = read(tmp_path, "FROM \\\n a\nUSER 1\nfrom b").labelled("k=v")
    assert text == "FROM  a\nLABEL k=v\nUSER 1\nfrom b\nLABEL k=v\n"
