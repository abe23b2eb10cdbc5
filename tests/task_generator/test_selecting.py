import pytest

from tests.grader.samples import write_files

BOTH = ["car-1", "structured-2"]


@pytest.mark.parametrize(
    ("profile", "names"),
    [
        ("car:\n- 1\nwosr:\n  - '2'\n", ["car-1", "wosr-2"]),
        ('# note: all\nCAR: [1, "2"]\nfcc:\nfmsr: []\ntsfm: null\n', ["car-1", "car-2"]),
        ("car: [1]\nCar: [2, 1]\n", ["car-1", "car-2"]),
        ("car: 1\n", ["car-1"]),
        ("car:\n  -1\n  -2\n", ["car-1", "car-2"]),
        ("Work Orders: [1]\nSécurité: [2]\n", ["securite-2", "work-orders-1"]),
        ("R. & D.: [1]\n_work_order: [2]\n", ["r-d-1", "work_order-2"]),
        ("Størrelse: [1]\n安全: [2]\n", ["15qt0w-2", "strrelse-64a-1"]),
        ("no: [1]\n2024: [2]\n", ["2024-2", "no-1"]),
        ("a: &ids [1]\nb: *ids\n", ["a-1", "b-1"]),
        ("car: [007, 1.10]\n", ["car-007", "car-1.10"]),
        ("1\n2\n", BOTH),
        ("# ours: two\n\n 1 # hot\n2\n1\n", BOTH),
        ("1, 2", BOTH),
        ("- 1\n- 2\n", BOTH),
        ("scenario_1\n“2”\n", BOTH),
    ],
)
def test_a_profile_selects_and_names(project, profile, names):
    project.add("007")
    project.add("1.10")
    project.generate(*project.profile(profile))
    assert project.names() == names


@pytest.mark.parametrize(
    ("profile", "category", "names"),
    [
        ("car: [1, 99]\nWOSR: [2]", "wosr", ["wosr-2"]),
        ("car: [1]\nwosr: [2, 99]", "CAR", ["car-1"]),
        ("a: [1]\nb: [2]\nc: [99]", "a,b", ["a-1", "b-2"]),
        ("1\n2", "Structured", ["structured-2"]),
        (None, "car", ["car-1"]),
    ],
)
def test_a_category_narrows_the_selection(project, profile, category, names):
    project.generate(*(project.profile(profile) if profile else ()), "--category", category)
    assert project.names() == names


@pytest.mark.parametrize(
    ("profile", "options", "message"),
    [
        ("car: [1", (), "profile, line 1"),
        ("car:\n\t- 1", (), "not tabs"),
        ("```yaml\ncar: [1]\n```", (), "code fence"),
        ("car:\n  - id: 1", (), "line 2"),
        ("car: [[1]]", (), "not an id"),
        ("../car: [1]", (), "makes no task name"),
        ("'?': [1]", (), "makes no task name"),
        ("car: [../scenario_1]", (), "missing"),
        ("car: [1]", ("--category", "cra"), "Choose from: car"),
        ("", (), "No scenario"),
        ("car: []\nwosr: [2]", ("--category", "car"), "No scenario"),
        ("99", ("--skip-missing",), "No scenario"),
        ("a-b: [1]\na: [b-1]", (), "would both be the task a-b-1"),
        ("Sécurité: [1]".encode("cp1252"), (), "UTF-8"),
    ],
)
def test_a_bad_or_empty_selection_keeps_the_old_tasks(project, profile, options, message):
    project.add("b-1")
    project.generate()
    assert message in project.refusal(*project.profile(profile), *options)


def test_all_that_is_missing_or_unsupported_is_listed_or_counted(project):
    project.add(3, {"groundtruth.txt": None})
    project.add(4, {"question.txt": None})
    project.add(5, {"scenario_meta.json": '{"scoring_method": "llm_judge"}', "groundtruth.txt": None})
    project.add(6, {"turns/02/question.txt": "And then?"})
    profile = project.profile("car: [1, 3, 4, 5, 6, 7, 8]")
    message = project.refusal(*profile)
    assert [n for n in range(1, 9) if f"scenario_{n}" in message] == [3, 4, 5, 6, 7, 8]
    assert "--skip-unsupported" in project.refusal(*profile, "--skip-missing")
    assert "--skip-missing" in project.refusal(*profile, "--skip-unsupported")
    report = project.generate(*profile, "--skip-missing", "--skip-unsupported").stdout
    assert "skipped 4 missing" in report and "skipped 2 unsupported" in report
    assert project.names() == ["car-1"]


def test_an_invalid_scenario_is_never_skipped_but_may_be_left_unselected(project):
    project.add(3, gold="{")
    assert "scenario_3" in project.refusal("--skip-missing", "--skip-unsupported")
    project.generate(*project.profile("1\n2"))
    assert project.names() == BOTH


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("scenario_1 copy/question.txt", "makes no task name"),
        ("scenario_$(id)/question.txt", "makes no task name"),
        ("scenario_/question.txt", "makes no task name"),
        ("Scenario_3/question.txt", "Rename it to scenario_3"),
        ("scenario_2/Groundtruth_Eval.json", "Rename it to groundtruth_eval.json"),
        ("scenario_2/manifest.json.txt", "Rename it to manifest.json"),
    ],
)
def test_a_misnamed_source_is_not_passed_over(project, path, message):
    write_files(project.suite, {path: "{}"})
    assert message in project.refusal()


def test_the_suite_must_hold_scenario_folders(project):
    project.suite /= "scenario_1"
    assert "the folder above it" in project.refusal()
    project.suite /= "nowhere"
    assert "is not a folder" in project.refusal()


def test_a_category_that_gives_the_mode_away(project):
    profile = project.profile("clarification: [1]")
    template = project.template({"instruction.md": "{{ category }}: {{ question }}"})
    assert "names the mode" in project.refusal(*profile, *template)
    assert "names the mode" in project.generate(*profile).stderr


def test_the_meta_files_category_applies_where_no_profile_gives_one(project):
    project.add(1, {"scenario_meta.json": '{"category": "Work Orders"}'})
    project.generate()
    assert project.names() == ["structured-2", "work-orders-1"]
    project.generate("--category", "work orders")
    assert project.names() == ["work-orders-1"]
    project.generate(*project.profile("pumps: [1]"), "--overwrite")
    assert project.names() == ["pumps-1"]


@pytest.mark.parametrize("category", ['"../x"', '"??"', '["a"]', "true"])
def test_a_category_that_makes_no_name_is_refused(project, category):
    project.add(1, {"scenario_meta.json": f'{{"category": {category}}}'})
    assert "scenario_meta.json: category" in project.refusal()


def test_warnings_do_not_flood_and_accepted_ones_are_silent(project):
    project.add(1, {"data/a.csv": "x"} | {f"loose{number}.csv": "x" for number in range(50)})
    (project.suite / "scenario-3").mkdir()
    lines = project.generate().stderr.splitlines()
    assert len(lines) == 7 and "scenario-3 looks like" in lines[0] and "45 more" in lines[5]
    accepted = '[accepted]\n1 = ["data-left-out"]\nscenario-3 = ["misnamed-folder"]'
    (project.suite / "harbor-tasks.toml").write_text(accepted)
    assert project.generate().stderr == ""
