"""The relay that benchmarks measure with counts what it says."""

from benchmarks.relay import Relay
from tests.support.sources import PODS, connect, names


def test_it_counts_handshakes_and_requests_in_sequence(cluster, namespace):
    with Relay(cluster.port, round_trip=0.05) as relay:
        source = connect(cluster.write_kubeconfig({"token": cluster.token}, server=relay.url))
        names(source, PODS, namespace)
        assert (relay.connections, relay.round_trips) == (1, 3)
        relay.reset()
        names(source, PODS, namespace)
        names(source, PODS, namespace)
        assert (relay.connections, relay.round_trips) == (0, 2)
