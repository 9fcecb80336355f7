"""Child processes that end with their parent, even one that is killed."""

import contextlib
import os
import secrets
import signal
import socket
import subprocess
import threading

from tests.support.waiting import eventually


def free_port():
    """Below the ports that the system hands out, where another test's connection could take it before it is used."""
    while True:
        with socket.socket() as listener, contextlib.suppress(OSError):
            listener.bind(("127.0.0.1", 12_000 + secrets.randbelow(20_000)))
            return listener.getsockname()[1]


class DeadMansSwitch:
    """Runs a shell command if this process ends before `disarm`, which a shell notices as the end of its input."""

    def __init__(self, command, *arguments):
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", f"read line || {{ {command}; }}", "sh", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def disarm(self):
        if self._shell.returncode is None:
            self._shell.communicate(b"\n")


class Child:
    """A process in a process group of its own."""

    def __init__(self, command, **options):
        self.process = subprocess.Popen([str(word) for word in command], start_new_session=True, **options)
        self._switch = DeadMansSwitch('kill -s KILL -- "-$1"', self.process.pid) if os.name == "posix" else None

    @property
    def running(self):
        return self.process.poll() is None

    def kill(self):
        if not self._switch:  # Windows has no process groups
            self.process.kill()
            self.process.wait()
            return
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self._switch.disarm()


class Background(Child):
    """A command whose output so far is in `stdout` and `stderr`."""

    def __init__(self, command, env=None, cwd=None, stdin=subprocess.DEVNULL):
        super().__init__(command, env=env, cwd=cwd, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self._output = {self.process.stdout: bytearray(), self.process.stderr: bytearray()}
        self._readers = [threading.Thread(target=self._read, args=(pipe,), daemon=True) for pipe in self._output]
        for reader in self._readers:
            reader.start()

    def _read(self, pipe):
        with pipe:
            while data := pipe.read1():
                self._output[pipe] += data

    @property
    def stdout(self):
        return bytes(self._output[self.process.stdout]).decode(errors="replace")

    @property
    def stderr(self):
        return bytes(self._output[self.process.stderr]).decode(errors="replace")

    def wait_for(self, text, timeout=60):
        """Until the text has appeared on stdout or stderr."""

        def has_appeared():
            assert text in self.stdout + self.stderr, f"no {text!r} in:\n{self.stdout}\n{self.stderr}"
            return True

        eventually(has_appeared, timeout)

    def finish(self, timeout=60):
        """Waits for the end, and returns what `subprocess.run` would."""
        code = self.process.wait(timeout)
        for reader in self._readers:
            reader.join(timeout)
        self.kill()
        return subprocess.CompletedProcess(self.process.args, code, self.stdout, self.stderr)

    def interrupt(self, signal_number=signal.SIGINT, timeout=60):
        self.process.send_signal(signal_number)
        return self.finish(timeout)
