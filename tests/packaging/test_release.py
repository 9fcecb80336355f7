"""The release workflow, and the scripts that it runs."""

import hashlib
import re
import runpy
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from tests.support import tools
from tests.support.commands import Command

PROJECT = Path(__file__).parents[2]
WORKFLOW = PROJECT / ".github/workflows/release.yaml"
JOBS = yaml.safe_load(WORKFLOW.read_text())["jobs"]
manifest = Command([sys.executable, PROJECT / "krew/manifest.py"])


@pytest.mark.packaging
def test_the_workflows_pass_actionlint():
    workflows = WORKFLOW.parent.glob("*.yaml")
    Command([tools.program("actionlint")])("-shellcheck", tools.program("shellcheck"), *workflows, exit_code=0)


def test_the_oldest_python_that_is_claimed_is_tested():
    oldest = re.search(r"python_requires = >=(\S+)", (PROJECT / "setup.cfg").read_text())[1]
    jobs = yaml.safe_load(WORKFLOW.with_name("test.yaml").read_text())["jobs"]
    assert oldest in [entry["python"] for entry in jobs["quick"]["strategy"]["matrix"]["include"]]


@pytest.mark.packaging
def test_the_shell_scripts_pass_shellcheck():
    scripts = (PROJECT / "completions" / name for name in ("kubectl_complete-ready", "kubectl-ready.bash"))
    Command([tools.program("shellcheck")])(*scripts, PROJECT / ".ci/run", *PROJECT.glob("scripts/*"), exit_code=0)


def test_releases_use_the_python_whose_notices_are_kept():
    [version] = [step["with"]["python-version"] for step in JOBS["build"]["steps"] if "python" in step.get("uses", "")]
    assert (PROJECT / f"krew/python-{version}-incorporated-software.rst").exists()
    builders = [entry for entry in JOBS["build"]["strategy"]["matrix"]["include"] if "linux" in entry["platform"]]
    assert [entry["container"].partition("-")[0] for entry in builders] == [f"python:{version}"] * 2


@pytest.mark.parametrize(("tag", "exit_code"), [("v1.2.3", 0), ("v1.2.4", 1)])
def test_the_workflows_own_step_merges_its_platforms(tmp_path, tag, exit_code):
    shutil.copytree(PROJECT / "krew", tmp_path / "krew")
    (tmp_path / "dist").mkdir()
    platforms = [entry["platform"] for entry in JOBS["build"]["strategy"]["matrix"]["include"]]
    for platform in platforms:
        (tmp_path / f"dist/kubectl-ready-1.2.3-{platform}.tar.gz").write_text(platform)
    [step] = [step["run"] for step in JOBS["publish"]["steps"] if "manifest.py" in step.get("run", "")]
    github = {"GITHUB_SERVER_URL": "https://git.example", "GITHUB_REPOSITORY": "a/b", "GITHUB_REF_NAME": tag}
    Command([tools.program("bash")], github)("-ec", step, cwd=tmp_path, exit_code=exit_code)

    merged = yaml.safe_load((tmp_path / "dist/ready.yaml").read_text())["spec"]["platforms"]
    by_platform = {"{os}-{arch}".format(**entry["selector"]["matchLabels"]): entry for entry in merged}
    assert sorted(by_platform) == ["darwin-amd64", "darwin-arm64", "linux-amd64", "linux-arm64", "windows-amd64"]
    for platform, entry in by_platform.items():
        assert entry["uri"] == f"https://git.example/a/b/releases/download/{tag}/kubectl-ready-1.2.3-{platform}.tar.gz"
        assert entry["sha256"] == hashlib.sha256(platform.encode()).hexdigest()


def test_without_a_base_url_the_manifest_points_at_the_local_file(tmp_path):
    archive = tmp_path / "kubectl-ready-1.2.3-linux-amd64.tar.gz"
    archive.touch()
    manifest(archive, "--output", tmp_path, exit_code=0)
    assert yaml.safe_load((tmp_path / "ready.yaml").read_text())["spec"]["platforms"][0]["uri"] == archive.as_uri()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["kubectl-ready-1.0.0-linux-amd64.tar.gz", "kubectl-ready-2.0.0-linux-arm64.tar.gz"], "1.0.0 and 2.0.0"),
        (["kubectl-ready-1.0.0-linux-amd64.tar.gz"] * 2, "the same platform"),
        (["plugin.tar.gz"], "is not named"),
        (["kubectl-ready-1.0.0-linux-amd64.tar.gz", "--base-url=downloads"], "not an http or https URL"),
    ],
)
def test_mistakes_make_no_manifest(tmp_path, arguments, complaint):
    for name in arguments:
        (tmp_path / name).touch()
    assert complaint in manifest(*arguments, "--output", tmp_path, cwd=tmp_path).stderr
    assert not (tmp_path / "ready.yaml").exists()


def test_the_description_of_a_macos_framework_counts_as_pythons(tmp_path, monkeypatch):
    is_part_of_python = runpy.run_path(str(PROJECT / "krew/licences.py"))["_is_part_of_python"]
    description = tmp_path / "Python.framework/Versions/3.11/Resources/Info.plist"
    description.parent.mkdir(parents=True)
    description.touch()
    monkeypatch.setattr(sys, "base_prefix", str(description.parents[1]))
    assert is_part_of_python(description.resolve())
    assert not is_part_of_python(tmp_path / "Other.framework/Resources/Info.plist")


def test_a_library_of_unknown_origin_stops_the_build(tmp_path):
    (tmp_path / "libstray.so").touch()
    write_licences = runpy.run_path(str(PROJECT / "krew/licences.py"))["write_licences"]
    with pytest.raises(SystemExit, match=r"libstray\.so would be bundled, but no package owns it"):
        write_licences([tmp_path / "libstray.so"], tmp_path / "licenses")
