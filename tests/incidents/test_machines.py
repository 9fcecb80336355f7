import re

import pytest

from tests.incidents.scenes import machines
from tests.incidents.stage import Stage
from tests.support.waiting import eventually

TOO_MANY = ("TooManyUnhealthy", "Remediation is not allowed, the number of not started or unhealthy machines exceeds")
NO_CONNECTION = ("ConnectionDown", "Remediation is not allowed, waiting for connection to the workload cluster")


@pytest.fixture(scope="module", params=["v1beta1", "v1beta2"])
def version(request, cluster):
    with Stage(cluster) as stage:
        crds = machines.install(stage, request.param)
        yield request.param
    eventually(lambda: not any(map(cluster.api.get, crds)))


@pytest.fixture
def fleet(version, stage):
    return machines.Fleet(stage, version)


def seconds(answer, pattern):
    """The duration that N stands for in the summary."""
    match = re.search(pattern.replace("N", r"(\d+)m(?:(\d+)s)?"), answer.causes[0]["summary"])
    return 60 * int(match[1]) + int(match[2] or 0)


@pytest.mark.parametrize(
    ("times", "phrase"),
    [({"control_plane": None}, "control plane"), ({"infrastructure": None, "control_plane": None}, "infrastructure")],
)
def test_an_old_machine_is_not_overdue_while_the_clock_has_not_started(fleet, explain, times, phrase):
    fleet.cluster(**times)
    fleet.health_check()
    answer = explain(fleet.machine())
    assert answer.root("MachineClockNotStarted", phrase, "has not started") == ["Machine", "Cluster"]
    assert answer.state == "Progressing"


@pytest.mark.parametrize(
    ("cluster_times", "machine_times", "start"),
    [
        ({"control_plane": 4}, {}, "the cluster's control plane became initialized"),
        ({"infrastructure": 4}, {}, "the cluster's infrastructure became ready"),
        ({}, {"infrastructure": 4}, "its own infrastructure became ready"),
        ({}, {"age": 4, "infrastructure": None}, "it was created"),
        ({"control_plane": 4}, {"is_control_plane": True}, "the cluster's control plane became initialized"),
    ],
)
def test_the_clock_runs_from_the_latest_milestone(fleet, explain, cluster_times, machine_times, start):
    fleet.cluster(**cluster_times)
    fleet.health_check()
    answer = explain(fleet.machine(**machine_times))
    answer.root("MachineAwaitingNode", start, "may go ahead after that")
    elapsed, left = seconds(answer, "started N ago"), seconds(answer, "N remain")
    assert (answer.state, elapsed // 60, elapsed + left) == ("Progressing", 4, 600)


def test_overdue(fleet, explain):
    fleet.cluster()
    fleet.health_check()
    answer = explain(fleet.machine(timed_out=True))
    answer.root("MachineStartupTimedOut", "overdue by 13m", "Remediation may go ahead.")
    assert answer.state == "Failing"


def test_the_checks_own_verdict_shows_that_an_older_clock_is_in_use(fleet, explain):
    fleet.cluster()
    fleet.health_check()
    answer = explain(fleet.machine(infrastructure=4, timed_out=True))
    answer.root("MachineStartupTimedOut", "overdue by 15m", "it was created")


@pytest.mark.parametrize(
    ("cluster_spec", "blocked", "annotations", "phrase"),
    [
        ({}, TOO_MANY, {}, "3 of 5 Machines are unhealthy or not started, and the limit is 40%"),
        ({}, NO_CONNECTION, {}, "waiting for connection"),
        ({"paused": True}, None, {}, "Cluster prod-eu is paused"),
        ({}, None, {f"{machines.GROUP}/skip-remediation": ""}, "skip-remediation"),
    ],
)
def test_blocked_remediation(fleet, explain, cluster_spec, blocked, annotations, phrase):
    fleet.cluster(**cluster_spec)
    fleet.health_check(blocked=blocked)
    explain(fleet.machine(annotations=annotations)).root("MachineStartupTimedOut", "Remediation is blocked", phrase)


@pytest.mark.parametrize(
    ("check", "phrase"),
    [({"seconds": 0}, "disables the startup timeout"), ({"selector": {"pool": "gpu"}}, "No MachineHealthCheck")],
)
def test_without_a_timeout_nothing_is_overdue(fleet, explain, check, phrase):
    fleet.cluster()
    fleet.health_check(**check)
    explain(fleet.machine()).root("MachineAwaitingNode", phrase, "will not be remediated")


def test_a_control_plane_machine_does_not_wait_for_the_control_plane(fleet, explain):
    fleet.cluster(control_plane=None)
    fleet.health_check()
    explain(fleet.machine(is_control_plane=True)).root("MachineStartupTimedOut", "overdue by 13m")


@pytest.mark.parametrize(("control_plane", "clock"), [(45, "MachineStartupTimedOut"), (None, "MachineClockNotStarted")])
def test_failed_infrastructure_comes_before_the_clock(fleet, explain, control_plane, clock):
    fleet.cluster(control_plane=control_plane)
    fleet.health_check()
    answer = explain(fleet.machine(infrastructure=None, failure="failed to run instance: VcpuLimitExceeded"))
    assert answer.root("ReportedError", "VcpuLimitExceeded", "has no Node") == ["Machine", "AWSMachine"]
    assert answer.codes[1:] == [clock]


def test_a_machine_that_has_lost_its_node_has_no_startup_clock(fleet, stage, explain):
    fleet.cluster()
    fleet.health_check()
    lost = {"type": "HealthCheckSucceeded", "status": "False", "reason": "NodeNotFound", "message": "Node is gone"}
    machine = stage.api.patch_status(fleet.machine(), {"nodeRef": {"name": "worker-7"}, "conditions": [lost]})
    assert explain(machine).codes == ["ReportedError"]
