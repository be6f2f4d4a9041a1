"""The main action of each screen beside the inbox."""

import re

from playwright.sync_api import expect

from tests.browser import driver as ui
from tests.browser.driver import HOURS, HOURS_ANSWER, OTHER_PHONE, PHONE, PRICE, button, field, item
from tests.support.shop import wait_for

SAVED = "Saved and in service"


def test_a_rate_is_set_confirmed_after_a_jump_and_retired(shop, visit):
    page = visit("sales", "/rates")
    expect(page.get_by_text("No rates yet")).to_be_visible()
    button(page, "New rate").click()
    ui.submit(page, "Set rate", {"Name": "gold_22k", "Value": "7,250", "Unit": "INR/g"})
    rate = page.get_by_role("region", name="gold_22k")
    expect(rate).to_contain_text(re.compile("Set .* · sales"))
    button(rate, "Update").click()
    ui.submit(page, "Set rate", {"Value": "72,500"})
    expect(page.get_by_role("dialog")).to_contain_text("7,250 INR/g → 72,500 INR/g")
    ui.submit(page, "Yes, set it")
    expect(rate.locator(".figure")).to_contain_text("72,500")
    button(rate, "Retire").click()
    ui.submit(page, "Retire")
    expect(page.get_by_text("No rates yet")).to_be_visible()


def test_knowledge_is_browsed_edited_tried_and_reviewed(shop, visit):
    page = visit("admin", "/knowledge")
    field(page, "Search the knowledge").fill("closed on Sundays")
    expected = shop.get("/kb/entries?limit=200")["items"]
    button(item(page, "What are your opening hours?"), "Edit").click()
    answer = 'We are closed on Mondays,\nour "day off".'
    ui.submit(page, "Save", {"Answer 1": answer, "Valid until": "2999-01-31"})
    expect(page.get_by_text(SAVED)).to_be_visible()
    (hours,) = [entry for entry in expected if entry["id"] == "hours"]
    hours.update(answers=[answer, *hours["answers"][1:]], valid_until="2999-01-31", checked="")
    assert shop.get("/kb/entries?limit=200")["items"] == expected

    page.get_by_role("link", name="Try a question").click()
    outcome = page.get_by_role("region", name="What would happen")
    for question, said in [(HOURS, "closed on Mondays"), (PRICE, "Sales")]:
        field(page, "Question").fill(question)
        button(page, "Try").click()
        expect(outcome).to_contain_text(said)

    page.get_by_role("link", name="Review").click()
    samples = page.locator(".item .badge", has_text="Sample text")
    expect(samples.first).to_be_visible()
    before = samples.count()
    button(page.locator(".item", has_text="Sample text").first, "Still true").click()
    expect(samples).to_have_count(before - 1)


def test_files_are_uploaded_replaced_created_and_deleted(shop, visit):
    page = visit("admin", "/knowledge/files")
    for answer in ("We sell no clocks.", "We now sell clocks."):
        button(page, "Upload a file").click()
        table = f"id,question,answer\nclocks,Do you sell clocks?,{answer}\n".encode()
        field(page, "File").set_input_files({"name": "clocks.csv", "mimeType": "text/csv", "buffer": table})
        ui.submit(page, "Upload")
        expect(item(page, "kb/faq/clocks.csv")).to_be_visible()
    ui.submit(page, "Replace")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert shop.says(PHONE, "Do you sell clocks?")["draft"]["text"] == "We now sell clocks."
    button(item(page, "kb/faq/clocks.csv"), "Delete").click()
    ui.submit(page, "Delete")
    expect(item(page, "kb/faq/clocks.csv")).to_be_hidden()

    button(page, "New file").click()
    field(page, "Kind").select_option("kb/facts")
    ui.submit(page, "Continue", {"File name": "lift"})
    page.locator("textarea").fill("# Lift\n\nThe shop has a lift.\n")
    button(page, "Save").click()
    expect(page.get_by_text(SAVED)).to_be_visible()
    assert "has a lift" in (shop.folder / "kb/facts/lift.md").read_text()


def test_a_good_reply_becomes_an_faq_once_an_admin_accepts_it(shop, visit):
    question, answer = "May I bring my parrot?", "Yes, parrots are welcome."
    chat = shop.says(PHONE, question)
    shop.reply(chat, answer, "desk")
    page = visit("desk", ui.place(chat))
    button(page, "Save as FAQ").click()
    ui.submit(page, "Propose")
    expect(page.get_by_text("Proposed.")).to_be_visible()
    page = visit("admin", "/knowledge/proposals")
    button(item(page, question), "Accept").click()
    ui.submit(page, "Put in service")
    expect(page.get_by_text("No proposals")).to_be_visible()
    assert shop.says(OTHER_PHONE, question)["draft"]["text"] == answer


def test_wording_is_checked_and_never_overwrites_a_colleague_unseen(shop, visit):
    page = visit("admin", "/wording")
    style, blocklist = (page.get_by_role("region", name=name) for name in ("Style card", "Blocklist"))
    style.get_by_role("textbox").fill("phrases: [unclosed")
    button(style, "Save").click()
    expect(style.get_by_role("alert")).to_contain_text("style_card.yaml")

    blocklist.get_by_role("textbox").fill("Sundays\n")
    shop.write("config/blocklist.txt", "bargain\n")
    button(blocklist, "Save").click()
    expect(blocklist.locator("del")).to_contain_text("bargain")
    button(blocklist, "Keep mine").click()
    button(blocklist, "Save").click()
    expect(page.get_by_text(SAVED)).to_be_visible()
    draft = shop.draft(shop.says(PHONE, "hello"), HOURS_ANSWER)["draft"]
    assert "banned_word" in [finding["kind"] for finding in draft["findings"]]


def test_health_says_what_to_do_and_resumes_a_channel(shop, visit):
    shop.fault(error=190)
    shop.approve(shop.says(PHONE, HOURS))
    wait_for(lambda: any(channel["paused"] for channel in shop.get("/channels")["items"]))
    page = visit("admin", "/health")
    expect(item(page, "shop")).to_contain_text("Put a new access_token in the settings")
    expect(item(page, "Alert targets")).to_contain_text("Add a target under notifiers")
    button(page, "切换到中文").click()
    expect(item(page, "shop")).to_contain_text("访问令牌已过期")
    button(page, "恢复").click()
    assert wait_for(shop.delivered) == [(PHONE, HOURS_ANSWER)]
    button(item(page, "oa"), "测试").click()
    expect(page.get_by_text("平台已接受凭据")).to_be_visible()
