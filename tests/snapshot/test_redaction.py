"""Credentials go, and Kubernetes' own words stay."""

import base64
import copy
import json
import random
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubectl_ready.model.redaction import (
    Redactor,
    for_display,
    is_hidden,
    is_plainly_harmless,
    redact,
    redact_field,
    scrub,
)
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
    "failed to get token: unauthorized",
    'failed to refresh token: Get "https://login.example/v2": dial tcp 10.0.0.1:443: i/o timeout',
    "could not read token: open /var/run/secrets/token: no such file or directory",
    "failed to fetch token: oauth2: cannot fetch token: 400 Bad Request",
    "failed to get API key: NoCredentialProviders: no valid providers in chain",
    "Access denied for user 'app'@'10.0.0.7' (using password: YES)",
    "Pod/api-token: level=fatal msg=stopping",
    "couldn't find key DATABASE_URL in ConfigMap shop/settings-7f9c6b5d4g",
    "secret db-credentials-5d8f7c9b2k not found, key S3BucketName is unset",
    "GET https://registry.example:4873/@shop/ui failed",
    "pull registry.example:5000/app@sha256:0123abcd and oci://registry.example:5000/app@sha256:0123abcd",
    "authorization: failed to list pods; authorization failed",
    'secret "s3credentials" not found; Job shop/reset-password 20240501T1200 ended',
    'secret="shop/oauth2proxy" key=shard1replica; the password is incorrect; token v1beta1 is deprecated',
    'Get "http://api:8080/users/ops team@example.com": EOF',
    "TLS_KEY=/etc/tls/tls.key primary key=id",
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


def test_a_long_run_of_backslashes_is_masked_like_any_value():
    assert scrub("token=" + "\\" * 100_000 + "x y") == "token=*** y"


def generated(alphabet, length, count=25):
    chooser = random.Random(length)
    return ["".join(chooser.choices(alphabet, k=length)) for _ in range(count)]


ALPHANUMERIC = generated(string.ascii_letters + string.digits, 24)
HEXADECIMAL = generated("0123456789abcdef", 32)
BASE_64 = [base64.b64encode(each.encode()[:22]).decode() for each in ALPHANUMERIC]
PUNCTUATED = [f"{each[:8]}{mark}{each[8:16]}" for each, mark in zip(ALPHANUMERIC, "/?#@!$%^&*()+=:~<>|", strict=False)]
PASSWORD_FORMS = [
    "dial postgres://app:§@db:5432/shop?sslmode=disable failed",
    "amqp://app:12§@broker/",
    "app:§@tcp(db:3306)/shop",
    "connecting as app:§@db.shop.svc:5432",
    "SECRET_KEY=§ DEBUG=1",
    "using ENCRYPTION_KEY=§",
    "JWT_SECRET=§",
    "SECRET_KEY_BASE=§",
    "login failed. User: app Password: § Host: db",
    "Server=db;Uid=app;Pwd=§;Encrypt=true",
    "host=db user=app password=§ dbname=shop",
    "{User:app Password:§ Port:5432}",
    "password = §",
    "{'password': '§', 'user': 'app'}",
    '{:password=>"§"}',
    '{"passwords":["§"]}',
    '{"name":"DB_PASSWORD","value":"§"}',
    "run --secret-key=§ --fast",
    "run --db-password § --fast",
    "java -Dspring.datasource.password=§ -jar app.jar",
    "curl -s -u app:§ https://api.example",
    "mysql -h db -u root -p§ shop",
    "redis-cli -h cache -a § ping",
    "CREATE USER app IDENTIFIED BY '§';",
    "keytool -list -storepass § -v",
    "ldapsearch -D cn=app -w § -h directory",
    "etcdctl --user root:§ get /",
    "openssl rsa -passin pass:§",
    'parse "postgres://app:two §@db/shop": invalid userinfo',
    '<property name="password" value="§"/>',
    "RABBITMQ_ERLANG_COOKIE=§",
    "map[Accept:[*/*] X-Api-Key:[§]]",
    "GET /login?user=app&pass=§",
]
CHOSEN_FORMS = [
    "using password §",
    "invalid password '§' for user app",
    "the password is: §",
    "Password  :  §",
    "PASSWORD -> §",
    "[password]=§",
    "user%3Dapp%26password%3D§%26x",
    "password\\u003d§",
    '{"secret":"§"}',
    "client secret: §",
    "STRIPE_KEY: §",
    "REDIS_AUTH=§",
    "run --basic-auth=admin:§",
]
TOKEN_FORMS = [
    "request had X-Api-Key: § and failed",
    "Authorization: Token §",
    "Authorization: §",
    'headers={"Authorization":["ApiKey §"]}',
    "Cookie: theme=dark; sid=§",
    "PRIVATE-TOKEN: §",
    "<password>§</password>",
    '{"auths":{"r":{"auth":"§"}}}',
    '{"secretKey": "§"}',
    "invalid API key §, giving up",
    'token "§" has expired',
    "the secret is §",
    "GET /v1/maps?key=§&zoom=2",
    "aws_secret_access_key = §",
]


def leaks(secret, text):
    return any(secret[start : start + 8] in text for start in range(len(secret) - 7))


@pytest.mark.parametrize("form", PASSWORD_FORMS + TOKEN_FORMS)
def test_generated_secrets_are_masked(form):
    for secret in ALPHANUMERIC + HEXADECIMAL + BASE_64 + (PUNCTUATED if form in PASSWORD_FORMS else []):
        masked = scrub(form.replace("§", secret))
        assert not leaks(secret, masked), masked
        assert scrub(masked) == masked


@pytest.mark.parametrize("form", PASSWORD_FORMS + CHOSEN_FORMS)
def test_a_password_that_a_person_chose_is_masked(form):
    for secret in ("hunter2pass", "summer_2024", "s3cr3t-Pa55!word"):
        masked = scrub(form.replace("§", secret))
        assert not leaks(secret, masked), masked
        assert scrub(masked) == masked


def planted(secret):
    container = {
        "env": [{"name": name, "value": secret} for name in ("A", "DB_HOST_PASSWORD", "SERVER")],
        "command": ["sh", "-c", f"curl https://u:{secret}@x && run {secret}"],
        "args": ["--password", secret, f"--anything={secret}", secret, f"-p{secret}", f"https://x/hook/{secret}"],
        "readinessProbe": {"httpGet": {"path": f"/up?k={secret}", "httpHeaders": [{"name": "X", "value": secret}]}},
    }
    annotations = {
        "kubectl.kubernetes.io/last-applied-configuration": secret,
        "kubernetes.io/change-cause": f"kubectl set env deploy/a A={secret}",
        "nginx.ingress.kubernetes.io/configuration-snippet": f"proxy_set_header X {secret};",
        "example.com/anything": secret,
    }
    spec = {
        "workers": [{"template": {"spec": {"initContainers": [container]}}}],
        "secretKey": secret,
        "passwords": [secret],
        "neverHeardOf": {"it": secret, "key": secret},
        "envVariables": {"A": secret},
        "environment": [f"A={secret}", secret],
        "values": {"app": {"name": secret, "list": [secret]}},
        "helm": {"values": f"a: {secret}\n", "parameters": [{"name": "a", "value": secret}]},
        "password": {"value": secret},
        "webhookURL": f"https://chat.example/hooks/{secret}",
        "manifests": [
            thing("Secret", "c", data={"name": secret}),
            json.dumps(thing("Secret", "c", data={"a": secret})),
        ],
        "target": {"stringData": {"name": secret}},
    }
    status = {"conditions": [{"message": f"password={secret} refused"}], "adminToken": secret, "appliedSpec": spec}
    return thing("App", "a", metadata={"annotations": annotations}, spec=spec, status=status)


@pytest.mark.parametrize("secret", [*ALPHANUMERIC[:3], *HEXADECIMAL[:3], *BASE_64[:3], *PUNCTUATED])
def test_no_secret_is_stored_wherever_it_was_put(secret):
    raw = planted(secret)
    before = copy.deepcopy(raw)
    safe = redact(raw)
    assert not leaks(secret, json.dumps(safe))
    assert raw == before
    assert redact(safe) == safe


@pytest.mark.parametrize(
    ("name", "value", "stored"),
    [
        ("DB_HOST", "db", "db"),
        ("CART", "cart.shop:7070", "cart.shop:7070"),
        ("ANY", "db.shop.svc.cluster.local", "db.shop.svc.cluster.local"),
        ("BROKERS", "a:9092,b:9092", "a:9092,b:9092"),
        ("PORT", "8080", "8080"),
        ("AUTH_URL", "http://auth:80", "http://auth:80"),
        ("DSN", "postgres://app:12/a?b@db:5432/shop?x=1", "postgres://***@db:5432/***"),
        ("DB", "jdbc:mysql://db:3306/shop?password=x", "jdbc:mysql://db:3306/***"),
        ("DB", "app:x@tcp(db:3306)/shop", "***@tcp(db:3306)/***"),
        ("DB", "Server=db;Port=5432;Pwd=x", "Server=db;Port=5432;***"),
        ("DB", "host=db port=5432 password=x", "host=db port=5432 password=***"),
        ("REDIS", "cache:6379,password=a,b:12", "cache:6379,***"),
        ("ETCD", "http://a:2379, http://b:2379", "http://a:2379,http://b:2379"),
        ("SEARCH", '["http://es:9200"]', "http://es:9200"),
        ("JAVA_OPTS", "-Dcollector=otel:4317", "-Dcollector=otel:4317"),
        ("DSN", "app:x@db:3306/shop", "***@db:3306/***"),
        ("MAILSERVER", "smtp", "smtp"),
        ("DB_PASSWORD", "a:b@cd:12", "***"),
        ("MODE", "swordfish", "***"),
        ("PIN", "1234", "***"),
        ("BASIC_AUTH", "admin:1234", "***"),
    ],
)
def test_only_the_addresses_in_a_variable_are_stored(name, value, stored):
    assert redact_field("Pod", f"spec.containers[app].env[{name}].value", value) == stored
    assert redact_field("Pod", f"spec.containers[app].env[{name}].value", stored) == stored


def test_a_command_keeps_its_program_flags_and_addresses():
    command = ["/bin/sh", "-c", "until nc -z db 5432; do sleep 2; done; login swordfish"]
    args = ["--listen=:8080", "--db-host", "db", "--motto=swordfish", "--token", "1234", "-storageNode=st:8400"]
    assert redact({"command": command, "args": args}) == {
        "command": ["/bin/sh", "-c", "until nc -z db 5432; do sleep 2; done; ***"],
        "args": ["--listen=:8080", "--db-host", "db", "--motto=***", "--token", "***", "-storageNode=st:8400"],
    }


POD_SPEC = {
    "serviceAccountName": "web",
    "dnsPolicy": "None",
    "dnsConfig": {"nameservers": ["10.0.0.10"], "searches": ["shop.svc"], "options": [{"name": "ndots", "value": "2"}]},
    "tolerations": [{"key": "example.com/token", "operator": "Equal", "value": "batch", "effect": "NoSchedule"}],
    "topologySpreadConstraints": [{"topologyKey": "topology.kubernetes.io/zone", "whenUnsatisfiable": "DoNotSchedule"}],
    "volumes": [{"name": "v", "secret": {"secretName": "tls", "items": [{"key": "password", "path": "pw"}]}}],
    "containers": [
        {
            "name": "app",
            "image": "registry.example:5000/shop/web:1.2@sha256:" + "0a" * 32,
            "env": [{"name": "B", "valueFrom": {"secretKeyRef": {"name": "db", "key": "password"}}}],
            "resources": {"limits": {"cpu": "500m", "memory": "1Gi", "example.com/gpu": "1"}},
            "livenessProbe": {"httpGet": {"path": "/healthz", "port": "http", "scheme": "HTTPS"}},
            "volumeMounts": [{"name": "v", "mountPath": "/etc/tls", "subPath": "pw"}],
        }
    ],
}
MANAGERS = {
    "meta.helm.sh/release-name": "shop",
    "helm.sh/hook": "pre-install,pre-upgrade",
    "argocd.argoproj.io/tracking-id": "shop:apps/Deployment:shop/web",
    "kustomize.toolkit.fluxcd.io/reconcile": "disabled",
    "deployment.kubernetes.io/revision": "7",
    "deployment.kubernetes.io/revision-history": "3,5",
}
PEER = {"podSelector": {"matchExpressions": [{"key": "app", "operator": "In", "values": ["web"]}]}}
BACKEND = {"path": "/api(/|$)(.*)", "pathType": "Prefix", "backend": {"service": {"name": "a", "port": {"name": "b"}}}}


@pytest.mark.parametrize(
    "raw",
    [
        thing("Pod", "a", metadata={"annotations": MANAGERS, "labels": {"token": "a"}}, spec=POD_SPEC),
        thing("ControllerRevision", "a", data={"spec": {"template": {"$patch": "replace", "spec": POD_SPEC}}}),
        thing("NetworkPolicy", "a", spec={"egress": [{"to": [PEER, {"ipBlock": {"cidr": "fd00::/8"}}]}]}),
        thing("Ingress", "a", spec={"rules": [{"host": "*.shop.example", "http": {"paths": [BACKEND]}}]}),
        thing("Role", "a", rules=[{"apiGroups": [""], "resources": ["secrets", "pods/log"], "verbs": ["*"]}]),
        thing("RoleBinding", "a", subjects=[{"kind": "Group", "name": "system:nodes"}], roleRef={"name": "a"}),
        thing("CronJob", "a", spec={"schedule": "*/5 1-3 * * MON", "timeZone": "Europe/Oslo"}),
        thing("Event", "a", involvedObject={"fieldPath": "spec.containers{a}"}, source={"component": "kubelet"}),
        thing("Secret", "db", type="Opaque"),
    ],
    ids=lambda raw: raw["kind"],
)
def test_what_the_rules_read_is_stored_whole(raw):
    assert redact(raw) == raw


def test_a_field_named_after_a_kind_is_a_reference():
    raw = thing("Subscription", "a", spec={"topic": "orders"})
    assert (Redactor(["PubSubTopic"]).redact(raw), redact(raw)["spec"]) == (raw, {"topic": "***"})


def test_numbered_masks_tell_only_whether_a_value_changed():
    redactor = Redactor(numbered=True)
    stored = [redactor.redact({"env": [{"name": "A", "value": each}]})["env"][0]["value"] for each in "xyx"]
    assert stored == ["***1", "***2", "***1"]
    assert all(map(is_hidden, stored))


@pytest.mark.parametrize(
    ("kind", "path", "value", "kept"),
    [
        ("Pod", "spec.containers[app].image", "web:1", "web:1"),
        ("Pod", "spec.containers[app].args", ["--secret-key=x"], ["--secret-key=***"]),
        ("Pod", "spec.tolerations[a:NoSchedule].value", "batch", "batch"),
        ("Pod", "metadata.labels.app.kubernetes.io/secret", "web", "web"),
        ("Pod", "metadata.annotations.example.com/anything", "x", "***"),
        ("App", "spec.values.db.name", "x", "***"),
        ("App", "spec.replicas", 3, 3),
        ("App", "status.phase", "Running", "Running"),
    ],
)
def test_one_field_is_redacted_as_its_object_would_be(kind, path, value, kept):
    assert redact_field(kind, path, value) == kept


@pytest.mark.parametrize(
    "value", ["debug", "80a", "8080", "30s", "eu-west-1", "db:5432", "http://api:80/v2", "/etc/app", ""]
)
def test_a_plain_setting_may_be_shown(value):
    assert is_plainly_harmless("SETTING", value)
    assert not value or not is_plainly_harmless("SECRET_KEY_BASE", value)


@pytest.mark.parametrize("value", ["hunter22", "a b c", "https://u:p@h", "https://h/?k=v", "***3", "123456789012"])
def test_any_other_setting_may_not(value):
    assert not any(is_plainly_harmless("SETTING", each) for each in [value, *ALPHANUMERIC, *HEXADECIMAL, *PUNCTUATED])


def test_a_field_that_is_asked_for_is_shown_unless_it_seems_a_credential():
    plain = thing("App", "a", spec={**POD_SPEC, "motto": "any text", "env": [{"name": "MODE", "value": "fast"}]})
    assert for_display(plain) == plain
    spec = {
        "env": [{"name": "SECRET_KEY_BASE", "value": MARK}, {"name": "DB", "value": f"mysql://a:{MARK}@db"}],
        "args": ["--password", MARK],
        "passwords": [MARK],
        "manifest": thing("Secret", "s", data={"a": MARK}),
    }
    assert MARK not in json.dumps(for_display(thing("App", "a", spec=spec)))
