"""Images that cannot be pulled."""

from __future__ import annotations

import re

from kubectl_ready.causes.absence import missing
from kubectl_ready.causes.citing import command, edit, from_event, from_field, kubectl, quoted
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.finding import Finding
from kubectl_ready.causes.known_kinds import JOB, SECRET
from kubectl_ready.causes.ownership import template_field
from kubectl_ready.causes.pods.status import Container
from kubectl_ready.causes.walk import Walk
from kubectl_ready.model.report import Evidence

_WAITING = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "ImageInspectError")
# The first that matches wins: a registry that refuses also says that the repository may not exist.
_DIAGNOSES = (
    (r"invalid reference format|couldn't parse image|InvalidImageName", Code.INVALID_IMAGE_NAME, "its name is invalid"),
    (r"toomanyrequests|too many requests|rate limit", Code.IMAGE_PULL_RATE_LIMITED, "the registry's rate limit is hit"),
    (
        r"no match for platform|no matching manifest|no image found in .*(index|list) for",
        Code.IMAGE_PLATFORM_MISMATCH,
        "it has no build for the node's platform",
    ),
    (
        r"no such host|i/o timeout|connection (refused|reset)|x509|tls[: ]|unreachable|deadline exceeded|no route"
        r"|server misbehaving|gave HTTP response|\b50[234] ",
        Code.REGISTRY_UNREACHABLE,
        "the node cannot reach or trust the registry",
    ),
    (
        r"unauthori[sz]ed|denied|forbidden|authentication required|no basic auth|authorization failed|\b40[13] ",
        Code.IMAGE_PULL_DENIED,
        "the registry denied access",
    ),
    (r"not ?found|manifest unknown|name unknown", Code.IMAGE_NOT_FOUND, "that tag was not found in the registry"),
)


def image_pull(walk: Walk, container: Container) -> list[Finding]:
    reason = container.waiting.text("reason")
    backing_off = re.match(r'Back-off pulling image "([^"]+)"', container.waiting.text("message"))
    # Just after `set image`, the status is still about the image that was replaced.
    if reason not in _WAITING or (backing_off and _is_replaced(container, backing_off[1])):
        return []
    pod, image = container.pod, container.image
    message, evidence = _failure(walk, container)
    code, why = _diagnosis(f"{reason} {message}".replace(image, "IMAGE") if image else message)
    if reason == "ErrImageNeverPull":
        code, why = Code.IMAGE_NOT_FOUND, "it is not present on the node, and imagePullPolicy is Never"
    if code is Code.IMAGE_PULL_DENIED:
        if absent := _missing_pull_secrets(walk, container, evidence):
            return absent
        names = [entry.text("name") for entry in pod.spec.each("imagePullSecrets")]
        why += f" ({status[0]})" if (status := re.search(r"\b40[13] [A-Z]\w+", message)) else ""
        why += f" with pull secret {', '.join(names)}" if names else ", and the pod has no imagePullSecrets"
        why += " (some registries also say so of a repository that does not exist)" if "not exist" in message else ""
    elif code in (Code.REGISTRY_UNREACHABLE, Code.IMAGE_PULL_FAILED):
        why += f"{': ' if why else ''}{quoted(message.rpartition(chr(34) + ': ')[2], 150)}"
    suspect = template_field(walk, pod)
    ref = suspect.obj.ref
    new_image = edit(ref) if ref.group_kind == JOB else command("set image", ref, f"{container.name}=IMAGE")
    steps = {
        Code.IMAGE_PULL_DENIED: kubectl(
            pod.namespace, "get", "secrets", "--field-selector=type=kubernetes.io/dockerconfigjson"
        ),
        Code.IMAGE_NOT_FOUND: new_image,
        Code.INVALID_IMAGE_NAME: new_image,
    }
    return [
        Finding(
            code,
            pod.ref,
            f"Image {image} cannot be pulled for {container}: {why}.",
            [evidence],
            [steps.get(code) or command("describe", pod.ref)],
            note=reason,
            fault=(image, pod.namespace if code is Code.IMAGE_PULL_DENIED else None),
            suspect=suspect,
        )
    ]


def _is_replaced(container: Container, image: str) -> bool:
    return image == container.status.text("image") and container.image not in image and image not in container.image


def _failure(walk: Walk, container: Container) -> tuple[str, Evidence]:
    """The registry's answer. During the back-off older kubelets keep it only in an event."""
    waiting = container.waiting
    said = waiting.text("message")
    for event in walk.view.events(container.pod):
        if event.message.startswith("Failed to pull image") and f'"{container.image}"' in event.message:
            current = _diagnosis(said.replace(container.image, ""))[0]
            if current in (Code.IMAGE_PULL_FAILED, _diagnosis(event.message.replace(container.image, ""))[0]):
                return event.message, from_event(event)
            break
    return said, from_field(container.pod, f"container {container.name} is waiting: {waiting.text('reason')}: {said}")


def _diagnosis(message: str) -> tuple[Code, str]:
    found = ((code, why) for pattern, code, why in _DIAGNOSES if re.search(pattern, message, re.I))
    return next(found, (Code.IMAGE_PULL_FAILED, ""))


def _missing_pull_secrets(walk: Walk, container: Container, refusal: Evidence) -> list[Finding]:
    pod = container.pod
    reports = [event for event in walk.view.events(pod) if event.reason == "FailedToRetrieveImagePullSecret"][:1]
    findings = []
    for name in (entry.text("name") for entry in pod.spec.each("imagePullSecrets")):
        lookup = walk.view.find(SECRET, pod.namespace, name)
        said = [from_event(event) for event in reports if name in re.split(r"[(), ]+", event.message)]
        if not lookup.obj:
            need = f"so {pod.ref} has no pull secret and the registry denies it image {container.image}"
            found = missing(walk, lookup, need, said, template_field(walk, pod, "imagePullSecrets"))
            findings += [finding.causing("", refusal) for finding in found]
    return findings
