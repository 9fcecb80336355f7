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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    scenes.ANSWERS.clear()
    result = yield
    # A test that asks more often than this is a property test, and its answers are not worth reading.
    if 0 < len(scenes.ANSWERS) <= _MOST_ANSWERS:
        text = "\n----\n".join("\n".join(explanation_lines(report, Style())) for report in scenes.ANSWERS) + "\n"
        path = golden_path(item)
        if os.environ.get("UPDATE_GOLDEN"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        assert path.exists(), "This test has no golden file. Write it with UPDATE_GOLDEN=1."
        assert text == path.read_text(encoding="utf-8")
    return result
