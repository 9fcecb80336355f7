"""What a Judge offers besides verdicts."""

import subprocess
import sys

import pytest

from kubectl_ready.model.builtin_kinds import BUILTIN_KINDS
from kubectl_ready.model.kinds import Catalog, Kind
from kubectl_ready.verdicts.builtin.kinds import BUILTINS
from kubectl_ready.verdicts.judge import Judge
from tests.verdicts.examples import EXAMPLES, NOW, make

JUDGE = Judge(Catalog(BUILTIN_KINDS))


@pytest.mark.parametrize(("has_status", "state"), [(True, "Progressing"), (False, "Ready"), (None, "Unknown")])
def test_the_crd_decides_what_no_status_means(has_status, state):
    kind = Kind("example.com", "v1", "Database", "databases", True, has_status=has_status)
    judge = Judge(Catalog([kind]))
    assert judge.verdict(make(), NOW).state == state
    assert judge.reports_status(kind) == (state != "Ready")
    assert judge.verdict(make(status={"phase": "Failed"}), NOW).state == "Failing"


def test_every_built_in_kind_with_a_status_has_a_judge_or_plain_conditions():
    left = {kind.kind for kind in BUILTIN_KINDS if kind.has_status and kind.group_kind not in BUILTINS}
    assert left <= {"ServiceCIDR", "StorageVersion", "StorageVersionMigration"}


@pytest.mark.parametrize(
    ("type", "condition", "status", "good"),
    [
        ("example.com/v1 Database", "Ready", "True", True),
        ("example.com/v1 Database", "Ready", "Unknown", False),
        ("example.com/v1 Database", "Degraded", "False", True),
        ("example.com/v1 Database", "FailureDomainsReady", "True", True),
        ("example.com/v1 Database", "Reconciling", "True", False),
        ("example.com/v1 Database", "Progressing", "True", None),
        ("example.com/v1 Database", "Frobnicated", "True", None),
        ("apps/v1 Deployment", "Progressing", "True", True),
        ("v1 Node", "MemoryPressure", "True", False),
        ("v1 Pod", "DisruptionTarget", "True", False),
        ("serving.knative.dev/v1 Revision", "Active", "False", None),
    ],
)
def test_polarity(type, condition, status, good):
    assert JUDGE.is_good(make(type), condition, status) is good


def test_troubled_conditions_come_worst_first_and_include_nested_ones():
    conditions = [
        {"type": "Ready", "status": "False", "reason": "Creating"},
        {"type": "Degraded", "status": "False"},
        {"type": "Synced", "status": "True"},
    ]
    members = [{"conditions": [{"type": "DiskError", "status": "True"}]}]
    found = JUDGE.troubled_conditions(make(status={"conditions": conditions, "members": members}))
    assert [condition.type for condition in found] == ["DiskError", "Ready"]


@pytest.mark.parametrize("title", ["pods: completed", "builtin: node ready", "builtin: autoscaler at its limit"])
def test_a_healthy_object_has_no_troubled_conditions(title):
    assert JUDGE.troubled_conditions(EXAMPLES[title][0]) == []


@pytest.mark.parametrize(
    ("types", "summary"),
    [(["Available", "Ready"], "Ready"), (["DiskReady", "DatabaseHealthy"], "DatabaseHealthy"), (["DiskReady"], None)],
)
def test_summary_condition(types, summary):
    obj = make(status={"conditions": [{"type": name, "status": "True"} for name in types]})
    assert JUDGE.summary_condition(obj) == summary


def test_built_in_kinds_load_no_rule_files():
    script = """
import sys
from datetime import datetime, timezone
from kubectl_ready.model.kinds import Catalog
from kubectl_ready.model.objects import KubeObject
from kubectl_ready.verdicts.judge import Judge
for kind in ("Pod", "ConfigMap"):
    Judge(Catalog([])).verdict(KubeObject({"apiVersion": "v1", "kind": kind}), datetime.now(timezone.utc))
print("yaml" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
