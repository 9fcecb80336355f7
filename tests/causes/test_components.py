"""The words that the kubelet, the runtimes and the scheduler really write, which are easy to misread."""

import pytest

from tests.causes.scenes import (
    check,
    condition,
    ended,
    event,
    explain,
    looping,
    make,
    node,
    pending,
    pod,
    running,
    waiting,
)


def test_a_device_that_cannot_be_prepared_blocks_the_sandbox():
    starting = pod(waiting("ContainerCreating"))
    failure = event(
        starting, "FailedPrepareDynamicResources", "Failed to prepare dynamic resources: no driver gpu.test"
    )
    check([starting, failure], "DeviceUnavailable", "Pod/web", "no driver gpu.test")


def test_a_pull_error_that_names_another_image_is_that_of_a_volume():
    volumes = [{"name": "model", "image": {"reference": "registry.test/model:9"}}]
    stuck = pod(waiting("ErrImagePull", "registry.test/model:9: not found"), spec={"volumes": volumes})
    check([stuck], "ImageNotFound", "Pod/web", "registry.test/model:9", "volume model")


@pytest.mark.parametrize(
    ("reason", "code"),
    [("RegistryUnavailable", "RegistryUnreachable"), ("SignatureValidationFailed", "ImagePullFailed")],
)
def test_the_reasons_that_only_cri_o_gives(reason, code):
    check([pod(waiting(reason, "image pull failed"))], code, "Pod/web")


def test_during_a_resize_the_limit_in_force_is_in_the_status():
    state = {**looping(137, "OOMKilled"), "resources": {"limits": {"memory": "256Mi"}}}
    killed = pod(state, container={"resources": {"limits": {"memory": "2Gi"}}})
    killed["status"]["conditions"].append(condition("PodResizePending", True, "Infeasible", "not enough capacity"))
    check([killed], "OOMKilled", "Pod/web", "limit of 256Mi", "resize to 2Gi is Infeasible")


@pytest.mark.parametrize("has_rebooted", [True, False])
def test_only_the_nodes_event_tells_a_reboot_from_exit_255(has_rebooted):
    state = {**running(since=1), "restartCount": 2, "lastState": {"terminated": ended(255, ran=900)}}
    reboots = [event(node(), "Rebooted", "Node n1 has been rebooted", last=2)] if has_rebooted else []
    codes = [each.code for each in explain(pod(state), node(), *reboots).causes]
    assert ("CrashLoop" in codes) != has_rebooted


def test_a_node_that_is_nominated_while_volumes_bind_is_no_preemption():
    binding = pending('running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded')
    binding["status"]["nominatedNodeName"] = "n1"
    assert "making room" not in explain(binding, node()).causes[0].summary


def test_why_an_ephemeral_volumes_claim_was_not_made():
    volumes = [{"name": "scratch", "ephemeral": {"volumeClaimTemplate": {}}}]
    message = '0/1 nodes are available: waiting for ephemeral volume controller to create the claim "web-scratch".'
    stuck = pending(message, spec={"volumes": volumes})
    refusal = "ephemeral volume scratch: create PVC web-scratch: exceeded quota: disks, requested: storage=9Gi"
    objects = [stuck, event(stuck, "FailedBinding", refusal), make("ResourceQuota", "disks")]
    check(objects, "QuotaExceeded", "ResourceQuota/disks", "web-scratch")


def test_an_ephemeral_volume_whose_claims_name_is_taken():
    message = "0/1 nodes are available: PVC shop/web-scratch was not created for pod shop/web (pod is not owner)."
    stuck = pending(message, spec={"volumes": [{"name": "scratch", "ephemeral": {"volumeClaimTemplate": {}}}]})
    older = make("PersistentVolumeClaim", "web-scratch", status={"phase": "Bound"})
    check([stuck, older], "VolumeInUse", "PersistentVolumeClaim/web-scratch", "does not own it")


@pytest.mark.parametrize("words", ["Multi-Attach error for volume", "Waiting for detach for volume"])
def test_both_wordings_of_a_volume_that_is_attached_elsewhere(words):
    starting = pod(waiting("ContainerCreating"))
    failure = event(
        starting, "FailedAttachVolume", f'{words} "pv-1" Volume is already exclusively attached to one node'
    )
    assert explain(starting, failure).causes[0].code == "VolumeInUse"


@pytest.mark.parametrize(("volume", "code"), [("tls", "MissingSecret"), ("other", "PodStarting")])
def test_an_event_that_names_no_object_is_matched_by_its_volume(volume, code):
    starting = pod(waiting("ContainerCreating"), spec={"volumes": [{"name": "tls", "secret": {"secretName": "key"}}]})
    failure = event(starting, "FailedMount", f'MountVolume.SetUp failed for volume "{volume}" : secret "key" not found')
    failure["involvedObject"] = {"namespace": "shop"}
    cause = explain(starting, failure).causes[0]
    assert (cause.code, cause.confidence == "inferred") == (code, code == "MissingSecret")
