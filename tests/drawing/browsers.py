"""A tab in the system's own Chromium or Firefox, with the browser's calls to its maker turned off.

Playwright drives Chromium. It can't drive Firefox ESR, which is asked directly, by WebDriver BiDi
on loopback. Nothing is downloaded.
"""

import base64
import json
import os
import subprocess
import time
from contextlib import contextmanager

PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    # With `~NOTFOUND`, Chromium still starts each look-up, by probing for a route to IPv6.
    "--host-resolver-rules=MAP * ^NOTFOUND",
]

FIREFOX_OFF = """
    app.normandy.enabled app.update.auto browser.newtabpage.enabled browser.region.update.enabled
    browser.safebrowsing.downloads.enabled browser.safebrowsing.malware.enabled
    browser.safebrowsing.phishing.enabled browser.search.update
    datareporting.healthreport.uploadEnabled datareporting.policy.dataSubmissionEnabled
    datareporting.usage.uploadEnabled dom.ipc.processPrelaunch.enabled dom.push.connection.enabled
    extensions.getAddons.cache.enabled extensions.systemAddon.update.enabled
    extensions.update.enabled media.gmp-manager.updateEnabled network.captive-portal-service.enabled
    network.connectivity-service.enabled toolkit.telemetry.enabled toolkit.telemetry.unified
"""
# What Firefox does at each page, and no test needs.
FIREFOX_SLOW = """
    browser.cache.disk.enable browser.chrome.site_icons browser.translations.enable
    fission.autostart places.history.enabled reader.parse-on-load.enabled
"""
FIREFOX_PREFERENCES = {
    **dict.fromkeys(FIREFOX_OFF.split(), False),
    **dict.fromkeys(FIREFOX_SLOW.split(), False),
    "browser.region.network.url": "",
    "browser.sessionhistory.max_total_viewers": 0,
    "browser.startup.page": 0,
    "browser.startup.homepage_override.mstone": "ignore",
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


# WebDriver's codes for the keys that Playwright knows by name.
KEY_CODES = {
    "ArrowDown": "\ue015",
    "ArrowLeft": "\ue012",
    "ArrowRight": "\ue014",
    "ArrowUp": "\ue013",
    "Delete": "\ue017",
    "End": "\ue010",
    "Enter": "\ue006",
    "Escape": "\ue00c",
    "Home": "\ue011",
    "Tab": "\ue004",
}


class Tab:
    """`complaints` gathers all that the page logs or throws, and `requests` all that it fetches."""

    def __init__(self):
        self.complaints, self.requests = [], set()

    def all(self, selector, expression="e.innerText"):
        """The expression's value for each element `e` that matches."""
        return self.run(f"[...document.querySelectorAll({selector!r})].map(e => {expression})")

    def text(self, selector):
        (text,) = self.all(selector)
        return " ".join(text.split())

    def box(self, selector):
        return self.all(selector, "e.getBoundingClientRect().toJSON()")[0]

    def middle(self, selector):
        box = self.box(selector)
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def click(self, selector):
        self.click_at(*self.middle(selector))

    def until(self, condition):
        for _ in range(600):
            if self.run(condition):
                return
            time.sleep(0.05)
        raise TimeoutError(condition)


class ChromiumTab(Tab):
    def __init__(self, page):
        super().__init__()
        self.page, self.open, self.run = page, page.goto, page.evaluate
        self.click_at, self.screenshot = page.mouse.click, page.screenshot
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(error))
        page.on("request", lambda request: self.requests.add(request.url))

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def press(self, key, repeats=0):
        for _ in range(1 + repeats):
            self.page.keyboard.down(key)
        self.page.keyboard.up(key)

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()

    def wheel_at(self, x, y, pixels):
        self.page.mouse.move(x, y)
        self.page.mouse.wheel(0, pixels)


class FirefoxTab(Tab):
    def __init__(self, socket):
        super().__init__()
        self.socket, self.context = socket, None
        self.ask("session.new", capabilities={})
        # The tab that Firefox starts with leaves the focus in the address bar.
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=60)))["type"] == "event":
            if reply["method"] == "log.entryAdded":
                self.complaints.append(reply["params"]["text"])
            elif reply["params"]["context"] == self.context:
                self.requests.add(reply["params"]["request"]["url"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def run(self, expression):
        answer = self.ask(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self.ask("browsingContext.setViewport", context=self.context, viewport=viewport)

    def press(self, key, repeats=0):
        value = KEY_CODES.get(key, key)
        downs = [{"type": "keyDown", "value": value}] * (1 + repeats)
        self._act("key", *downs, {"type": "keyUp", "value": value})

    def click_at(self, x, y):
        presses = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, *presses)

    def drag(self, start, end):
        there = [{"type": "pointerMove", "x": x, "y": y} for x, y in (start, end)]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", there[0], down, there[1], up)

    def wheel_at(self, x, y, pixels):
        self._act("wheel", {"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": pixels})

    def screenshot(self):
        picture = self.ask("browsingContext.captureScreenshot", context=self.context)
        return base64.b64decode(picture["data"])

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.ask("input.performActions", context=self.context, actions=[source])


@contextmanager
def chromium(program, _):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield ChromiumTab(browser.new_page(offline=True))


@contextmanager
def firefox(program, profile):
    from websockets.sync.client import connect

    settings = (f"user_pref({json.dumps(item)[1:-1]});\n" for item in FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("".join(settings), encoding="utf-8")
    command = [program, "--headless", "--no-remote", "--remote-debugging-port=0"]
    # Without the first of these, Firefox ignores `services.settings.server`.
    quiet = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    browser = subprocess.Popen(
        [*command, "--profile", profile, "about:blank"],
        env={**os.environ, **quiet, "HOME": profile},
    )
    try:
        port = _port(profile / "WebDriverBiDiServer.json", browser)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
            yield FirefoxTab(socket)
    finally:
        browser.terminate()
        browser.wait()


def _port(notice, browser):
    """Firefox writes its port in its profile, once it is listening."""
    for _ in range(1200):
        assert browser.poll() is None, "Firefox ended before it was ready"
        if notice.exists() and (text := notice.read_text(encoding="utf-8")):
            return json.loads(text)["ws_port"]
        time.sleep(0.1)
    raise TimeoutError("Firefox did not start")


LAUNCHERS = {"chromium": chromium, "firefox": firefox}
