"""Runs kubectl and the plugin as a user would."""

import json
import os
import subprocess
import sysconfig
from functools import cache
from pathlib import Path

import jsonschema

from tests.support.processes import Background

SCRIPTS = sysconfig.get_path("scripts")
"""Where this Python's `kubectl-ready` is."""


@cache
def _report_validator():
    schema = json.loads((Path(__file__).parents[2] / "docs" / "report.schema.json").read_text())
    return jsonschema.Draft202012Validator(schema)


def _check_report(output):
    """Every JSON report that any test prints is held to the published schema."""
    if output.startswith('{\n  "apiVersion": "kubectl-ready/v1"'):
        _report_validator().validate(json.JSONDecoder().raw_decode(output)[0])


class Command:
    """Calling it returns a CompletedProcess. `close` ends what `start` began."""

    def __init__(self, words, env=None):
        self._words, self._env = list(words), env or {}
        self._started = []

    def __call__(self, *arguments, env=None, input=None, cwd=None, wrapper=(), exit_code=None, timeout=120):
        """`wrapper` goes in front, as faketime does. A value of None in `env` removes that variable."""
        done = subprocess.run(
            self.words(*arguments, wrapper=wrapper),
            env=self.environment(env),
            input=input or "",
            cwd=cwd,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        assert exit_code in (None, done.returncode), f"exit code {done.returncode}\n{done.stdout}\n{done.stderr}"
        _check_report(done.stdout)
        return done

    def start(self, *arguments, env=None, cwd=None, wrapper=(), stdin=subprocess.DEVNULL):
        self._started.append(Background(self.words(*arguments, wrapper=wrapper), self.environment(env), cwd, stdin))
        return self._started[-1]

    def with_environment(self, changes):
        return Command(self._words, self._env | changes)

    def close(self):
        for background in self._started:
            background.kill()

    def words(self, *arguments, wrapper=()):
        return [str(word) for word in (*wrapper, *self._words, *arguments)]

    def environment(self, changes=None):
        path = os.pathsep.join((SCRIPTS, os.environ.get("PATH", os.defpath)))
        merged = {**os.environ, "PATH": path, **self._env, **(changes or {})}
        return {name: str(value) for name, value in merged.items() if value is not None}
