"""The auditor's screens, and an admin's handling of a customer's data."""

import zipfile

from playwright.sync_api import expect

from tests.browser import driver as ui
from tests.browser.driver import HOURS, HOURS_ANSWER, PHONE, button, field, thread


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name, exact=True).click()
    return download.value.path()


def test_an_auditor_filters_the_log_and_reads_a_story(shop, visit):
    shop.reply(shop.says(PHONE, HOURS), HOURS_ANSWER + " Bring 2 friends.", "desk")
    shop.outcome(PHONE, "delivered")
    page = visit("auditor")
    field(page, "Kind").select_option("approved")
    field(page, "Person").fill("desk")
    field(page, "Credential").select_option("token")
    field(page, "Customer's number or id").fill("+" + PHONE)
    button(page, "Filter").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(field(page, "Kind")).to_have_value("approved")
    page.get_by_role("link", name="Story").click()

    story = page.locator(".page")
    for said in (
        HOURS,
        "desk · Operator · Token",
        "matches the log",
        "FAQ answer",
        "Delivered",
        "Vouched for",
    ):
        expect(story).to_contain_text(said)
    expect(story.locator("ins")).to_have_text(" Bring 2 friends.")
    page.emulate_media(media="print")
    expect(page.locator(".menu")).to_be_hidden()
    expect(story).to_have_css("overflow-y", "visible")


def test_an_auditor_verifies_and_exports(shop, visit, tmp_path):
    page = visit("auditor", "/audit/chain")
    checkpoint, key = (page.locator(".copyable code").nth(index).inner_text() for index in (0, 1))
    page.get_by_label("Checkpoints that you saved").fill(checkpoint)
    button(page, "Verify now").click()
    expect(page.get_by_text("Verified.")).to_be_visible()
    (tmp_path / "key.pem").write_text(key + "\n")
    shop.run("audit", "verify", downloaded(page, "Signed JSON Lines"), "--key", tmp_path / "key.pem")
    assert b"signed_in" in downloaded(page, "CSV for Excel").read_bytes()


def test_an_auditor_can_only_read(shop, visit):
    chat = shop.says(PHONE, HOURS)
    page = visit("auditor", "/account")
    writes = []
    page.on("request", lambda request: request.method != "GET" and writes.append(request.url))
    page.goto("/#" + ui.place(chat))
    expect(ui.card(page)).to_contain_text(HOURS_ANSWER)
    for key in (ui.APPROVE, *"e-.crig"):
        page.keyboard.press(key)
    expect(page.locator("article").locator("button:visible, input, textarea")).to_have_count(0)
    for path, shown in [("/rates", "No rates yet"), ("/knowledge/files", "faq.csv"), ("/health", "Router")]:
        page.goto("/#" + path)
        expect(page.locator(".page")).to_contain_text(shown)
        expect(page.locator(".page button")).to_have_count(0)
    assert writes == []


def test_a_customer_is_exported_held_and_erased(shop, visit):
    page = visit("admin", ui.place(shop.says(PHONE, HOURS, name="Asha")))
    page.get_by_text("Customer's data").click()
    with zipfile.ZipFile(downloaded(page, "Export")) as export:
        assert any(HOURS.encode() in export.read(name) for name in export.namelist())
    button(page, "Hold").click()
    ui.submit(page, "Place hold", {"Reason": "In dispute"})
    button(page, "Erase").click()
    ui.submit(page, "Erase for good")
    expect(page.get_by_text("An erasure waits")).to_be_visible()
    expect(thread(page)).to_contain_text(HOURS)
    button(page, "Release hold").click()
    ui.submit(page, "Release")
    expect(page.locator(".chat-head")).to_contain_text("Erased customer")
    expect(page.locator("body")).not_to_contain_text(HOURS)
    expect(page.locator("body")).not_to_contain_text("Asha")
