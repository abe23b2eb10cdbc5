"""Lay one scenario out as a Harbor task."""

import os
import shlex
from functools import cache

from grader import Scenario, ScenarioError
from grader.loading.folder import FOLDER_PREFIX, GOLD_FILE, META_FILE, QUESTION_FILE, RUBRIC_FILE
from grader.scenario import method_name
from grader.signature import Settings
from grader.task_settings import SETTINGS_FILE, TaskSettings
from grader.text.files import read_text
from task_generator.assembly.content import copied, made
from task_generator.assembly.grader_modules import grader_files
from task_generator.assembly.task import IGNORED, Files, Task, harbor_digest, version_number
from task_generator.assembly.task_config import TaskConfig
from task_generator.generation_options import Options
from task_generator.suite.agent_files import DataFile
from task_generator.suite.manifest import MANIFEST_FILE
from task_generator.suite.task_inputs import TaskInput
from task_generator.templating.file_kinds import filler_for
from task_generator.templating.placeholders import PLACEHOLDER, Placeholders, filler
from task_generator.templating.template import (
    BUILT_IN,
    CONFIG,
    DOCKERFILE,
    ENVIRONMENT,
    INSTRUCTION,
    Template,
)


class TaskBuilder:
    """All that tasks have in common is prepared once."""

    def __init__(self, template: Template, options: Options) -> None:
        def built_in(name: str) -> str:
            return read_text(BUILT_IN / name).replace("{{ base_image }}", options.base_image)

        self._template, self._options = template, options
        self._config = TaskConfig(template, options.org)
        self._copied = cache(copied)
        self._texts = [
            (filler(path), filler_for(template.folder / path, text), text[:2] == "#!" or path.endswith(".sh"))
            for path, text in template.texts.items()
        ]
        self._copies = [(filler(path), copied(str(template.folder / path))) for path in template.copies]
        opening = "{{ question }}\n\n" + (built_in("default/data.md") if template.uses_our_image else "")
        self._opening = filler(opening)
        self._dockerfile = built_in("default/agent.Dockerfile")
        self._copy_data = filler(built_in("default/data.Dockerfile"))
        self._oracle = built_in("solve.sh")
        self._attributes = made(built_in("gitattributes"))
        self._verifier = {"tests/test.sh": made(built_in("test.sh"), executable=True)}
        if template.verifier_image:
            self._verifier["tests/Dockerfile"] = made(built_in("verifier.Dockerfile"))
        self._template_files = tuple(
            DataFile(os.path.realpath(template.folder / path), path)
            for path in (*template.texts, *template.copies)
        )
        seen = "".join([*template.texts, *template.texts.values(), *template.copies, self._config.run_text])
        self.placeholders_shown = set(PLACEHOLDER.findall(seen))

    def __reduce__(self) -> tuple[type["TaskBuilder"], tuple[Template, Options]]:
        """A worker process prepares its own."""
        return TaskBuilder, (self._template, self._options)

    def with_all_shown(self, source: TaskInput) -> TaskInput:
        """`source` with every file that its agent will see, for the search for leaks."""
        files = source.files + self._template_files
        if manifest := self._manifest(source):
            files += (DataFile(manifest, MANIFEST_FILE),)
        return source._replace(files=files)

    def task(self, source: TaskInput, scenario: Scenario, category: str) -> Task:
        values = Placeholders(source.id, category, (source.question or "").lstrip("\ufeff"))
        shown = self._shown(source, scenario, values)
        grading = self._grading(source, scenario, values)
        oracle = self._oracle.replace("{{ gold }}", shlex.quote(scenario.right_answer))
        rest = {"solution/solve.sh": made(oracle, executable=True)}
        before, after = self._config.around_version(values, scenario.scoring_method)
        parts = (
            (shown, self._config.run(values)),
            (grading, self._config.grading(values)),
            (rest, before + after),
        )
        version = ".".join([str(version_number(files, settings)) for files, settings in parts])
        rest[CONFIG] = made(f'{before}"{version}"{after}')
        digest = harbor_digest(
            {path: shown[path] for path in shown if not IGNORED.search(path)} | grading | rest
        )
        files = shown | grading | rest | {".gitattributes": self._attributes}
        return Task(f"{category}-{source.id}", version, digest, files)

    def _shown(self, source: TaskInput, scenario: Scenario, values: Placeholders) -> Files:
        """The instruction and the environment."""
        files = {INSTRUCTION: made(self._opening(values) + scenario.instruction)}
        files |= {path(values): made(text(values), is_script) for path, text, is_script in self._texts}
        files |= {path(values): content for path, content in self._copies}
        folder = f"{ENVIRONMENT}/{FOLDER_PREFIX}{source.id}/"
        data = {folder + file.destination: self._copied(file.source) for file in source.files}
        if self._template.uses_our_image:
            has_data = data or any(path.startswith(folder) for path in files)
            files[DOCKERFILE] = made(self._dockerfile + (self._copy_data(values) if has_data else ""))
        elif manifest := self._manifest(source):
            data[folder + MANIFEST_FILE] = made(read_text(manifest))
        elif not data:  # Their Dockerfile may copy the folder, and git keeps no empty one.
            data[folder + ".keep"] = made("")
        if clashes := sorted(data.keys() & files.keys()):
            raise ScenarioError(f"{source.folder} and the template both give {clashes[0]}. Rename one.")
        return files | data

    def _manifest(self, source: TaskInput) -> str | None:
        """An environment of their own loads its data by the manifest."""
        path = f"{source.folder}/{MANIFEST_FILE}"
        return path if not self._template.uses_our_image and os.path.exists(path) else None

    def _grading(self, source: TaskInput, scenario: Scenario, values: Placeholders) -> Files:
        """All of `tests/`."""
        # Only those that apply, so that another --threshold re-versions no task that it cannot change.
        applied = scenario.signature(self._options.settings).settings or Settings()
        settings = TaskSettings(source.id, applied, method_name(scenario), self._template.passed_in_reward)
        gold_ending = "\n" if read_text(f"{source.folder}/{GOLD_FILE}").endswith("\n") else ""
        texts = {QUESTION_FILE: values.question, GOLD_FILE: scenario.gold_text + gold_ending}
        for name in (RUBRIC_FILE, META_FILE):
            if os.access(path := f"{source.folder}/{name}", os.F_OK):
                texts[name] = read_text(path)
        folder = f"tests/scenarios/{FOLDER_PREFIX}{source.id}/"
        files = {folder + name: made(text) for name, text in texts.items()}
        files[f"tests/{SETTINGS_FILE}"] = made(settings.to_json() + "\n")
        return files | self._verifier | grader_files(type(scenario).__module__)
