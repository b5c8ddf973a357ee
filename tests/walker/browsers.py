"""Windows in Chromium, driven by Playwright, and in Firefox, driven over WebDriver BiDi.

Playwright can drive only its own build of Firefox, and we want the one that people install.
"""

import base64
import contextlib
import itertools
import json
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from support.browser import launch_chromium
from support.seeded_dice import page_script
from websockets.sync.client import connect

EYES = (Path(__file__).parent / "page.js").read_text("utf-8")


def _call(name, arguments):
    return f"walker.{name}(...{json.dumps(arguments)})"


@contextlib.contextmanager
def chromium(seed):
    """Yields a function that opens a window with storage of its own."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield lambda touch: ChromiumWindow(browser, touch, f"{seed} {len(browser.contexts)}")
        browser.close()


class ChromiumWindow:
    def __init__(self, browser, touch, seed):
        context = browser.new_context(has_touch=touch, is_mobile=touch, reduced_motion="reduce")
        context.set_default_timeout(120_000)
        context.add_init_script(EYES)
        context.add_init_script(page_script(seed))
        self.page, self._touch = context.new_page(), touch

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def open(self, url):
        self.page.goto(url)

    def reload(self):
        self.page.reload()

    def ask(self, name, *arguments):
        return json.loads(
            self.page.evaluate(
                f"async () => JSON.stringify(await {_call(name, arguments)} ?? null)"
            )
        )

    def press(self, x, y):
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(x, y)

    def screenshot(self):
        return self.page.screenshot()


@contextlib.contextmanager
def firefox(_seed):
    """Like `chromium`, but every window has a mouse, and the dice are not seeded."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        raise FileNotFoundError("Firefox is not installed")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        log = Path(profile) / "log"
        command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        with log.open("w") as output:
            process = subprocess.Popen(command, stdout=output, stderr=output)
        try:
            while not (found := re.search(r"ws://127\.0\.0\.1:\d+", log.read_text())):
                if process.poll() is not None:
                    raise RuntimeError(f"Firefox did not start: {log.read_text()}")
                time.sleep(0.1)
            address = f"{found[0]}/session"
            with connect(address, max_size=None, proxy=None, open_timeout=120) as socket:
                session = _Session(socket)
                session.send("session.new", capabilities={})
                session.send("script.addPreloadScript", functionDeclaration=f"() => {{{EYES}}}")
                yield lambda _touch: FirefoxWindow(session)
        finally:
            process.terminate()
            process.wait()


class _Session:
    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count()

    def send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(180))).get("id") != number:
            pass
        if reply["type"] == "error":
            raise RuntimeError(f"{method}: {reply['message']}")
        return reply["result"]


class FirefoxWindow:
    def __init__(self, session):
        self._send = session.send
        user = self._send("browser.createUserContext")
        self._context = self._send("browsingContext.create", type="window", **user)["context"]

    def _do(self, method, **params):
        return self._send(method, context=self._context, **params)

    def resize(self, width, height):
        self._do("browsingContext.setViewport", viewport={"width": width, "height": height})

    def open(self, url):
        self._do("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self._do("browsingContext.reload", wait="complete")

    def ask(self, name, *arguments):
        reply = self._send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await {_call(name, arguments)} ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        if reply["type"] == "exception":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def press(self, x, y):
        actions = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._do(
            "input.performActions", actions=[{"type": "pointer", "id": "m", "actions": actions}]
        )

    def screenshot(self):
        return base64.b64decode(self._do("browsingContext.captureScreenshot")["data"])
