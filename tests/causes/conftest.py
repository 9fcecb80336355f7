"""Compares the whole text of every answer in these tests with its golden file. UPDATE_GOLDEN=1 rewrites them."""

import hashlib
import os
import re
from pathlib import Path

import pytest

from kubectl_ready.render.explanation import explanation_lines
from kubectl_ready.render.text import Style
from tests.causes import scenes

GOLDEN = Path(__file__).parent / "golden"
_MOST_ANSWERS = 8


def golden_path(test):
    name = test.originalname.removeprefix("test_")[:70]
    if case := test.name.removeprefix(test.originalname):
        words = re.sub(r"[^a-z0-9]+", "_", case.lower()).strip("_")
        name += f"-{words[:24]}-{hashlib.sha256(case.encode()).hexdigest()[:4]}"
    return GOLDEN / test.path.stem.removeprefix("test_") / f"{name}.txt"


def check_advice(steps):
    """No command has a placeholder, and one that deletes follows a comment that says what is lost."""
    for before, step in zip(["", *steps], steps, strict=False):
        if not step.startswith("#"):
            assert not re.search(r"[ =][A-Z_]{4,}\b|<\w+>", step), step
            assert " delete " not in step or before.startswith("#"), step


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    scenes.ANSWERS.clear()
    result = yield
    # A test that asks more often than this is a property test, and its answers are not worth reading.
    if 0 < len(scenes.ANSWERS) <= _MOST_ANSWERS:
        for group in (group for report in scenes.ANSWERS for group in report.groups):
            check_advice(group.cause.next)
        text = "\n----\n".join("\n".join(explanation_lines(report, Style())) for report in scenes.ANSWERS) + "\n"
        path = golden_path(item)
        if os.environ.get("UPDATE_GOLDEN"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        assert path.exists(), "This test has no golden file. Write it with UPDATE_GOLDEN=1."
        assert text == path.read_text(encoding="utf-8")
    return result
