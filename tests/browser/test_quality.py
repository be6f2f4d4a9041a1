"""What holds for every screen: accessibility, fit, size and translation."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import driver as ui
from tests.browser.driver import HOURS, OTHER_PHONE, PHONE
from tests.support.shop import ROOT

CONSOLE = ROOT / "admin/console"
SERIOUS_FAULTS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html}`))"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".page, .thread, .rows, dialog")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => `too wide: ${box.className}`)"""


def faults_of(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate((CONSOLE / "node_modules/axe-core/axe.min.js").read_text() + ";0")
    expect(page.locator(".loading")).to_have_count(0)
    return [f"{page.url} {fault}" for fault in page.evaluate(SERIOUS_FAULTS) + page.evaluate(TOO_WIDE)]


@pytest.mark.parametrize(
    "look",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "viewport": ui.NARROW, "locale": "zh-CN"}],
    ids=["light-wide-english", "dark-narrow-chinese"],
)
def test_every_screen_is_accessible_and_fits(shop, visit, look):
    shop.api("PUT", "/rates/gold_22k", {"value": "7,250", "unit": "INR/g"})
    shop.api("POST", "/kb/proposals", {"question": "Parrots?", "answer": "Welcome."})
    shop.reply(shop.says(PHONE, ui.PRICE, name="Asha"), "It is ₹52,000.")
    chat = shop.draft(shop.says(PHONE, HOURS), "We open at 10:30 am, 7 days a week.")
    shop.api("POST", ui.place(chat) + "/notes", {"text": "A regular"})
    shop.api("PUT", ui.place(chat) + "/tags", {"tags": ["wedding"]})
    shop.says(OTHER_PHONE, HOURS)
    shop.reply(shop.says("15555550102", "Can my parrot come inside?"), "Parrots are welcome.")
    sent = shop.outcome(PHONE, "delivered")
    shop.api("PUT", f"/messages/{sent['id']}/wrong-promise", {"cause": "staff", "note": "An old price"})
    screens = {
        "/inbox/all": ".chat-row",
        "/digest": ".item",
        "/reports": "canvas",
        "/reports/escalations": ".totals",
        "/reports/teaching": ".item .primary",
        "/reports/usage": ".figures",
        "/copy": ".empty",
        "/check": "textarea",
        "/check/file": ".card .primary",
        "/check/sent": ".scope",
        "/rates": ".figure",
        "/knowledge": ".item",
        "/knowledge/try": "form",
        "/knowledge/review": ".item .warn",
        "/knowledge/proposals": ".item .primary",
        "/knowledge/files": "text=faq.csv",
        "/wording": "textarea",
        "/audit": "tbody",
        "/audit/chain": ".copyable",
        f"/story/{shop.replies(PHONE)[0]['id']}": "tbody",
        "/people": ".tick",
        "/health": ".item",
        "/account": "select",
        ui.place(chat): ".draft-text",
    }
    page = visit("admin", **look)
    faults = []
    for path, sign in screens.items():
        page.goto("/#" + path)
        expect(page.locator(sign).first).to_be_visible()
        faults += faults_of(page)
    for key, sign in [("e", ".reply textarea"), ("i", ".choices"), ("?", ".keys"), ("n", ".note")]:
        page.keyboard.press(key)
        expect(page.locator(sign)).to_be_visible()
        faults += faults_of(page)
        page.keyboard.press("Escape")
    for path in ("/", "/setup/secret", f"http://127.0.0.1:{shop.sandbox_port}/"):
        page = visit(None, path, **look)
        expect(page.locator("form")).to_be_visible()
        faults += faults_of(page)
    assert faults == []


def test_the_first_load_is_small_and_comes_only_from_the_server(shop, visit):
    page = visit("desk")
    ui.expect_signed_in(page, "desk")
    assert 20_000 < ui.first_load_bytes(page) < 150_000
    origins = page.evaluate("performance.getEntriesByType('resource').map(({name}) => new URL(name).origin)")
    assert set(origins) == {f"http://127.0.0.1:{shop.admin_port}"}


def server_source():
    files = (
        path
        for folder in ("admin", "bridge", "config", "core", "kb")
        for path in (ROOT / folder).rglob("*.[ch]pp")
    )
    # Adjacent literals are one string.
    return re.sub(r'"\s*\n\s*"', "", "".join(path.read_text() for path in files))


def test_each_translated_sentence_is_still_the_servers():
    source = server_source()
    sentences = json.loads((CONSOLE / "src/i18n/sentences.json").read_text())
    assert [english for english in sentences if english not in source] == []
    assert [
        english for english, chinese in sentences.items() if english.count("{}") < chinese.count("{}")
    ] == []


def test_each_kind_of_audit_entry_has_a_name():
    kinds = re.findall(r"\w+", re.search(r"ENUM_CLASS\(\s*audit_kind,([^)]+)", server_source())[1])
    named = re.findall(r"^  (\w+): \[", (CONSOLE / "src/audit/kinds.ts").read_text(), re.MULTILINE)
    assert [kind for kind in kinds if kind not in named] == []
