"""Opening the page in a real browser, and reading it."""

import json
from urllib.parse import parse_qsl, urlencode

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


@pytest.fixture
def visit(browser, server):
    """Opens the page on a state. Any script error, dialog or outside request fails the test."""
    contexts, problems = [], []

    def open_page(options=None, tail=None, **state):
        contexts.append(browser.new_context(**(options or {})))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: (problems.append(dialog), dialog.dismiss()))
        page.on(
            "request", lambda sent: server.url.rstrip("/") in sent.url or problems.append(sent.url)
        )
        link = urlencode({name: json.dumps(value) for name, value in state.items()})
        page.goto(server.url + (tail or f"#{link}"))
        return settle(page)

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def settle(page):
    page.wait_for_function(
        "document.querySelector('[role=tablist]') && !document.querySelector('[aria-busy=true]')",
        timeout=60_000,
    )
    return page


def numbers(page, selector):
    return [float(text.rstrip("%")) for text in settle(page).locator(selector).all_text_contents()]


def rounded(values, digits):
    return pytest.approx(list(values), abs=0.6 * 10**-digits)


def translation(page):
    return settle(page).locator("#translation").text_content()


def address(page):
    """The state in the address, once the last edit has been written there."""
    settle(page).evaluate("new Promise((done) => setTimeout(done, 250))")  # after its own timer
    return {name: json.loads(text) for name, text in parse_qsl(page.evaluate("location.hash")[1:])}


class Network:
    """Holds back or fails the page's requests. `fate(request)` gives "hold", "fail" or None."""

    def __init__(self, page, fate=lambda request: None):
        self.fate, self.held = fate, []
        page.route("**/component_server*/**", self._handle)

    def _handle(self, route):
        fate = self.fate(route.request.post_data_json["data"])
        if fate == "hold":
            self.held.append(route)
        elif fate == "fail":
            route.abort()
        else:
            route.continue_()

    def mend(self):
        """The held requests go on, the newest first, so that their replies are out of order."""
        self.fate = lambda request: None
        while self.held:
            self.held.pop().continue_()
