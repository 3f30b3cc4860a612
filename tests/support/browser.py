"""Headless Chromium, driven over the pipe of its DevTools protocol: no port and no driver."""

import json
import os
import select
import signal
import subprocess
import time
from base64 import b64decode
from itertools import count

PATIENCE = 120
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --hide-scrollbars "
    "--disable-background-networking --disable-component-update --remote-debugging-pipe"
)
# Chromium reads commands from descriptor 3, and answers on 4.
_WITH_PIPES = 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null'
_SEEN = "[...document.querySelectorAll({})].filter(element => element.checkVisibility())"


class Browser:
    """One tab. What it evaluates is exempt from the page's policy on scripts."""

    def __init__(self, profile):
        flags = [*FLAGS.split(), f"--user-data-dir={profile}"]
        self._process = subprocess.Popen(
            ["sh", "-c", _WITH_PIPES, "sh", *flags, *["--no-sandbox"] * (os.geteuid() == 0)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        self._ids, self._unread, self._tab, self.fetched = count(1), b"", {}, []
        tab = self.call("Target.createTarget", url="about:blank")
        self._tab = self.call("Target.attachToTarget", flatten=True, **tab)
        self.call("Network.enable")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._process:
            os.killpg(self._process.pid, signal.SIGKILL)

    def call(self, method, **params):
        asked = {"id": next(self._ids), "method": method, "params": params, **self._tab}
        self._process.stdin.write(json.dumps(asked).encode() + b"\0")
        while (answer := self._next()).get("id") != asked["id"]:
            if answer.get("method") == "Network.requestWillBeSent":
                self.fetched.append(answer["params"]["request"]["url"])
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def _next(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "Chromium hangs"
            more = self._process.stdout.read(1 << 20)
            assert more, "Chromium has ended"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def open(self, path, width=1280, height=1000, script=True):
        """As a file, which is how people open a report."""
        self.fetched.clear()
        self.call("Emulation.setScriptExecutionDisabled", value=not script)
        self.resize(width, height)
        self.evaluate("window.left = true")
        self.call("Page.navigate", url=path.as_uri())
        self.wait_for(path)

    def resize(self, width, height=1000):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def wait_for(self, path):
        loaded = (
            "!window.left && document.readyState == 'complete' && 'file://' + location.pathname"
        )
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                if self.evaluate(loaded) == path.as_uri():
                    return
            except RuntimeError:
                pass  # The page is being replaced.
            time.sleep(0.02)
        raise TimeoutError(f"{path} did not load")

    def back(self, to):
        history = self.call("Page.getNavigationHistory")
        entry = history["entries"][history["currentIndex"] - 1]
        self.call("Page.navigateToHistoryEntry", entryId=entry["id"])
        self.wait_for(to)

    def reload(self, path):
        self.evaluate("window.left = true")
        self.call("Page.reload")
        self.wait_for(path)

    def each(self, selector, expression):
        """`expression`, of each element `e` that can be seen."""
        return self.evaluate(f"{_SEEN.format(json.dumps(selector))}.map(e => {expression})")

    def texts(self, selector):
        shown = self.each(selector, "e.innerText ?? e.textContent")
        return [" ".join(text.split()) for text in shown]

    def boxes(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")

    def click(self, selector):
        """The first that can be seen, with the mouse."""
        self.evaluate(f"{_SEEN.format(json.dumps(selector))}[0].scrollIntoView({{block:'center'}})")
        box = self.each(selector, "e.getClientRects()[0].toJSON()")[0]
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **at)

    def type(self, selector, text):
        """In place of what the field holds."""
        self.each(selector, "(e.focus(), e.select())")
        self.call("Input.insertText", text=text)

    def choose(self, selector, value):
        changed = "e.dispatchEvent(new Event('input', {bubbles: true}))"
        self.each(selector, f"(e.value = {json.dumps(value)}, {changed})")

    def screenshot(self):
        return b64decode(self.call("Page.captureScreenshot")["data"])

    def pdf(self):
        return b64decode(self.call("Page.printToPDF", preferCSSPageSize=True)["data"])
