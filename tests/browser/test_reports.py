"""Reports, the digest and wrong promises."""

import contextlib
import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser import driver as ui
from tests.browser.driver import HOURS, HOURS_ANSWER, OTHER_PHONE, PHONE, PRICE, button, field, item, region
from tests.support.shop import BINARY

PARROTS = "Can my parrot come inside?"
# Whether a chart holds the light theme's accent colour.
PAINTED = """(canvas) => new Set(new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).has(0xff666e0d)"""


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def total(page, name):
    return page.locator(".totals > div").filter(has=page.get_by_text(name, exact=True)).locator(".figure")


def exported(page):
    with page.expect_download() as download:
        link(page, "Export CSV").click()
    return download.value.path().read_text("utf-8-sig")


def test_the_figures_follow_the_filters_and_are_exported(shop, visit):
    shop.approve(shop.says(PHONE, HOURS), "desk")
    shop.reply(shop.says(OTHER_PHONE, HOURS), "Come whenever you like.", "sales")
    shop.reply(shop.says("15555550102", PRICE), "It is ₹52,000.", "sales")
    shop.outcome("15555550102", "delivered")
    page = visit("auditor", "/reports")
    untouched, changed = region(page, "Approved untouched"), region(page, "Characters changed")
    expect(untouched.locator(".figure")).to_have_text("50%")
    expect(changed).to_contain_text("Aim: under 20% · missed")
    field(page, "Person").select_option("desk")
    expect(untouched.locator(".figure")).to_have_text("100%")
    expect(changed).to_contain_text("Aim: under 20% · met")
    assert "desk" in (table := exported(page)) and "sales" not in table

    link(page, "Escalations").click()
    expect(page.get_by_text("No escalations")).to_be_visible()
    field(page, "Person").select_option("")
    field(page, "Team").select_option("Sales")
    expect(total(page, "Escalations")).to_have_text("1")
    expect(region(page, "Reasons").locator("tbody th")).to_have_text(["Price question"])
    assert "windows_missed" in exported(page)

    # This report takes no team, so the one still in the address is left out.
    link(page, "Usage").click()
    expect(page.locator("[data-heading='Free allowance']")).to_have_text("1,000")
    assert "billable" in exported(page)
    field(page, "From").fill("2999-01-01")
    expect(page.get_by_role("alert")).to_contain_text("A period runs forwards")
    expect(page.locator(".totals")).to_have_count(0)


def test_a_measure_is_set_against_the_period_before(shop, visit):
    shop.reply(shop.says(PHONE, HOURS), "Come whenever you like.")
    shop.outcome(PHONE, "delivered")
    shop.sql("UPDATE replies SET at = at - 10 * 86400000")
    shop.approve(shop.says(OTHER_PHONE, HOURS))
    page = visit("admin", "/reports")
    field(page, "Period").select_option("Last 7 days")
    expect(region(page, "Approved untouched").locator(".good")).to_have_text("0% in the period before")


def test_one_step_teaches_an_answer_or_rewords_one(shop, visit):
    shop.reply(shop.says(PHONE, PARROTS), "Parrots are welcome.")
    reworded = HOURS_ANSWER + " Do come by."
    shop.reply(shop.says(OTHER_PHONE, HOURS), reworded)
    shop.outcome(OTHER_PHONE, "delivered")
    page = visit("desk", "/reports/teaching")
    expect(button(item(page, PARROTS), "Save as FAQ")).to_be_visible()
    expect(button(page, "Add to FAQ")).to_have_count(0)

    page = visit("admin", "/reports/teaching")
    assert PARROTS in exported(page)
    for question, action in [(PARROTS, "Add to FAQ"), (HOURS, "Reword the FAQ")]:
        button(item(page, question), action).click()
        ui.submit(page, "Put in service")
        expect(item(page, question)).to_have_count(0)
    assert shop.says("15555550102", PARROTS)["draft"]["text"] == "Parrots are welcome."
    assert shop.says("15555550103", HOURS)["draft"]["text"] == reworded


def test_staff_flag_a_wrong_promise_and_only_an_admin_removes_it(shop, visit):
    shop.approve(chat := shop.says(PHONE, HOURS))
    shop.outcome(PHONE, "delivered")
    page = visit("desk", ui.place(chat))
    button(page, "Flag wrong promise").click()
    field(page, "Root cause").select_option("Outdated knowledge")
    ui.submit(page, "Flag", {"What was wrong": "We open at 11 now."})
    expect(ui.thread(page)).to_contain_text("Wrong promise: Outdated knowledge")
    expect(button(page, "Remove the flag")).to_have_count(0)

    page = visit("admin", "/reports")
    expect(region(page, "Wrong promises")).to_contain_text("Aim: zero · missed")
    expect(item(page, "Outdated knowledge")).to_contain_text("We open at 11 now.")
    link(page, "Open conversation").click()
    button(page, "Remove the flag").click()
    ui.submit(page, "Remove")
    expect(button(page, "Flag wrong promise")).to_be_visible()
    assert shop.get("/reports/quality")["wrong_promises"] == 0


def test_the_digest_leads_to_each_conversation_and_names_its_tags(shop, visit):
    chat = shop.says(PHONE, PRICE, name="Asha")
    shop.api("PUT", ui.place(chat) + "/tags", {"tags": ["price", "old_friend"]})
    shop.says(OTHER_PHONE, "I am very disappointed, the clasp broke", name="Ben")
    page = visit("sales", "/digest?from=2026-01-01&until=2026-01-02", locale="zh-CN")
    field(page, "时段").select_option("最近 7 天")
    expect(region(page, "谁投诉了").get_by_role("link")).to_have_text(["Ben"])
    expect(total(page, "仍待处理")).to_have_text("2")
    expect(button(page, "让模型写摘要")).to_have_count(0)
    link(region(page, "谁问了价格"), "Asha").click()
    ui.expect_open(page, chat)
    expect(page.locator(".tags .badge")).to_have_count(2)
    assert set(page.locator(".tags .badge").all_inner_texts()) == {"价格", "old_friend"}


@pytest.fixture
def demo_link(tmp_path):
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with contextlib.ExitStack() as running:
        demo = running.enter_context(
            subprocess.Popen([BINARY, "demo"], stdout=subprocess.PIPE, text=True, env=environment)
        )
        running.callback(demo.terminate)
        yield next(found[1] for line in demo.stdout if (found := re.search(r"Console: (\S+)", line)))


def test_every_screen_has_something_to_show_in_the_demo(demo_link, visit):
    page = visit(None, demo_link, color_scheme="light")
    link(page, "Reports").click()
    expect(page.locator(".pairs .figure")).to_have_text([re.compile("[1-9]")] * 4)
    page.wait_for_function(PAINTED, arg=page.locator("canvas").first.element_handle())
    expect(region(page, "Flagged messages").locator(".item")).to_have_count(1)
    for place, lists in {
        "Escalations": ["Reasons", "Who handled them"],
        "What to teach": ["Unanswered questions", "Blocked drafts", "Most edited answers"],
        "Usage": [re.compile("billable replies")],
        "Digest": ["Still open", "Who complained", "Who asked about price", "Who asked for what"],
    }.items():
        link(page, place).click()
        for name in lists:
            expect(region(page, name).locator(".item, tbody tr").first).to_be_visible()
    link(page, "Copy drafts").click()
    expect(page.locator(".empty")).to_contain_text("model.chat")
    expect(button(page, "Write")).to_have_count(0)
    link(page, "Wording check").click()
    link(page, "Sent messages").click()
    button(page, "Check").click()
    link(item(page, "₹48,500").first, "Open conversation").click()
    expect(ui.thread(page)).to_contain_text("₹48,500")
