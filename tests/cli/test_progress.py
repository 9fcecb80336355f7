import json
import os
import pty
import select
import subprocess

from tests.causes.scenes import NOW, pod
from tests.support.waiting import eventually


def test_slow_work_shows_progress_on_a_terminal_and_erases_it(cli, tmp_path):
    slow = tmp_path / "slow.json"
    os.mkfifo(slow)
    reader, writer = pty.openpty()
    shown = bytearray()

    def screen():
        if select.select([reader], [], [], 0)[0]:
            shown.extend(os.read(reader, 65536))
        return bytes(shown)

    words = cli.words("get", "-o", "name", "--from", slow.name, "--now", NOW.isoformat())
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=writer, env=cli.environment(), cwd=tmp_path) as process:
        with slow.open("w") as feed:
            eventually(lambda: b"Reading slow.json (" in screen())
            feed.write(json.dumps(pod()))
        assert process.stdout.read() == b"pod/web\n"
    eventually(lambda: screen().endswith(b" \r"))
    os.close(reader)
    os.close(writer)
