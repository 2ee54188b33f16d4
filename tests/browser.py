"""Drives the demo in Chromium. `make test` leaves this out, so that it needs no browser.

`python -m tests.browser PATH/TO/provoco` plays a few moves through that command's demo.
"""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile

from playwright.sync_api import TimeoutError, expect, sync_playwright


class Demo:
    def __init__(self, page):
        self.page = page
        self.chat = page.get_by_role("log")

    def be(self, name):
        self.page.get_by_role("combobox", name="Viewing as").select_option(label=name)
        self.settle()

    def press(self, label):
        self.insist(self.chat.get_by_role("button", name=label, exact=True).last.click)

    def pick(self, label, select=""):
        box = self.chat.get_by_role("combobox", name=re.compile(select)).last
        option = self.page.get_by_role("option", name=label, exact=True).last

        def choose():
            if box.get_attribute("aria-expanded") != "true":
                box.click()
            option.click(timeout=1500)

        self.insist(choose)

    def insist(self, act):
        """The preview drops a click, or closes a list, if it redraws just then. So try again."""

        def messages():
            return self.chat.locator("p, h3").all_inner_texts()

        before = messages()
        for _ in range(5):
            with contextlib.suppress(TimeoutError):
                act()
                for _ in range(20):
                    self.settle()
                    if messages() != before:
                        return
        raise AssertionError(f"Nothing came of it. The last words were {before[-3:]}")

    def command(self, name, *required):
        box = self.page.get_by_role("textbox", name="Message")
        box.fill(f"/{name}")
        self.page.wait_for_timeout(400)
        box.press("Enter")
        for value in required:
            self.page.get_by_role("option", name=value, exact=True).click()
        self.page.get_by_role("button", name="Send", exact=True).click()
        self.settle()

    def tap(self, move):
        self.press("Move")
        for point in move.split("-"):
            self.pick(point)
        self.press("Confirm")

    def see(self, words):
        expect(self.chat).to_contain_text(words, timeout=30_000)

    def settle(self):
        self.page.wait_for_timeout(500)
        latest = self.page.get_by_role("button", name=re.compile("jump to latest", re.IGNORECASE))
        if latest.count() and latest.first.is_visible():
            latest.first.click()
            self.page.wait_for_timeout(300)


@contextlib.contextmanager
def demo(command, cwd=None, width=1000, height=1000):
    process = subprocess.Popen(
        command, cwd=cwd, stdout=subprocess.PIPE, text=True, start_new_session=True
    )
    try:
        url = next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(url)
            yield Demo(page)
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(20)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        demo([sys.argv[1], "demo", "--no-browser"], folder) as player,
    ):
        player.pick("b2")
        player.pick("b5")
        player.press("Confirm")
        player.see("Move 2: Black moved")
        player.tap("c2-c3")
        player.see("your move as Black against ann")
        player.be("bo")
        player.tap("f6-f5")
        player.see("Move 2: Black moved f6 to f5.")
    print("Played the computer and a person in the demo, in Chromium.")
