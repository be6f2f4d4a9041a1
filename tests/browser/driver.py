"""Debian's Chromium, and the few steps that most console tests share."""

import contextlib
import re
import shutil

from playwright.sync_api import expect, sync_playwright

from tests.support.shop import PASSWORD

WIDE = {"width": 1440, "height": 900}
NARROW = {"width": 390, "height": 800}
PATIENCE_MS = 30_000
APPROVE = "Control+Enter"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

PHONE = "15555550100"
OTHER_PHONE = "15555550101"
HOURS = "What time do you open?"
HOURS_ANSWER = "We are open Monday to Saturday, 10:30 am to 8:30 pm, and closed on Sundays."
PRICE = "How much is this gold chain?"


@contextlib.contextmanager
def chromium():
    path = shutil.which("chromium")
    assert path, "Install Debian's chromium package."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        with contextlib.closing(playwright.chromium.launch(executable_path=path, args=FLAGS)) as browser:
            yield browser


def new_context(browser, shop, name=None, **options):
    """A browser of someone's own, signed in if they are named."""
    address = f"http://127.0.0.1:{shop.admin_port}"
    context = browser.new_context(**{"base_url": address, "viewport": WIDE, "locale": "en-GB", **options})
    context.set_default_timeout(PATIENCE_MS)
    if name:
        answer = context.request.post("/api/v1/session", data={"name": name, "password": PASSWORD})
        assert answer.status == 201, answer.text()
    return context


def first_load_bytes(page):
    """What came over the wire for the page itself, leaving out calls to the API."""
    return page.evaluate(
        """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
            .filter((entry) => !entry.name.includes("/api/"))
            .reduce((sum, entry) => sum + entry.transferSize, 0)"""
    )


def place(chat):
    return f"/conversations/{chat['id']}"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def field(scope, name):
    return scope.get_by_label(name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def card(page):
    return page.locator(".reply")


def editor(page):
    return card(page).locator("textarea")


def thread(page):
    return page.get_by_role("log")


def item(page, text):
    return page.locator(".item").filter(has=page.locator(".title", has_text=text))


def expect_open(page, chat):
    expect(page.locator(f"article[data-id='{chat['id']}']")).to_be_visible()


def ready(page):
    """Waits as a reader would, until what is on screen has been there long enough to decide on."""
    expect(page.locator(".approve")).to_have_attribute("data-ready", "true")
    return page


def approve(page):
    ready(page).keyboard.press(APPROVE)


def write(page, text):
    ready(page).keyboard.press("e")
    expect(editor(page)).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def submit(page, name, values=None):
    """Fills the open dialog's fields by their labels, and presses its button."""
    dialog = page.get_by_role("dialog")
    for label, value in (values or {}).items():
        field(dialog, label).fill(value)
    button(dialog, name).click()


def sign_in(page, name, password=PASSWORD):
    field(page, "Name").fill(name)
    field(page, "Password").fill(password)
    button(page, "Sign in").click()


def expect_signed_in(page, name):
    expect(page.get_by_title("Your account")).to_have_text(name)


def decisions(page):
    """A list that gains each call by which this page approves, saves or closes something."""
    made = []
    pattern = re.compile(r"/(approve|drafts|resolve|no-reply)$")
    page.on("request", lambda request: pattern.search(request.url) and made.append(request.url))
    return made
