"""A sentence that ties a log line to the pod's volumes, Secrets or settings, where it leads to no other fault."""

from __future__ import annotations

import re

from kubectl_ready.causes import known_kinds as kinds
from kubectl_ready.causes.advice import command, kubectl
from kubectl_ready.causes.evidence import quoted
from kubectl_ready.causes.graph.context import Context
from kubectl_ready.causes.signals.addresses import configured_addresses, failed_call
from kubectl_ready.causes.signals.containers import Container, containers_of
from kubectl_ready.causes.signals.log_lines import causal_line
from kubectl_ready.causes.signals.network_policies import isolating
from kubectl_ready.model.fields import Fields
from kubectl_ready.model.wording import listed

Hint = tuple[str, list[str]]
"""The sentence, and commands that look further."""

_FILE_TROUBLE = re.compile(
    r"permission denied|EACCES|operation not permitted|read-only file system|no space left|no such file|ENOENT", re.I
)
_PATH = re.compile(r"(?<![\w:/.])/[\w.@/-]+")
_BAD_LOGIN = re.compile(
    r"password authentication failed|access denied for user|authentication failed|WRONGPASS|login failed", re.I
)
_HEAP_LIMIT = re.compile(r"-Xmx\d+[kmgKMG]|--max-old-space-size=\d+")


def hint_for(ctx: Context, container: Container, text: str) -> Hint:
    hints = (hint(ctx, container, text) for hint in (_volume, _login, _heap, _sidecar, _call))
    return next(filter(None, hints), ("", []))


def _volume(ctx: Context, container: Container, text: str) -> Hint | None:
    trouble, pod = _FILE_TROUBLE.search(text), container.pod
    if not trouble:
        return None
    mounts = [
        (mount, path)
        for path in _PATH.findall(text)
        for mount in container.spec.each("volumeMounts")
        if f"{path}/".startswith(f"{mount.text('mountPath').rstrip('/')}/")
    ]
    if not mounts:
        is_sealed = "read-only" in trouble[0].lower() and container.spec.flag("securityContext.readOnlyRootFilesystem")
        return (" No volume is mounted there, and readOnlyRootFilesystem is set.", []) if is_sealed else None
    mount, path = max(mounts, key=lambda pair: len(pair[0].text("mountPath")))
    volume = next((each for each in pod.spec.each("volumes") if each.text("name") == mount.text("name")), Fields({}))
    claim, config_map = volume.text("persistentVolumeClaim.claimName"), volume.text("configMap.name")
    source = f", claim {claim}" if claim else f", ConfigMap {config_map}" if config_map else ""
    user = container.spec.text("securityContext.runAsUser") or pod.spec.text("securityContext.runAsUser")
    why = ""
    if re.match(r"no such|ENOENT", trouble[0], re.I):
        holder = ctx.view.get(kinds.CONFIG_MAP, pod.namespace, config_map)
        keys = (
            list(holder.child("data").raw) if holder and path.rpartition("/")[2] not in holder.child("data").raw else []
        )
        why = f", which has only {listed(keys)}" if keys else ""
    elif volume.has("configMap") or volume.has("secret"):
        why = ", and a volume of that type is always read-only"
    elif mount.flag("readOnly"):
        why = ", which is mounted read-only"
    elif "space" not in trouble[0] and user not in ("", "0") and not pod.spec.has("securityContext.fsGroup"):
        why = f", and it runs as user {user} with no fsGroup"
    steps = [kubectl(pod.namespace, "describe", f"persistentvolumeclaim/{claim}")] if claim else []
    return f" That path is on volume {mount.text('name')}{source}{why}.", steps


def _secrets_for(container: Container, variables: str) -> list[str]:
    """The Secrets that variables with such names come from, or else those that it reads whole."""
    keyed = (each for each in container.spec.each("env") if re.search(variables, each.text("name"), re.I))
    names = [each.text("valueFrom.secretKeyRef.name") for each in keyed]
    whole = [each.text("secretRef.name") for each in container.spec.each("envFrom")]
    return list(filter(None, names)) or list(filter(None, whole))


def _described(container: Container, secrets: list[str]) -> list[str]:
    return [kubectl(container.pod.namespace, "describe", f"secret/{name}") for name in secrets[:1]]


def _login(ctx: Context, container: Container, text: str) -> Hint | None:
    secrets = _secrets_for(container, r"PASS|PWD|AUTH") if _BAD_LOGIN.search(text) else []
    return (f" It reads Secret {listed(secrets)}.", _described(container, secrets)) if secrets else None


def _heap(ctx: Context, container: Container, text: str) -> Hint | None:
    settings = [*container.spec.texts("command"), *container.spec.texts("args")]
    limit = _HEAP_LIMIT.search(" ".join([*settings, *(each.text("value") for each in container.spec.each("env"))]))
    return (
        (f" Its heap is limited by {limit[0]}.", []) if limit and re.search(r"heap|GC overhead", text, re.I) else None
    )


def _sidecar(ctx: Context, container: Container, text: str) -> Hint | None:
    """A call to loopback goes to another container of the pod, whose log may say why it fails."""
    call = failed_call(text)
    ports = {each.port for each in call.addresses if each.host in ("localhost", "127.0.0.1")} - {""} if call else set()
    for other in (each for each in containers_of(container.pod) if ports and each.name != container.name):
        declared = [each.text("containerPort") for each in other.spec.each("ports")]
        arguments = re.findall(r"\d+", " ".join(other.spec.texts("command") + other.spec.texts("args")))
        if ports & {*declared, *arguments} and other.is_running:
            line = causal_line(ctx.log(other, previous=False), has_ended=False)
            says = f', which says: "{quoted(line.text, 110)}"' if line else ""
            return f" That port belongs to container {other.name}{says}.", [
                command("logs", other.pod.ref, f"--container={other.name}")
            ]
    return None


def _call(ctx: Context, container: Container, text: str) -> Hint | None:
    call, pod = failed_call(text), container.pod
    if not call or call.how == "resolver":
        return None
    if call.how == "name" and any(each.is_a_kubelet for each in call.addresses):
        return " That is a node's name, which DNS cannot resolve: have it reach kubelets by their InternalIP.", []
    if any(each.port for each in call.addresses):
        return None
    policies = ctx.view.select(kinds.NETWORK_POLICY, pod.namespace) if call.how == "timeout" else []
    if not call.addresses and (names := [each.name for each in isolating(policies, "Egress", pod)]):
        return f" NetworkPolicy {listed(names)} limits its egress.", [
            kubectl(pod.namespace, "describe", "networkpolicies")
        ]
    if stray := _stray_port(ctx, container, text):
        return stray, []
    secrets = _secrets_for(container, r"HOST|PORT|ADDR|URL|URI|DSN")
    if call.how == "other" or not secrets or configured_addresses(container.spec):
        return None
    return f" Its host and port may come from Secret {listed(secrets)}.", _described(container, secrets)


def _stray_port(ctx: Context, container: Container, text: str) -> str:
    """A variable such as MYSQL_PORT, where the line speaks of MySQL and no Service has that port."""
    for entry in container.spec.each("env"):
        (*words, last), value = entry.text("name").lower().split("_"), entry.text("value")
        if last == "port" and value.isdecimal() and words and len(words[-1]) > 3 and words[-1] in text.lower():
            services = ctx.view.select(kinds.SERVICE, container.pod.namespace)
            if services and not any(
                port.text("port") == value for each in services for port in each.spec.each("ports")
            ):
                return f" Its env {entry.text('name')} is {value}, and no Service in its namespace has that port."
    return ""
