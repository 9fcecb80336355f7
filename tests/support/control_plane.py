"""etcd, kube-apiserver, kube-controller-manager and kube-scheduler, on loopback."""

import base64
import contextlib
import json
import secrets
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import urllib3

from tests.support.api import Api, ref
from tests.support.binaries import find_binaries
from tests.support.manifests import manifest
from tests.support.pki import Authority
from tests.support.processes import Child, DeadMansSwitch, free_port
from tests.support.waiting import eventually

_RBAC = "rbac.authorization.k8s.io"
_START_SECONDS = 180
_AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "rules": [
        {"level": "None", "users": ["harness", "system:apiserver"]},
        # Whom a request impersonates is known only later.
        {"level": "Metadata", "resources": [{"group": "whoami.test"}], "omitStages": ["RequestReceived"]},
        {"level": "Metadata", "omitStages": ["ResponseStarted", "ResponseComplete", "Panic"]},
    ],
}
# Leaders keep real Leases, but long ones, so that they outlast an API server that a test has killed.
_CONTROLLER_FLAGS = (
    "--secure-port=0",
    "--leader-elect-lease-duration=1h",
    "--leader-elect-renew-deadline=50m",
    "--kube-api-qps=500",
    "--kube-api-burst=500",
)


def encoded(text):
    return base64.b64encode(text.encode()).decode()


class ControlPlane:
    """Use it in a `with` block. `api` is an admin's client, and `kubeconfig` an admin's file."""

    def __init__(self, version=None, controllers=True, apiserver_flags=(), controller_flags=(), etcd_flags=()):
        self.binaries = find_binaries(version)
        self.authority = Authority()
        self.token = secrets.token_hex(16)
        self._controllers = controllers
        self._extra_flags = {
            "etcd": etcd_flags,
            "kube-apiserver": apiserver_flags,
            "kube-controller-manager": controller_flags,
        }
        self._children = {}

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="kubectl-ready-cluster-"))
        self._cleaner = DeadMansSwitch('sleep 2; rm -rf "$1"', self.folder)
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for child in reversed(self._children.values()):
            child.kill()
        shutil.rmtree(self.folder, ignore_errors=True)
        self._cleaner.disarm()

    def _start(self):
        self.port, self._etcd_url = free_port(), f"http://127.0.0.1:{free_port()}"
        self.url = f"https://127.0.0.1:{self.port}"
        self.ca_file, _ = self.authority.pair.write(self.folder, "ca")
        self.authority.issue("apiserver", hosts=("127.0.0.1", "localhost", "api.test")).write(self.folder, "server")
        self.authority.issue("service-accounts").write(self.folder, "accounts")
        own_token = secrets.token_hex(16)
        (self.folder / "tokens.csv").write_text(
            f"{self.token},admin,admin,system:masters\n{own_token},harness,harness,system:masters\n"
        )
        (self.folder / "audit.json").write_text(json.dumps(_AUDIT_POLICY))
        self.api = Api(self.url, self.ca_file, own_token)
        self.kubeconfig = self.write_kubeconfig({"token": self.token})
        self._own_kubeconfig = self.write_kubeconfig({"token": own_token})
        self._start_etcd()
        self._start_apiserver()
        if self._controllers:
            self._spawn("kube-scheduler", f"--kubeconfig={self._own_kubeconfig}", *_CONTROLLER_FLAGS)
            self.start_controller_manager()
            # The built-in roles are empty until a controller has gathered their rules.
            view = ref(f"{_RBAC}/v1", "ClusterRole", "view")
            self._wait_until("kube-controller-manager", lambda: self.api.get(view).get("rules"))

    def _spawn(self, name, *flags):
        command = [self.binaries[name], *flags, *self._extra_flags.get(name, ())]
        with open(self.folder / f"{name}.log", "ab") as log:
            self._children[name] = Child(
                command, cwd=self.folder, env={}, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def _wait_until(self, name, check):
        def is_up():
            if not self._children[name].running:
                raise RuntimeError(f"{name} exited:\n{(self.folder / f'{name}.log').read_text()[-3000:]}")
            try:
                return check()
            except urllib3.exceptions.HTTPError:
                return False

        eventually(is_up, _START_SECONDS, what=f"{name} to start")

    def _start_etcd(self):
        peer = f"http://127.0.0.1:{free_port()}"
        self._spawn(
            "etcd",
            "--data-dir=etcd",
            f"--listen-client-urls={self._etcd_url}",
            f"--advertise-client-urls={self._etcd_url}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            "--unsafe-no-fsync",
        )

    def _start_apiserver(self):
        self._spawn(
            "kube-apiserver",
            f"--etcd-servers={self._etcd_url}",
            f"--secure-port={self.port}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--authorization-mode=RBAC",
            "--service-cluster-ip-range=10.0.0.0/24",
            "--enable-aggregator-routing",  # or it would dial cluster IPs, which are not on loopback
            "--kubelet-preferred-address-types=InternalIP",
            "--allow-privileged",
            "--tls-cert-file=server.crt",
            "--tls-private-key-file=server.key",
            "--client-ca-file=ca.crt",
            "--token-auth-file=tokens.csv",
            "--service-account-issuer=https://api.test",
            "--service-account-key-file=accounts.key",
            "--service-account-signing-key-file=accounts.key",
            "--audit-policy-file=audit.json",
            "--audit-log-path=audit.log",
        )
        self._wait_until("kube-apiserver", lambda: self.api.request("GET", "/readyz") == "ok")

    @contextlib.contextmanager
    def apiserver_down(self):
        """Kills it, and starts it again when the block ends."""
        self._children["kube-apiserver"].kill()
        self.api.drop_connections()
        try:
            yield
        finally:
            self._start_apiserver()
            if self._controllers:
                self.restart_controller_manager()  # or later tests would wait for its backoff

    def start_controller_manager(self):
        lease = ref("coordination.k8s.io/v1", "Lease", "kube-controller-manager", "kube-system")
        self.api.delete(lease)  # a killed leader still holds it
        self._spawn(
            "kube-controller-manager",
            f"--kubeconfig={self._own_kubeconfig}",
            "--service-account-private-key-file=accounts.key",
            "--root-ca-file=ca.crt",
            "--flex-volume-plugin-dir=volume-plugins",
            *_CONTROLLER_FLAGS,
        )
        self._wait_until("kube-controller-manager", lambda: self.api.get(lease))

    def kill_controller_manager(self):
        self._children["kube-controller-manager"].kill()

    def restart_controller_manager(self):
        self.kill_controller_manager()
        self.start_controller_manager()

    def etcd(self, call, **body):
        """Calls etcd's JSON gateway, as in `etcd("kv/range", key=encoded(...))`."""
        answer = urllib3.request("POST", f"{self._etcd_url}/v3/{call}", json=body)
        assert answer.status == 200, answer.data
        return answer.json()

    def compact(self):
        """Makes etcd forget its history, as it does every few minutes. Only Events have no cache to hide that."""
        self.api.apply(manifest("v1", "ConfigMap", "compaction", "kube-system", data={"at": uuid.uuid4().hex}))
        revision = urllib3.request("POST", f"{self._etcd_url}/v3/kv/range", json={"key": encoded("/")}).json()
        body = {"revision": revision["header"]["revision"]}
        done = urllib3.request("POST", f"{self._etcd_url}/v3/kv/compaction", json=body)
        assert done.status == 200, done.data

    def config(self, user, namespace=None, **cluster):
        """A kubeconfig's content, with one context, "test". Further arguments change its cluster entry."""
        cluster = {
            "server": self.url,
            "certificate-authority-data": encoded(self.authority.pair.certificate),
            **cluster,
        }
        context = {"cluster": "test", "user": "test", **({"namespace": namespace} if namespace else {})}
        return {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "test", "user": user}],
            "contexts": [{"name": "test", "context": context}],
        }

    def write_kubeconfig(self, user, namespace=None, **cluster):
        path = self.folder / f"kubeconfig-{uuid.uuid4().hex[:8]}"
        path.write_text(json.dumps(self.config(user, namespace, **cluster)))
        return path

    def certificate_user(self, name, groups=(), **options):
        """A kubeconfig's user entry."""
        pair = self.authority.issue(name, groups, **options)
        return {"client-certificate-data": encoded(pair.certificate), "client-key-data": encoded(pair.key)}

    def add_user(self, role=None, rules=None, namespace=None, name=None):
        """The kubeconfig of a new user who has a ClusterRole or the given rules, in one namespace or everywhere."""
        name = name or f"user-{uuid.uuid4().hex[:6]}"
        if rules is not None:
            role = self.api.apply(manifest(f"{_RBAC}/v1", "ClusterRole", name, rules=rules))["metadata"]["name"]
        if role:
            self.grant(name, role, namespace)
        return self.write_kubeconfig(self.certificate_user(name), namespace)

    def grant(self, user, role, namespace=None):
        """Binds a ClusterRole, waits until that is in force, and returns the binding."""
        binding = manifest(
            f"{_RBAC}/v1",
            "RoleBinding" if namespace else "ClusterRoleBinding",
            f"{user}-{role}",
            namespace,
            roleRef={"apiGroup": _RBAC, "kind": "ClusterRole", "name": role},
            subjects=[{"apiGroup": _RBAC, "kind": "User", "name": user}],
        )
        binding = self.api.apply(binding)
        rules = self.api.get(ref(f"{_RBAC}/v1", "ClusterRole", role)).get("rules") or []
        if rule := next((rule for rule in rules if "resources" in rule), None):
            asked = {
                "namespace": namespace,
                "verb": rule["verbs"][0],
                "group": rule["apiGroups"][0],
                "resource": rule["resources"][0],
                "name": rule.get("resourceNames", [""])[0],
            }
            path = "/apis/authorization.k8s.io/v1/subjectaccessreviews"
            review = {"spec": {"user": user, "resourceAttributes": asked}}
            eventually(lambda: self.api.request("POST", path, review)["status"]["allowed"])
        return binding

    def requests(self, agent="kubectl-ready"):
        """The audit events (verb, requestURI, user, objectRef) of a client so far. Slice by an earlier length."""
        lines = (self.folder / "audit.log").read_text().split("\n")[:-1]
        return [json.loads(line) for line in lines if f'"userAgent":"{agent}/' in line]
