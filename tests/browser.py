"""Drives the demo in Chromium. `make test` leaves this out, so that it needs no browser.

`python -m tests.browser PATH/TO/provoco` plays through that command's demo at a phone's width.
To try a feature by hand:

    with demo([".venv/bin/provoco", "demo", "--no-browser"]) as visitor:
        visitor.command("practice", game="Impedio", colour="White")
        visitor.screenshot("practice.png")
"""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


def starting(words):
    """For `c3`: that label, with or without a count after it, but not `c30`."""
    return re.compile(rf"^{re.escape(words)}(?!\w)", re.IGNORECASE)


class Demo:
    """Each step is tried once, so that a lost click fails the test."""

    def __init__(self, page):
        self.page = page
        self.chat = page.get_by_role("log")
        self.messages = self.chat.locator("article.channel-message")

    def be(self, name):
        with self._answered():
            self.page.get_by_role("combobox", name=re.compile("Viewing as|ユーザー")).select_option(
                label=name
            )

    def go(self, name):
        """To the channel, thread or "Direct messages" whose name holds these words."""
        menu = self.page.get_by_role("combobox", name=re.compile("Channel|チャンネル"))
        value = menu.locator("option", has_text=name).first.get_attribute("value")
        with self._answered():
            menu.select_option(value)

    def back(self):
        self._click(self.page.get_by_role("button", name="Back to #games"))

    def skip_a_day(self):
        self._click(self.page.get_by_role("button", name="Skip a day"))

    def press(self, label):
        self._click(self.chat.get_by_role("button", name=label, exact=True).last)

    def follow(self, words):
        self._click(self.chat.get_by_role("link", name=words).last)

    def pick(self, label):
        """A choice in the newest message that has controls, whether on a button or in a menu."""
        panel = self.messages.filter(has=self.page.locator(".component-button, .select-trigger"))
        button = panel.last.get_by_role("button", name=starting(label))
        if button.count():
            self._click(button.first)
            return
        for menu in panel.last.get_by_role("combobox").all():
            menu.click()
            expect(menu).to_have_attribute("aria-expanded", "true")
            option = self.page.get_by_role("listbox").get_by_role("option", name=starting(label))
            if option.count():
                self._click(option.first)
                return
            self.page.keyboard.press("Escape")
        raise AssertionError(f"There is no {label} in: {panel.last.inner_text()}")

    def tap(self, *labels):
        """From the newest board or panel."""
        for label in labels:
            self.pick(label)
        self.press("Confirm")

    def command(self, name, /, **options):
        """Give a choice or a member as the page lists it: `game="Differo", opponent="bo"`."""
        form, popup = self.page.locator("#channel-composer"), self.page.locator(".command-popup")
        self.page.get_by_role("textbox", name="Message").fill(f"/{name}")
        popup.get_by_text(f"/{name}", exact=True).click()
        for option, value in options.items():
            field = form.locator(f'input[data-option="{option}"]')
            if not field.count():
                form.locator(".command-ghost").click()
                popup.get_by_text(option, exact=True).click()
            field.fill(str(value))
            heading = popup.locator(".command-popup-heading")
            # Suggestions come under "OPTIONS MATCHING", and needn't be taken.
            if popup.is_visible() and "MATCHING" not in heading.inner_text():
                popup.get_by_role("option").filter(has_text=str(value)).first.click()
        self._click(form.get_by_role("button", name="Send", exact=True), "run_command")

    def see(self, words):
        """The words must be on the screen, with no scrolling."""
        expect(self.chat.get_by_text(words).last).to_be_in_viewport()

    def read(self):
        """The newest message's words and labels."""
        return self.messages.last.inner_text()

    def screenshot(self, path):
        self.settle()
        self.page.screenshot(path=path)

    def settle(self):
        # wait_for_function needs eval, which the page's security policy forbids.
        for _ in range(600):
            if self.page.evaluate("window.simcordPreview?.ready"):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("The page never came to rest.")

    def _click(self, target, kind=None):
        with self._answered(kind):
            target.click()

    @contextlib.contextmanager
    def _answered(self, kind=None):
        kinds = [kind] if kind else ["click", "select", "viewer", "refresh"]

        def is_the_answer(response):
            return (response.request.post_data_json or {}).get("kind") in kinds

        with self.page.expect_response(is_the_answer) as answer:
            yield
        assert answer.value.json()["settlement"] == "settled", answer.value.json()
        self.settle()


@contextlib.contextmanager
def demo(command, cwd=None, width=390, height=844):
    process = subprocess.Popen(
        command, cwd=cwd, stdout=subprocess.PIPE, text=True, start_new_session=True
    )
    try:
        url = next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(url)
            visitor = Demo(page)
            visitor.settle()
            yield visitor
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(20)


def press_at_the_worst_moment(visitor, label):
    """While the page is busy with a request of its own, and behind the server's latest redraw."""
    page, held = visitor.page, []

    def interfere(route):
        body = route.request.post_data_json
        if body["kind"] == "configure_presentation" and not held:
            held.append(route)
        else:
            route.continue_(post_data=body | {"published_revision": 0})

    page.route("**/api/action", interfere)
    page.set_viewport_size({**page.viewport_size, "height": page.viewport_size["height"] - 1})
    expect(page.locator("#action-status")).to_have_text("Updating viewport…")
    with visitor._answered():
        visitor.chat.get_by_role("button", name=label).click(force=True)
        held[0].continue_()
    page.unroute("**/api/action")


def take_the_first_step(visitor):
    visitor.see("Welcome to Provoco")
    press_at_the_worst_moment(visitor, "Play the computer")
    expect(visitor.chat.locator("img[alt*=Differo]").last).to_be_in_viewport()
    visitor.tap("b2 ↖")
    visitor.see("Black moved")


def finish_a_game_in_its_thread(visitor):
    visitor.command("challenge", game="Differo", opponent="bo", colour="White")
    visitor.be("bo")
    visitor.press("Accept")
    visitor.be("ann")
    visitor.tap("c2 ↖")
    visitor.be("bo")
    visitor.command("move", move="f6-f5")
    visitor.command("resign")
    visitor.press("Resign")
    visitor.see("resigned")
    visitor.back()
    visitor.see("is over")
    visitor.follow("Differo #2")
    visitor.see("resigned")
    visitor.go("#games")
    visitor.see("is over")


def play_a_round(visitor):
    """From a ping in a thread. Each panel fits the screen, from its title to its buttons."""
    games = {"Differo": ["c2 ↖"], "Impedio": ["a2", "c2"], "Unmergo": ["e5"]}
    for game in games:
        visitor.be("ann")
        visitor.command("challenge", game=game, opponent="bo", colour="White")
        visitor.be("bo")
        visitor.press("Accept")
        visitor.back()
    visitor.be("ann")
    visitor.go("Differo #1")
    visitor.press("Move")
    for left, (game, labels) in zip((2, 1, 0), games.items(), strict=True):
        visitor.see(f"Your move in {game}" if left == 2 else f"Now: {game}")
        visitor.see("More")
        if game == "Unmergo":  # A menu's point can be picked again after Back.
            visitor.pick(labels[0])
            visitor.press("Back")
        for label in labels:
            visitor.pick(label)
        visitor.press(f"Confirm and next ({left})" if left else "Confirm")
    visitor.see("That's all for now")


def climb_the_ladder(visitor):
    visitor.press("Ladder")
    visitor.press("Differo")
    for name in ("ann", "bo", "cy"):
        visitor.go("#games")  # The demo follows each new game into its thread.
        visitor.be(name)
        visitor.press("Join")
    visitor.see("You're on the ladder")
    visitor.go("Differo #1")
    for name, move in (("ann", "c2 ↖"), ("bo", "f6 ↘")):
        visitor.be(name)
        visitor.tap(move)
    visitor.be("ann")
    visitor.command("resign")
    visitor.press("Resign")
    visitor.back()
    visitor.command("ladder")
    visitor.see("You're 2 of 3")


def vote_a_move_through(visitor):
    visitor.press("Crowd's game")
    visitor.press("Differo")
    for name, move in (("ann", "b2 ↖"), ("bo", "c2 ↖")):
        visitor.be(name)
        visitor.press("Vote")
        if name != "ann":
            visitor.press("Propose a move")
        visitor.pick(move)
    visitor.be("cy")
    visitor.press("B: c2-c3")
    visitor.see("Your vote is for")
    visitor.skip_a_day()
    expect(visitor.page.get_by_text("A day has passed")).to_be_in_viewport()
    visitor.see("It had 2 of 3 votes")
    visitor.see("Move 2: Black")


def play_in_the_home(visitor):
    visitor.be("cy")
    visitor.command("admin home", channel="boards")
    visitor.go("#chat")
    visitor.command("challenge", game="Impedio", opponent="bo", colour="White")
    visitor.be("bo")
    visitor.press("Accept")
    visitor.see("your move as White")
    expect(visitor.chat.get_by_text("Impedio #2 · #chat")).to_have_count(1)


def type_a_command_in_one_go(visitor):
    box = visitor.page.get_by_role("textbox", name="Message")
    box.fill("/move b2-b5")
    box.press("Enter")
    expect(visitor.page.get_by_text("That would be chat")).to_be_in_viewport()
    expect(visitor.chat.get_by_text("/move b2-b5")).to_have_count(0)


def open_a_puzzle(visitor, label, hint):
    visitor.press(label)
    expect(visitor.chat.get_by_role("button", name=hint)).to_be_visible()


if __name__ == "__main__":
    command = [sys.argv[1], "demo", "--no-browser"]
    with tempfile.TemporaryDirectory() as folder:
        with demo(command, folder) as visitor:
            take_the_first_step(visitor)
            finish_a_game_in_its_thread(visitor)
        with demo(command, folder) as visitor:
            open_a_puzzle(visitor, "Solve a puzzle", "Hint")
            play_a_round(visitor)
            type_a_command_in_one_go(visitor)
        with demo(command, folder) as visitor:
            climb_the_ladder(visitor)
        with demo(command, folder) as visitor:
            vote_a_move_through(visitor)
            play_in_the_home(visitor)
        with demo([*command, "--language", "ja"], folder) as visitor:
            open_a_puzzle(visitor, "パズルを解く", "ヒント")
            visitor.command("challenge", game="Differo", colour="白")  # a translated choice
    print("Played the computer, a game, a round, a ladder and a vote, in Chromium.")
