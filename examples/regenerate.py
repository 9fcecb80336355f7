"""Plays incidents on a throwaway control plane, and saves what `explain` reads of each.

From the project's root, with the test dependencies installed: python -m examples.regenerate [NAME...]
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.incidents.scenes import admission
from tests.incidents.stage import Stage, target
from tests.support.commands import Command
from tests.support.control_plane import ControlPlane

SCENES = {
    "webhook-selector-typo": admission.selector_typo,
}
AGE_SECONDS = 20  # controllers retry meanwhile, as they have by the time that someone looks


def regenerate(name):
    with ControlPlane() as plane, Stage(plane) as stage, tempfile.TemporaryDirectory() as home:
        words = ["explain", *target(SCENES[name](stage))]
        time.sleep(AGE_SECONDS)
        # With a home of its own, no journal or rule file of the user's has a say.
        own = {f"XDG_{folder}_HOME": home for folder in ("CONFIG", "DATA", "STATE", "CACHE")}
        ready = Command([plane.binaries["kubectl"], "ready"], {"KUBECONFIG": plane.kubeconfig, "HOME": home, **own})
        done = ready(*words, "--save", Path(__file__).with_name(f"{name}.yaml"), exit_code=1)
        print(f"$ kubectl ready {' '.join(words)} --from examples/{name}.yaml\n{done.stdout}{done.stderr}")


if __name__ == "__main__":
    if unknown := sorted(set(sys.argv[1:]) - set(SCENES)):
        sys.exit(f"no example is called {unknown[0]}; there are {', '.join(SCENES)}")
    for name in sys.argv[1:] or SCENES:
        regenerate(name)
