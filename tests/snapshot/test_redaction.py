"""Credentials go, and Kubernetes' own words stay."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubectl_ready.model.redaction import redact, scrub
from tests.snapshot.samples import thing

MARK = "Zq7marker9Zq7marker9Zq7"
MASKED = [
    ("dial postgres://app:§@db:5432/shop failed", "dial postgres://***@db:5432/shop failed"),
    ("https://§@git.example/r.git", "https://***@git.example/r.git"),
    ("redis://:p@§@cache", "redis://***@cache"),
    ("app:§@tcp(db:3306)/shop", "app:***@tcp(db:3306)/shop"),
    ("Authorization: Basic §==", "Authorization: Basic ***"),
    ("sent bearer § to it", "sent bearer *** to it"),
    ("got eyJhbGciOi.eyJzdWIiOi.§, expired", "got ***, expired"),
    ("GET /x?access_token=§&page=2", "GET /x?access_token=***&page=2"),
    ("GET /x?X-Amz-Signature=§", "GET /x?X-Amz-Signature=***"),
    ("DB_PASSWORD=§ AWS_SECRET_ACCESS_KEY=§ x=1", "DB_PASSWORD=*** AWS_SECRET_ACCESS_KEY=*** x=1"),
    ('password="two §" user=app', 'password="***" user=app'),
    ('{"user":"app","password":"a\\"§"}', '{"user":"app","password":"***"}'),
    ('body="{\\"apiKey\\":\\"§\\"}"', 'body="{\\"apiKey\\":\\"***\\"}"'),
    ("config:\n  db_password: §\n  port: 1", "config:\n  db_password: ***\n  port: 1"),
    ("env:\n  - name: A\n    value: §\nport: 1", "env:\n  - name: A\n    value: ***\nport: 1"),
    ("export DB_PASS=§ MYSQL_PWD=§ PWD=/app", "export DB_PASS=*** MYSQL_PWD=*** PWD=/app"),
    ("run --api-key § --fast", "run --api-key *** --fast"),
    ("used ghp_§", "used ***"),
    ("a -----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY----- b", "a *** b"),
    ("a -----BEGIN PRIVATE KEY-----\n§", "a ***"),
]
ORDINARY = [
    'secret "db" not found',
    "couldn't find key password in Secret shop/db",
    'MountVolume.SetUp failed for volume "kube-api-access-x" : failed to fetch token: pods "a" is forbidden',
    "failed to authorize: failed to fetch anonymous token: unexpected status: 401 Unauthorized",
    "invalid bearer token, service account token has expired",
    'Bearer realm="https://auth.example/token",service="registry"; bearer authentication failed',
    'password authentication failed for user "app"',
    "spec.password: Required value",
    "flag --token is required, or --password-file=/etc/pw",
    "docker-pullable://nginx:1.27@sha256:0123abcd and registry.example/app@sha256:0123abcd",
    "ssh://git@git.example/shop/app.git, mail ops@example.com",
    '"Syncing" secret="shop/db" key=tls.key --tls-secret=shop/tls',
    "automountServiceAccountToken=false --password=$(DB_PASSWORD)",
    "kubectl -n shop create secret generic db --from-literal=password=VALUE",
    "kubectl -n shop create secret generic db --from-literal=token=...",
    "kubectl -n shop create secret docker-registry pull --docker-password=<password>",
    "0/3 nodes are available: 3 node(s) had untolerated taint {key: value}.",
]


@pytest.mark.parametrize(("text", "masked"), MASKED)
def test_a_credential_is_masked(text, masked):
    assert scrub(text.replace("§", MARK)) == masked == scrub(masked)


@pytest.mark.parametrize("text", ORDINARY)
def test_an_ordinary_message_is_kept(text):
    assert scrub(text) == text


PIECES = ["token", "--token ", "=", ": ", '"', '\\"', "'", " ", "\n", "://", "@", "@tcp(", "Bearer ", "a", "/", MARK]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES + [text.replace("§", MARK) for text, _ in MASKED])).map("".join))
def test_scrubbing_twice_changes_nothing(text):
    assert scrub(scrub(text)) == scrub(text)


def test_values_are_left_out_wherever_they_are_nested():
    container = {
        "env": [{"name": "A", "value": MARK}, {"name": "B", "valueFrom": {"secretKeyRef": {"key": "password"}}}],
        "command": ["sh", "-c", f"curl https://u:{MARK}@x"],
        "args": ["--password", MARK, f"--token={MARK}", "--port", "80"],
        "readinessProbe": {"httpGet": {"path": "/up", "httpHeaders": [{"name": "X-Key", "value": MARK}]}},
    }
    annotations = {
        "kubectl.kubernetes.io/last-applied-configuration": MARK,
        "kapp.k14s.io/original": MARK,
        "example.com/previous": json.dumps({"env": [{"value": MARK}]}),
        "deployment.kubernetes.io/revision": "2",
    }
    spec = {
        "workers": [{"template": {"spec": {"initContainers": [container]}}}],
        "values": {"extraEnv": {"A": MARK}, "environment": [f"A={MARK}"], "adminPassword": MARK},
        "params": [{"name": "api-token", "value": MARK}, {"name": "size", "value": "2"}],
        "manifests": [thing("ConfigMap", "c", data={"a": MARK}, binaryData={"b": MARK})],
    }
    status = {"conditions": [{"message": f"password={MARK} refused"}]}
    raw = thing("App", "a", metadata={"annotations": annotations, "labels": {"token": "a"}}, spec=spec, status=status)
    before = copy.deepcopy(raw)
    safe = redact(raw)
    assert MARK not in json.dumps(safe)
    assert raw == before
    assert redact(safe) == safe
    kept = safe["spec"]["workers"][0]["template"]["spec"]["initContainers"][0]
    assert kept["env"] == [{"name": "A"}, container["env"][1]]
    assert kept["args"] == ["--password", "***", "--token=***", "--port", "80"]
    assert safe["spec"]["params"] == [{"name": "api-token"}, {"name": "size", "value": "2"}]
    assert safe["spec"]["manifests"] == [thing("ConfigMap", "c", data={"a": ""}, binaryData={"b": ""})]
    assert safe["metadata"]["annotations"] == {"deployment.kubernetes.io/revision": "2"}
    assert safe["metadata"]["labels"] == {"token": "a"}


def test_a_secret_whose_keys_are_unknown_gains_none():
    assert redact(thing("Secret", "db", type="Opaque")) == thing("Secret", "db", type="Opaque")


def test_a_long_run_of_backslashes_is_masked_like_any_value():
    assert scrub("token=" + "\\" * 100_000 + "x y") == "token=*** y"


def test_a_credential_that_a_custom_resource_wraps():
    source = {"secretKeyRef": {"name": "db", "key": "password"}}
    spec = {"password": {"value": MARK, "valueFrom": source}, "target": {"stringData": {"a": MARK}}}
    kept = {"password": {"valueFrom": source}, "target": {"stringData": {"a": ""}}}
    assert redact(thing("User", "u", spec=spec))["spec"] == kept
