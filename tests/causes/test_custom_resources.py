"""Operators that no rule knows."""

from tests.causes.scenes import ago, check, condition, custom, deployed, explain, looping, make, workload

WAITING = condition("Ready", False, "Waiting", "waiting for components")
BROKEN = condition("Ready", False, "AuthFailed", "login refused for user sync")
FINE = condition("Ready", True)


def test_references_are_followed_to_the_end():
    objects = [
        custom("Database", "orders", WAITING, spec={"dependsOn": [{"name": "base"}]}),
        custom("Database", "base", WAITING, spec={"backup": {"storeRef": {"name": "s3"}}}),
        custom("BackupStore", "s3", BROKEN),
    ]
    cause = check(objects, "ReportedError", "BackupStore/s3", "login refused")
    assert [ref.name for ref in cause.path] == ["orders", "base", "s3"]


def test_an_error_of_its_own_outranks_a_broken_neighbour_that_it_does_not_mention():
    own = condition("Ready", False, "InvalidSpec", "size must be positive")
    objects = [custom("Database", "orders", own, spec={"storeRef": {"name": "s3"}}), custom("Store", "s3", BROKEN)]
    assert [cause.object.name for cause in explain(*objects).causes] == ["orders", "s3"]


def test_a_message_that_names_the_references_role_points_to_it():
    own = condition("Ready", False, "ArtifactFailed", "Source artifact not found")
    orders = custom("Database", "orders", own, spec={"sourceRef": {"kind": "Repository", "name": "r"}})
    check([orders, custom("Repository", "r", BROKEN)], "ReportedError", "Repository/r")


def test_objects_that_a_message_names():
    timeout = condition("Ready", False, "HealthCheckFailed", "timeout waiting for: [Deployment/shop/web status: 'x']")
    check([custom("Release", "r", timeout), *deployed(looping(1))], "CrashLoop", "Pod/web-1-a")
    absent = condition("Ready", False, "Error", 'cannot log in: secrets "login" not found')
    check([custom("Release", "r", absent)], "MissingSecret", "Secret/login")


def test_what_it_owns_is_followed():
    orders = custom("Database", "orders", WAITING)
    check([orders, *deployed(looping(137, "OOMKilled"), owner=orders)], "OOMKilled", "Pod/web-1-a")


def test_a_failed_run_that_a_newer_one_made_good_is_not_blamed():
    orders = custom("Database", "orders", WAITING)
    runs = [
        make("Job", name, owner=orders, age=age, status={"conditions": [condition(ending, True, since=age)]})
        for name, age, ending in (("old", 50, "Failed"), ("new", 30, "Complete"))
    ]
    check([orders, *runs], "Undetermined", "Database/orders", "No cause was found", state="Progressing")


def test_a_young_object_is_merely_in_progress():
    young = custom("Database", "orders", {**WAITING, "lastTransitionTime": ago(1)})
    check([young], "InProgress", "Database/orders", state="Progressing")


def test_a_dependency_cycle_ends():
    ring = [custom("Stack", name, WAITING, spec={"dependsOn": [{"name": other}]}) for name, other in ("ab", "ba")]
    check(ring, "DependencyCycle", "Stack/a", "a → b → a")


def test_a_stale_status_leads_to_its_own_controller_and_no_other():
    stale = custom("Database", "orders", FINE, status={"observedGeneration": 1}, meta={"generation": 2})
    unrelated = deployed(looping(1), "mail-operator")
    check([stale, *unrelated], "NotReconciled", "Database/orders", "generation 2", state="Progressing")
    own = workload("Deployment", "acme-operator", replicas=0)
    assert check([stale, *unrelated, own], "ScaledToZero", "Deployment/acme-operator").confidence == "inferred"


def test_a_route_names_the_parent_that_refuses_it():
    api = "gateway.networking.k8s.io/v1"
    refusal = {
        "parentRef": {"name": "edge"},
        "conditions": [condition("Accepted", False, "NoMatchingListenerHostname")],
    }
    route = make("HTTPRoute", "r", api=api, spec={"hostnames": ["a.test"]}, status={"parents": [refusal]})
    gateway = make("Gateway", "edge", api=api, spec={"listeners": [{"name": "http", "hostname": "*.b.test"}]})
    check([route, gateway], "RouteRejected", "HTTPRoute/r", "Gateway shop/edge", "*.b.test")


def test_a_failed_part_explains_the_failure_of_the_whole():
    run = custom("PipelineRun", "p", condition("Succeeded", False, "Failed", "Tasks Completed: 2 (Failed: 1)"))
    tasks = [
        custom("TaskRun", name, condition("Succeeded", status, reason, "exited with code 2"), owner=run, age=age)
        for name, age, status, reason in (("test", 30, False, "Failed"), ("lint", 29, True, "Succeeded"))
    ]
    check([run, *tasks], "ReportedError", "TaskRun/test")


def test_a_reference_in_a_template_and_a_condition_that_only_relays():
    relay = condition("Ready", False, "UnhealthyDependents", "ClassReady=False")
    pool = custom("Pool", "p", relay, spec={"template": {"spec": {"classRef": {"kind": "PoolClass", "name": "c"}}}})
    reason = condition("SubnetsReady", False, "SubnetsNotFound", "the selector matched no subnet")
    check([pool, custom("PoolClass", "c", relay, reason)], "ReportedError", "PoolClass/c", "matched no subnet")
