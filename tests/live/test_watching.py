"""A watch outlasts outages, and says truly whether it missed anything."""

import errno
import threading

import pytest
import urllib3

from kubectl_ready.model.errors import Unreachable, Unreadable
from kubectl_ready.model.kinds import Kind
from kubectl_ready.sources.base import Query, Selection
from kubectl_ready.sources.live import transport
from tests.support import manifests
from tests.support.api import ref
from tests.support.processes import free_port
from tests.support.sources import CONFIG_MAPS, EVENTS, SECRETS, connect
from tests.support.waiting import eventually


class Follower:
    def __init__(self, source, selection):
        self.updates, self.error, self._taken = [], None, 0
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._follow, args=(source, selection), daemon=True)
        self._thread.start()

    def _follow(self, source, selection):
        try:
            for update in source.watch(selection, self._stop):
                self.updates.append(update)
        except Exception as error:
            self.error = error

    def until(self, last):
        """The updates since the previous call and up to this one, as words such as "synced" or "added a"."""

        def arrived():
            if self.error:
                raise self.error
            words = [f"{u.signal.value} {u.obj.name if u.obj else ''}".strip() for u in self.updates[self._taken :]]
            return words[: words.index(last) + 1] if last in words else None

        words = eventually(arrived, 120, what=last)
        self._taken += len(words)
        return words

    def stop(self):
        self._stop.set()
        self._thread.join(15)
        assert not self._thread.is_alive()


@pytest.fixture
def follow(namespace):
    started = []

    def start(source, kind=CONFIG_MAPS, query=None):
        started.append(Follower(source, Selection(kind, query or Query(namespace, labels="watched"))))
        return started[-1]

    yield start
    for follower in started:
        follower.stop()


@pytest.fixture
def put(api, namespace):
    def apply(name, value="1", kind="ConfigMap", api_version="v1", **body):
        labels = {"watched": value}
        return api.apply(manifests.manifest(api_version, kind, name, namespace, labels, **body))

    return apply


def watches(front):
    return [request for request in front.requests if "watch" in request.query]


def test_it_lists_and_then_gives_each_change_at_once(api, source, follow, put):
    put("a")
    watch = follow(source)
    assert watch.until("synced") == ["listed a", "synced"]
    created = put("b")
    assert watch.until("added b") == ["added b"]
    put("b", "2")
    api.delete(created)
    assert watch.until("deleted b") == ["modified b", "deleted b"]
    assert watch.updates[-1].obj.ref.resource_name == "configmap/b"
    assert [update.time for update in watch.updates] == sorted(update.time for update in watch.updates)


def test_a_name_that_is_not_there_yet(namespace, source, follow, put):
    watch = follow(source, query=Query(namespace, "b"))
    watch.until("synced")
    put("a")
    put("b")
    assert watch.until("added b") == ["added b"]


def test_the_servers_own_timeouts_pass_unnoticed(front, follow, put):
    watch = follow(connect(front.kubeconfig(), request_timeout=3))
    watch.until("synced")
    put("a")
    eventually(lambda: len(watches(front)) > 1)
    put("b")
    assert watch.until("added b") == ["added a", "added b"]


def test_a_cut_connection_is_resumed_and_misses_nothing(front, follow, put):
    watch = follow(connect(front.kubeconfig()))
    watch.until("synced")
    put("a")
    watch.until("added a")
    front.fault = lambda request: request.refuse(503, "down")
    front.cut_connections()
    assert watch.until("lost") == ["lost"]
    assert "the connection was cut" in watch.updates[-1].detail
    assert watch.updates[-1].time > watch.updates[-2].time
    put("a", "2")
    put("a", "3")
    put("b")
    front.fault = lambda request: False
    assert watch.until("added b") == ["resumed", "modified a", "modified a", "added b"]


def test_a_quiet_watch_says_that_it_is_back_after_a_server_warms_up(front, follow):
    watch = follow(connect(front.kubeconfig()))
    watch.until("synced")
    eventually(lambda: watches(front))
    warming = [429, 500, 404, 403, 403, 403, 403, 403, 403]
    front.fault = lambda request: warming and request.refuse(warming.pop(0), "not yet")
    front.cut_connections()
    assert watch.until("resumed") == ["lost", "resumed"]
    assert not warming


def test_a_silent_connection_is_given_up(front, follow, put):
    def open_and_hang(request):
        if "watch" not in request.query or len(watches(front)) > 1:
            return False
        request.begin(200, {"Transfer-Encoding": "chunked"})
        return request.hang()

    front.fault = open_and_hang
    watch = follow(connect(front.kubeconfig(), request_timeout=2))
    watch.until("synced")
    put("a")
    assert watch.until("added a") == ["lost", "resumed", "added a"]
    synced, lost, *_ = watch.updates
    assert lost.time == synced.time


def test_a_dead_peer_is_lost_from_when_it_was_last_heard(source, follow, put, monkeypatch):
    """Loopback drops no packets, so the timeout that TCP keepalive would raise is played."""
    read, is_dead = urllib3.HTTPResponse.read1, threading.Event()

    def read_until_dead(response, *arguments):
        chunk = read(response, *arguments)
        if is_dead.is_set():
            is_dead.clear()
            raise TimeoutError(errno.ETIMEDOUT, "Connection timed out")
        return chunk

    monkeypatch.setattr(urllib3.HTTPResponse, "read1", read_until_dead)
    watch = follow(source)
    watch.until("synced")
    is_dead.set()
    put("a")
    assert watch.until("added a") == ["lost", "resumed", "added a"]
    synced, lost, *_ = watch.updates
    assert (lost.time, "gone silent" in lost.detail) == (synced.time, True)


def test_expired_history_leads_to_a_new_list_and_no_claim_to_have_resumed(cluster, api, namespace, front, follow, put):
    about = {"involvedObject": {"namespace": namespace}}
    gone = put("a", kind="Event", **about)
    watch = follow(connect(front.kubeconfig()), EVENTS)
    watch.until("synced")
    eventually(lambda: watches(front))
    front.fault = lambda request: request.refuse(503, "down")
    front.cut_connections()
    watch.until("lost")
    api.delete(gone)
    put("b", kind="Event", **about)
    cluster.compact()
    front.fault = lambda request: False
    assert watch.until("synced") == ["listed b", "synced"]


def test_a_list_that_breaks_off_is_announced_and_begun_again(front, follow, put, monkeypatch):
    monkeypatch.setattr(transport, "PAGE_SIZE", 1)
    put("a")
    put("b")
    front.fault = lambda request: len(front.requests) in (2, 4) and request.refuse(500, "etcdserver: leader changed")
    watch = follow(connect(front.kubeconfig()))
    assert watch.until("synced") == ["listed a", "lost", "listed a", "lost", "listed a", "listed b", "synced"]


def test_a_store_restored_from_a_backup_is_listed_again(front, follow):
    watch = follow(connect(front.kubeconfig()))
    watch.until("synced")
    eventually(lambda: watches(front))
    restored = {"kind": "ConfigMapList", "metadata": {"resourceVersion": "2"}, "items": [{"metadata": {"name": "old"}}]}
    front.fault = lambda request: "watch" not in request.query and request.reply(200, restored)
    front.cut_connections()
    assert watch.until("synced") == ["lost", "listed old", "synced"]


def test_revoked_credentials_are_replaced(cluster, front, follow, put, tmp_path):
    token = tmp_path / "token"
    token.write_text(cluster.token)
    watch = follow(connect(cluster.write_kubeconfig({"tokenFile": str(token)}, server=front.url)))
    watch.until("synced")
    eventually(lambda: watches(front))

    def accept_only_the_new_token(request):
        is_new = request.headers["Authorization"] == "Bearer new"
        request.headers.replace_header("Authorization", f"Bearer {cluster.token if is_new else 'revoked'}")

    front.fault = accept_only_the_new_token
    front.cut_connections()
    eventually(lambda: b"Unauthorized" in front.passed)
    put("a")
    token.write_text("new")
    assert watch.until("added a") == ["lost", "resumed", "added a"]


def test_secrets_are_watched_without_their_values(api, namespace, front, follow, put):
    source = connect(front.kubeconfig())
    here, everywhere = follow(source, SECRETS), follow(source, SECRETS, Query(labels=f"watched={namespace}"))
    here.until("synced")
    everywhere.until("synced")
    for name in "ab":
        put(name, namespace, kind="Secret", stringData={"marker": "marker"})
    assert here.until("added b") == ["added a", "added b"]
    everywhere.until("listed b")
    assert {update.obj.namespace for update in everywhere.updates + here.updates if update.obj} == {namespace}
    api.delete(ref("v1", "Secret", "a", namespace))
    assert here.until("deleted a") == ["deleted a"]
    assert b"marker" not in front.passed


def test_a_deleted_crd_ends_its_watch(api, source, follow, make_crd):
    crd = make_crd()
    watch = follow(source, Kind(crd["spec"]["group"], "v1", "Widget", "widgets", namespaced=True))
    watch.until("synced")
    api.delete(crd)
    assert eventually(lambda: watch.error).status == 404


@pytest.mark.parametrize(("verbs", "denied"), [(["get"], "list"), (["list"], "watch")])
def test_a_forbidden_kind_ends_its_watch(cluster, follow, verbs, denied):
    path = cluster.add_user(rules=[{"apiGroups": [""], "resources": ["configmaps"], "verbs": verbs}])
    with pytest.raises(Unreadable, match=f"cannot {denied} configmaps in namespace .*: forbidden for user"):
        follow(connect(path)).until("never")


def test_only_the_first_list_may_find_the_server_unreachable(cluster, follow):
    with pytest.raises(Unreachable, match="connection refused"):
        follow(connect(cluster.kubeconfig, server=f"https://127.0.0.1:{free_port()}")).until("never")


def test_it_stops_even_while_the_server_hangs(front, follow):
    front.fault = lambda request: request.hang()
    watch = follow(connect(front.kubeconfig(), request_timeout=600))
    eventually(lambda: front.requests)
    watch.stop()
    assert (watch.updates, watch.error) == ([], None)


def test_it_outlasts_a_killed_api_server(cluster, namespace, follow, put, make_crd):
    group = make_crd()["spec"]["group"]
    widgets = {"kind": "Widget", "api_version": f"{group}/v1"}
    put("a", **widgets)
    # Roles and CRDs are what a restarted server is slowest to load.
    path = cluster.add_user(rules=[{"apiGroups": [group], "resources": ["*"], "verbs": ["list", "watch"]}])
    source = connect(path)
    watch = follow(source, Kind(group, "v1", "Widget", "widgets", namespaced=True))
    watch.until("synced")
    with cluster.apiserver_down():
        watch.until("lost")
        assert follow(source).until("lost") == ["lost"]
    put("b", **widgets)
    eventually(lambda: watch.error or any(update.obj and update.obj.name == "b" for update in watch.updates))
    put("c", **widgets)
    assert {"resumed", "synced"} & set(watch.until("added c"))
