"""A real Blender window on a virtual screen, worked with the mouse and keys."""

import json
import os
import shutil
import signal
import struct
import subprocess
import time
from pathlib import Path

from PIL import Image

WIDTH, HEIGHT, DISPLAY = 1400, 1000, ":77"
PASSES = 3  # of its main loop: one takes the event, one runs what that started, and one draws
QUICK = 150  # milliseconds between two clicks
# Runs in Blender: answers expressions from a file, and notes the longest gap between timer calls.
PROBE = """
import bpy, json, os, sys, time, traceback
state = {"last": time.time(), "stall": 0.0}
def serve():
    state["stall"], state["last"] = max(state["stall"], time.time() - state["last"]), time.time()
    if os.path.exists("/w/ask"):
        code = open("/w/ask").read()
        os.remove("/w/ask")
        window = bpy.context.window_manager.windows[0]
        area = max(window.screen.areas, key=lambda area: area.width * area.height)
        try:
            with bpy.context.temp_override(window=window, area=area, region=area.regions[-1]):
                *steps, last = code.split("\\n")
                exec("\\n".join(steps), globals())
                answer = {"value": eval(last, globals())}
        except Exception:
            answer = {"error": traceback.format_exc()}
        json.dump(answer, open("/w/draft", "w"), default=str)
        os.rename("/w/draft", "/w/answer")
    return 0.01
bpy.context.preferences.view.show_splash = bpy.context.preferences.view.show_tooltips = False
bpy.app.timers.register(serve, persistent=True)
"""


class Window:
    """`root` is a Debian chroot with Blender, Xvfb and xdotool; its /w is made anew."""

    def __init__(self, root):
        self.root, self.shared = Path(root), Path(root) / "w"
        self.variables = os.environ | {
            "DISPLAY": DISPLAY,
            "BLENDER_USER_RESOURCES": "/w/user",
            "HOME": "/w",
            "PATH": "/usr/bin:/usr/sbin",
        }

    def open(self):
        shutil.rmtree(self.shared, ignore_errors=True)
        (self.shared / "user").mkdir(parents=True)
        (self.shared / "probe.py").write_text(PROBE)
        self.screen = self._start(
            "Xvfb", DISPLAY, "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-fbdir", "/w"
        )
        time.sleep(1.5)
        self.blender = self._start(
            "blender", "--window-geometry", "0", "0", str(WIDTH), str(HEIGHT), "--python", "/w/probe.py"
        )

    def close(self):
        for process in (self.blender, self.screen):
            process.terminate()
            process.wait()

    def _start(self, *command):
        with open(self.shared / "log", "a") as log:
            return subprocess.Popen(["chroot", self.root, *command], env=self.variables, stdout=log, stderr=log)

    def ask(self, code, timeout=40):
        """Run lines of Python in Blender, and give the value of the last."""
        (self.shared / "asking").write_text(code)
        (self.shared / "asking").rename(self.shared / "ask")
        answer, end = self.shared / "answer", time.time() + timeout
        while not answer.exists():
            assert time.time() < end, f"no answer to {code}"
            time.sleep(0.02)
        reply = json.loads(answer.read_text())
        answer.unlink()
        assert "error" not in reply, reply["error"]
        return reply["value"]

    def wait(self, condition, timeout=40):
        end = time.time() + timeout
        while not self.ask(condition):
            assert time.time() < end, f"never true: {condition}"
            time.sleep(0.1)

    def do(self, *actions):
        self._start("xdotool", *map(str, actions)).wait()
        self.settle()

    def settle(self):
        """Wait until Blender has drawn all that it has to, however busy the machine is."""
        time.sleep(0.2)
        for _ in range(PASSES):
            self.ask("None")

    def click(self, x, y):
        self.do("mousemove", x - 3, y, "sleep", 0.1, "mousemove", x, y)
        self.do("click", 1)

    def fill(self, x, y, *texts):
        """Type into a field, and into those that follow it."""
        self.click(x, y)
        self.do("type", "\t".join(texts))
        self.do("key", "Return")

    def click_again(self):
        """Without moving the pointer."""
        self.do("click", 1)

    def click_twice(self, stalled=False):
        """Quickly. `stalled`: Blender gets both clicks at once, as it does after a slow redraw."""
        if stalled:
            self.blender.send_signal(signal.SIGSTOP)
        self._start("xdotool", "click", "--repeat", "2", "--delay", str(QUICK), "1").wait()
        self.blender.send_signal(signal.SIGCONT)
        self.do("sleep", 0)

    def drag(self, start, *way):
        moves = [word for x, y in way for word in ("mousemove", x, y, "sleep", 0.3)]
        self.do(
            "mousemove",
            start[0] - 1,
            start[1],
            "sleep",
            0.4,
            "mousemove",
            *start,
            "sleep",
            0.6,
            "mousedown",
            1,
            "sleep",
            0.3,
            *moves,
            "mouseup",
            1,
        )

    def key(self, *keys):
        self.do("mousemove", 300, 760, "sleep", 0.2, "key", *keys)

    def picture(self):
        time.sleep(0.4)  # panels slide
        self.settle()
        data = (self.shared / "Xvfb_screen0").read_bytes()
        header, colours = struct.unpack(">I", data[:4])[0], struct.unpack(">I", data[76:80])[0]
        return Image.frombytes("RGB", (WIDTH, HEIGHT), data[header + 12 * colours :], "raw", "BGRX")
