"""Images that cannot be pulled."""

from __future__ import annotations

import re

from kubectl_ready.causes.advice import command, edit, kubectl
from kubectl_ready.causes.candidate import Candidate, Found
from kubectl_ready.causes.codes import Code
from kubectl_ready.causes.evidence import from_event, from_field, quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.graph.ownership import template_field
from kubectl_ready.causes.known_kinds import SECRET
from kubectl_ready.causes.rules.absence import missing
from kubectl_ready.causes.signals.containers import Container
from kubectl_ready.causes.signals.pull_errors import pull_failure, registry_answer
from kubectl_ready.model.report import Evidence

_WAITING = (
    "ErrImagePull",
    "ImagePullBackOff",
    "InvalidImageName",
    "ErrImageNeverPull",
    "ImageInspectError",
    "RegistryUnavailable",
    "SignatureValidationFailed",
)


def image_pull(ctx: Context, container: Container) -> list[Found]:
    reason, waiting = container.waiting.text("reason"), container.waiting.text("message")
    backing_off = re.match(r'Back-off pulling image "([^"]+)"', waiting)
    # Just after `set image`, the status is still about the image that was replaced.
    if reason not in _WAITING or (backing_off and _is_replaced(container, backing_off[1])):
        return []
    pod = container.pod
    # The kubelet reports an image volume's failure on the container that mounts it.
    volumes = {
        each.text("image.reference"): each.text("name") for each in pod.spec.each("volumes") if each.has("image")
    }
    image = next((each for each in volumes if each in waiting and container.image not in waiting), container.image)
    user = f"volume {volumes[image]} of {pod.ref}" if image != container.image else container
    message, evidence = _failure(ctx, container, image)
    code, why = pull_failure(f"{reason} {message}", image)
    if reason == "ErrImageNeverPull":
        code, why = Code.IMAGE_NOT_FOUND, "it is not present on the node, and imagePullPolicy is Never"
    suspect, steps, absent = template_field(ctx, pod), [command("describe", pod.ref)], []
    if code is Code.IMAGE_PULL_DENIED:
        absent = _missing_pull_secrets(ctx, container, evidence)
        names = [entry.text("name") for entry in pod.spec.each("imagePullSecrets")]
        why += f" ({status[0]})" if (status := re.search(r"\b40[13] [A-Z]\w+", message)) else ""
        why += f" with pull secret {', '.join(names)}" if names else ", and the pod has no imagePullSecrets"
        why += " (some registries also say so of a repository that does not exist)" if "not exist" in message else ""
        steps = [kubectl(pod.namespace, "get", "secrets", "--field-selector=type=kubernetes.io/dockerconfigjson")]
    elif code in (Code.REGISTRY_UNREACHABLE, Code.IMAGE_PULL_FAILED):
        why += f"{': ' if why else ''}{quoted(registry_answer(message).rpartition(chr(34) + ': ')[2], 150)}"
    elif code in (Code.IMAGE_NOT_FOUND, Code.INVALID_IMAGE_NAME):
        steps = [edit(suspect.obj.ref)]
    summary = f"Image {image} cannot be pulled for {user}: {why}."
    is_registrys = code in (Code.REGISTRY_UNREACHABLE, Code.IMAGE_PULL_RATE_LIMITED)
    fault = (_registry(image) if is_registrys else image, pod.namespace if code is Code.IMAGE_PULL_DENIED else None)
    return [Candidate(code, pod.ref, summary, [evidence], steps, reason, fault=fault, suspect=suspect).unless(*absent)]


def _registry(image: str) -> str:
    host, slash, _ = image.partition("/")
    return host if slash and re.search(r"[.:]|^localhost$", host) else "docker.io"


def _is_replaced(container: Container, image: str) -> bool:
    return image == container.status.text("image") and container.image not in image and image not in container.image


def _failure(ctx: Context, container: Container, image: str) -> tuple[str, Evidence]:
    """The registry's answer. During the back-off older kubelets keep it only in an event."""
    waiting = container.waiting
    said = waiting.text("message")
    for event in ctx.view.events(container.pod):
        if event.message.startswith("Failed to pull image") and f'"{image}"' in event.message:
            if pull_failure(said, image)[0] in (Code.IMAGE_PULL_FAILED, pull_failure(event.message, image)[0]):
                return event.message, from_event(event)
            break
    return said, from_field(container.pod, f"container {container.name} is waiting: {waiting.text('reason')}: {said}")


def _missing_pull_secrets(ctx: Context, container: Container, refusal: Evidence) -> list[Found]:
    pod = container.pod
    reports = [event for event in ctx.view.events(pod) if event.reason == "FailedToRetrieveImagePullSecret"][:1]
    findings = []
    for name in (entry.text("name") for entry in pod.spec.each("imagePullSecrets")):
        lookup = ctx.view.find(SECRET, pod.namespace, name)
        said = [from_event(event) for event in reports if name in re.split(r"[(), ]+", event.message)]
        if not lookup.obj:
            need = f"so {pod.ref} has no pull secret and the registry denies it image {container.image}"
            found = missing(ctx, lookup, need, said, template_field(ctx, pod, "imagePullSecrets"))
            findings += [finding.causing("", refusal) for finding in found]
    return findings
