"""A loopback relay that makes a server seem far away, and counts connections and round trips.

    with Relay(plane.port, round_trip=0.08) as relay:
        kubeconfig = plane.write_kubeconfig({"token": plane.token}, server=relay.url)
        ...
        relay.connections, relay.most_at_once, relay.round_trips
        relay.reset()

It passes TLS through untouched. Opening a connection costs a round trip, as TCP's handshake does. Bandwidth is not
limited.
"""

import asyncio
import contextlib
import threading


class Relay:
    def __init__(self, port, round_trip=0.0):
        self.round_trip = round_trip
        """In seconds. It may be changed between commands."""
        self._target_port, self._open = port, 0
        self.reset()

    def reset(self):
        self.connections = 0
        """How many were opened."""
        self.most_at_once = self._open
        self.round_trips = 0
        """The longest chain of exchanges in which each began after the one before was answered, handshakes included."""

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._serve(listening),), daemon=True)
        self._thread.start()
        listening.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closed.set)
        self._thread.join()

    async def _serve(self, listening):
        self._loop, self._closed = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connection, "127.0.0.1", 0, backlog=1024)
        self.port = server.sockets[0].getsockname()[1]
        self.url = f"https://127.0.0.1:{self.port}"
        listening.set()
        await self._closed.wait()
        server.close()

    async def _connection(self, from_client, to_client):
        self.connections += 1
        self._open += 1
        self.most_at_once = max(self.most_at_once, self._open)
        # Each piece carries its place in the chain. The server's have that of the last piece that it received.
        received = self.round_trips + 1

        def asked(position):
            nonlocal received
            received = position

        def answered(position):
            self.round_trips = max(self.round_trips, position)

        with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.closing(to_client):
            try:
                await asyncio.sleep(self.round_trip)
                answered(received)
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target_port)
                with contextlib.closing(to_server):
                    await asyncio.gather(
                        self._carry(from_client, to_server, lambda: self.round_trips + 1, asked),
                        self._carry(from_server, to_client, lambda: received, answered),
                    )
            finally:
                self._open -= 1

    async def _carry(self, reader, writer, position, on_delivery):
        """Delivers each piece half a round trip after it was read, and then closes the far end."""
        pieces = asyncio.Queue()

        async def read():
            with contextlib.suppress(OSError):
                while data := await reader.read(1 << 18):
                    pieces.put_nowait((self._loop.time() + self.round_trip / 2, position(), data))
            pieces.put_nowait(None)

        with contextlib.closing(writer):
            reading = asyncio.create_task(read())
            while (piece := await pieces.get()) and not writer.is_closing():
                await asyncio.sleep(piece[0] - self._loop.time())
                on_delivery(piece[1])
                writer.write(piece[2])
            reading.cancel()
