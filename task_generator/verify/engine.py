"""The Docker engine: builds and runs that pull nothing, reach no network and leave nothing behind."""

import threading
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import docker
from docker.errors import APIError, DockerException, NotFound
from docker.types import LogConfig

from grader.errors import InputError
from grader.text.printable import one_line
from task_generator.verify.dockerfile import Dockerfile

LABEL = "harbor-tasks.verify"


class Engine:
    """Shared by the worker threads. All that they create carries this run's label."""

    def __init__(self, connections: int) -> None:
        try:
            self._client = docker.from_env(max_pool_size=connections)
        except DockerException as error:
            denied = "Permission denied" in str(error)
            raise InputError(
                "This user may not use the Docker engine. Join the docker group, or set DOCKER_HOST."
                if denied
                else "No Docker engine answers. Start Docker, or point DOCKER_HOST at an engine."
            ) from error
        self._api = self._client.api
        # Nothing is pulled, so no build need wait for, or be handed, the user's registry logins.
        # The file names one registry, since the SDK would take an empty one as a reason to load the user's.
        self._api.reload_config(str(Path(__file__).with_name("no_logins.json")))
        self._run_id = uuid.uuid4().hex
        self._label = f"{LABEL}={self._run_id}"

    def require(self, images: Iterable[str]) -> None:
        missing = []
        for image in sorted(images):
            try:
                self._client.images.get(image)
            except NotFound:
                missing.append(image)
        if missing:
            pulls = " && ".join(f"docker pull {image}" for image in missing)
            raise InputError(f"Docker lacks the base image, and verify never pulls one. Run: {pulls}")

    @contextmanager
    def built(self, dockerfile: Dockerfile) -> Iterator[str]:
        # A thread reuses its own layers and no one else's, so removing one never breaks another build.
        text = dockerfile.labelled(f"{self._label} {LABEL}.thread={threading.get_ident()}")
        image, error = "", "it made no image"
        with TemporaryDirectory() as folder:
            (labelled := Path(folder, "Dockerfile")).write_text(text, encoding="utf-8")
            for event in self._api.build(
                path=str(dockerfile.path.parent.absolute()),
                dockerfile=str(labelled),
                rm=True,
                forcerm=True,
                network_mode="none",
                use_config_proxy=False,
                decode=True,
            ):
                if event.get("stream", "").startswith("Successfully built "):
                    image = event["stream"].split()[-1]
                error = event.get("error", error)
        if not image:
            raise InputError(f"{dockerfile.path} does not build: {one_line(error, 400)}")
        yield image
        with suppress(APIError):  # Another image rests on it, so it waits for `clear`.
            self._api.remove_image(image, noprune=True)

    def run(self, image: str, command: list[str], files: bytes, user: str | None) -> tuple[int, bytes]:
        """Run `command` with the tar archive `files` unpacked at the root. Return its status and output."""
        # Whatever logging the engine defaults to, the output must be readable.
        host = self._api.create_host_config(network_mode="none", log_config=LogConfig(type="json-file"))
        container = self._api.create_container(
            image,
            entrypoint=command,
            working_dir="/",
            user=user,
            labels={LABEL: self._run_id},
            host_config=host,
            use_config_proxy=False,
        )["Id"]
        try:
            self._api.put_archive(container, "/", files)
            self._api.start(container)
            status = self._api.wait(container)["StatusCode"]
            return status, self._api.logs(container, stderr=status != 0)
        finally:
            self._api.remove_container(container, v=True, force=True)

    def abort(self) -> None:
        """Kill what runs now. A container that is just starting is missed, so call this until all is done."""
        with suppress(OSError):  # One has ended, or the engine has.
            for container in self._api.containers(filters={"label": self._label}):
                self._api.kill(container["Id"])

    def clear(self) -> None:
        """Remove the layers, each before the one that it rests on. Call this once the threads are done."""
        while layers := self._api.images(all=True, filters={"label": self._label}):
            for layer in {layer["Id"] for layer in layers} - {layer["ParentId"] for layer in layers}:
                self._api.remove_image(layer, noprune=True)

    def close(self) -> None:
        self._api.close()
