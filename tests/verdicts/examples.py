"""The objects in tables/, and helpers to make more."""

from datetime import datetime, timezone
from pathlib import Path

import yaml

from kubectl_ready.model.objects import KubeObject

NOW = datetime(2026, 3, 12, 10, tzinfo=timezone.utc)


def make(type="example.com/v1 Database", metadata=None, **body):
    api_version, kind = type.split()
    return KubeObject({"apiVersion": api_version, "kind": kind, "metadata": {"name": "x", **(metadata or {})}, **body})


def _examples():
    for path in sorted(Path(__file__).with_name("tables").glob("*.yaml")):
        table = yaml.safe_load(path.read_text())
        for title, case in table["cases"].items():
            fields = {**table["defaults"], **case}
            expected = fields.pop("expect")
            yield f"{path.stem}: {title}", (make(**fields), expected)


EXAMPLES = dict(_examples())
