"""Plays a program in tmux, and goes by what its screen says, so that a busy machine does no harm."""

import subprocess
import tempfile
import time
from pathlib import Path

PATIENCE = 60


def wait_until(condition, complaint):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(complaint())
        time.sleep(0.03)
    return result


class Terminal:
    """Each has a tmux server of its own. Leaving it hangs up on the program."""

    def __init__(self, command, folder, environment):
        self.scratch = tempfile.TemporaryDirectory()
        self.socket, self.environment = Path(self.scratch.name) / "socket", environment
        self.server = subprocess.Popen(["tmux", "-S", self.socket, "-f", "/dev/null", "-D"], env=environment, stdin=subprocess.DEVNULL)
        wait_until(self.socket.exists, lambda: "tmux did not start")
        self.tmux("set", "-g", "remain-on-exit", "on")
        self.tmux("new-session", "-d", "-x", "100", "-y", "30", "-c", folder, "env", *command)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.wait(PATIENCE)
        self.scratch.cleanup()

    def tmux(self, *arguments):
        command = ["tmux", "-N", "-S", self.socket, *arguments]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=PATIENCE)

    def text(self):
        return self.tmux("capture-pane", "-p")

    def tap(self, *keys):
        """Keys go by tmux's names."""
        for key in keys:
            self.tmux("send-keys", key)
            time.sleep(0.15)  # Any faster is a held key, to a terminal with no releases.

    def wait_for(self, words):
        wait_until(lambda: words in self.text(), lambda: f"waited for {words!r}, and saw:\n{self.text()}")

    def walk_until(self, words):
        def step():
            self.tmux("send-keys", "d")
            return words in self.text()

        wait_until(step, lambda: f"walked towards {words!r}, and saw:\n{self.text()}")

    def cursor(self):
        """The number of the line that has a menu's cursor, and the rest of that line."""
        lines = enumerate(self.text().replace("|  > ", "▸").splitlines())
        return next(((number, line.split("▸")[1]) for number, line in lines if "▸" in line), (None, ""))

    def point_at(self, label):
        self.wait_for(label)
        for _ in range(30):
            number, row = self.cursor()
            if label in row:
                return
            self.tap("Down")
            wait_until(lambda: self.cursor()[0] != number, lambda: f"stuck short of {label!r}:\n{self.text()}")
        raise LookupError(f"no row says {label!r}:\n{self.text()}")

    def choose(self, *labels):
        for label in labels:
            self.point_at(label)
            self.tap("Enter")

    def change(self, label, *keys):
        self.point_at(label)
        self.tap(*keys)

    def quit(self):
        self.tap("C-c")
        wait_until(lambda: self.tmux("display", "-p", "#{pane_dead}").strip() == "1", self.text)
