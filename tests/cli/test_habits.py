"""Each flag that kubectl users type without thinking, beside real kubectl on the same objects."""

import re

import pytest

from tests.support import manifests
from tests.support.waiting import eventually

LABELS = {"app": "web", "app.kubernetes.io/name": "shop"}
OUTPUTS = [
    "jsonpath={.items[*].metadata.name}",
    r'jsonpath={range .items[*]}{.metadata.name}{"\t"}{.spec.containers[*].image}{"\n"}{end}',
    r"jsonpath={range .items[*]}[{range .spec.containers[*]}{.name};{end}]{end}",
    r"jsonpath={.items[*].metadata.labels.app\.kubernetes\.io/name} {.items[-1:].metadata.name} {.kind}",
    "jsonpath={.items[?(@.metadata.labels.app=='web')].spec.containers[0].ports}",
    'jsonpath={.items[?(@.metadata.labels.app!="api")].metadata.name}',
    "jsonpath={.items[*].spec.containers[*].ports[?(@.containerPort>80)].containerPort}",
    "jsonpath={.items[*]['metadata.name', 'status.phase']} {..containerPort} {.items[0].no.such}",
    "jsonpath={.items[*].spec.enableServiceLinks} {.items[?(@.metadata.labels)].metadata.labels}",
    "custom-columns=N:.metadata.name,APP:metadata.labels.app,PORTS:{.spec.containers[*].ports[*].containerPort}",
    "custom-columns=LABELS:.metadata.labels,PORTS:.spec.containers[0].ports,LINKS:.spec.enableServiceLinks",
]


@pytest.fixture
def pods(api, namespace):
    ports = [{"containerPort": 80}, {"containerPort": 8080}]
    gated = {"schedulingGates": [{"name": "test/held"}]}
    bare = api.create(manifests.pod("bare", namespace, **gated))
    return bare, api.create(manifests.pod("web", namespace, LABELS, container={"ports": ports}, **gated))


def test_paths_print_what_kubectl_prints(pods, kubectl, ready):
    questions = [("pods", "-o", output) for output in OUTPUTS]
    questions += [("pod/web", "-o=jsonpath={.metadata.name}"), ("pods", "-o", OUTPUTS[-1], "--no-headers")]
    questions += [("pods", "-l", "app=none", "-o", output) for output in ("jsonpath={.items}", OUTPUTS[-1])]
    for words in questions:
        expected = kubectl("get", *words, exit_code=0).stdout
        assert expected
        assert ready("get", *words, exit_code=0).stdout == expected, words


def test_label_columns_are_kubectls(pods, kubectl, ready):
    def after_age(command):
        words = ("get", "pods", "-L", "app,none", "-L", "app.kubernetes.io/name", "--show-labels")
        lines = command(*words, exit_code=0).stdout.splitlines()
        return [line[lines[0].index("APP") :] for line in lines]

    assert after_age(ready) == after_age(kubectl)
    assert after_age(ready)[2].split() == ["web", "shop", "app.kubernetes.io/name=shop,app=web"]


def test_ignore_not_found_is_as_quiet_as_kubectl(pods, kubectl, ready):
    for words in (
        ["pod/nope"],
        ["pods", "web", "nope", "-o", "name"],
        ["pod/nope", "-o", "jsonpath={.kind}"],
        ["jobs"],
    ):
        theirs, ours = (command("get", *words, "--ignore-not-found", exit_code=0) for command in (kubectl, ready))
        assert (ours.stdout, ours.stderr) == (theirs.stdout, theirs.stderr)


def test_verbosity_shows_the_pages_that_chunk_size_asks_for(pods, cluster, kubectl, ready):
    for command in (kubectl, ready):
        done = command("get", "pods", "-o", "name", "--chunk-size=1", "-v=6", exit_code=0)
        assert done.stdout == "pod/bare\npod/web\n"
        assert len(re.findall(r"/pods\?\S*limit=1\b", done.stderr)) == 2
        assert "limit=" not in command("get", "pods", "--chunk-size", "0", "--v", "6", exit_code=0).stderr
    assert re.search(r"GET \S+ 200 OK in \d+ ms", done.stderr)
    assert cluster.token not in ready("get", "pods", "-v9", exit_code=0).stderr


def test_watch_only_leaves_out_the_first_list(pods, api, namespace, kubectl, ready):
    watches = [command.start("get", "pods", "--watch-only", "-o", "name", "-v=6") for command in (kubectl, ready)]
    eventually(lambda: all("watch=" in watch.stderr for watch in watches))
    api.create(manifests.pod("new", namespace))
    eventually(lambda: all(watch.stdout for watch in watches))
    assert [set(watch.stdout.split()) for watch in watches] == [{"pod/new"}] * 2


def test_a_mistyped_name_gets_the_nearest(pods, api, namespace, ready):
    api.create(manifests.pod("checkout-6f9d5c7b8-x2kqz", namespace))
    for command, typed, meant in (("get", "wbe", "web"), ("explain", "checkout", "checkout-6f9d5c7b8-x2kqz")):
        said = ready(command, f"pod/{typed}", exit_code=2).stderr
        assert said == f'error: Pod {namespace}/{typed} was not found; did you mean "{meant}"?\n'
    assert 'did you mean "kube-system"?' in ready("get", "-n", "kube-sytem", exit_code=2).stderr
    assert "namespace kube-sytem was not found" in ready("get", "pods", "-n", "kube-sytem", exit_code=0).stderr


def test_kustomize_names_what_kubectl_renders(api, namespace, kubectl, ready, cluster, tmp_path):
    (tmp_path / "pod.yaml").write_text(str(manifests.pod("web", None)))
    generated = "configMapGenerator: [{name: settings, literals: [a=b]}]"
    (tmp_path / "kustomization.yaml").write_text(f"namePrefix: prod-\nresources: [pod.yaml]\n{generated}\n")
    env = {"PATH": f"{cluster.binaries['kubectl'].parent}:{ready.environment()['PATH']}"}
    assert ready("get", "-k", tmp_path, "--no-headers", env=env).stdout.count("Missing") == 2
    kubectl("apply", "-k", tmp_path, exit_code=0)
    expected = kubectl("get", "-k", tmp_path, "-o", "name", exit_code=0).stdout
    assert ready("get", "-k", tmp_path, "-o", "name", env=env, exit_code=0).stdout == expected

    saved = tmp_path / "saved.yaml"
    live = ready("explain", "-k", tmp_path, "--save", saved, env=env, exit_code=1)
    (tmp_path / "pod.yaml").unlink()
    assert ready("explain", "--from", saved, exit_code=1).stdout == live.stdout
    assert "pod.yaml" in ready("get", "-k", tmp_path, env=env, exit_code=2).stderr
    assert "is not a folder" in ready("get", "-k", saved, env=env, exit_code=2).stderr


def test_a_secret_does_not_pass_for_an_empty_one(api, namespace, ready):
    api.create(manifests.manifest("v1", "Secret", "db", namespace, labels={"a": "b"}, stringData={"key": "hunter2"}))
    for flag in ("--show-labels", "-o=jsonpath={.data.key}"):
        assert "labels, annotations and data are never read" in ready("get", "secret/db", flag, exit_code=0).stderr
    assert ready("get", "secret/db", exit_code=0).stderr == ""


def test_the_flags_for_certificates_and_impersonation_need_no_kubeconfig(cluster, kubectl, ready, tmp_path):
    certificate, key = cluster.authority.issue("ann", ["system:masters"]).write(tmp_path, "ann")
    words = ["get", "ns/default", "-o", "name", "--server", cluster.url, "--certificate-authority", cluster.ca_file]
    words += ["--client-certificate", certificate, "--client-key", key]
    words += ["--as", "bob", "--as-group", "system:masters", "--as-uid", "42"]
    env = {"KUBECONFIG": tmp_path / "absent"}
    for command in (kubectl, ready):
        assert command(*words, "--tls-server-name", "api.test", env=env, exit_code=0).stdout == "namespace/default\n"
        assert "other.test" in command(*words, "--tls-server-name", "other.test", env=env).stderr
        assert "forbidden" in command(*words[:-4], env=env).stderr.lower()
