"""A message's way from the customer, through a person, and back."""

import re

from playwright.sync_api import expect

from tests.browser import driver as ui
from tests.browser.driver import HOURS, HOURS_ANSWER, OTHER_PHONE, PHONE, PRICE, button, card, editor, thread
from tests.support.peers import Recorder, StandInModel
from tests.support.shop import wait_for
from tests.support.wire import whatsapp_message

PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c636000000002000148afa4710000000049454e44ae426082"
)


def test_an_operator_edits_and_approves_by_keyboard_and_the_phone_receives_it(shop, visit):
    page = visit("desk")
    expect(page.get_by_text("New drafts appear here")).to_be_visible()
    phone = visit(None, f"http://127.0.0.1:{shop.sandbox_port}/")
    ui.field(phone, "Message").fill(HOURS)
    phone.keyboard.press("Enter")

    expect(card(page).locator(".draft-text")).to_have_text(HOURS_ANSWER)
    expect(card(page)).to_contain_text("Sample Customer")
    expect(card(page).locator(".draft-text mark.good").first).to_contain_text("10:30")
    page.keyboard.press("e")
    expect(editor(page)).to_be_focused()
    page.keyboard.type(" See you soon.")
    expect(card(page).locator("ins")).to_have_text(" See you soon.")
    ui.approve(page)

    expect(phone.locator(".theirs")).to_have_text(HOURS_ANSWER + " See you soon.")
    expect(thread(page)).to_contain_text("Approved by desk")
    expect(thread(page)).to_contain_text("Delivered")
    expect(editor(page)).to_have_value("")


def test_the_phone_also_writes_on_wechat(shop, visit):
    phone = visit(None, f"http://127.0.0.1:{shop.sandbox_port}/")
    button(phone, "WeChat · oa").click()
    button(phone, HOURS).click()
    expect(phone.locator(".mine")).to_have_text(HOURS)
    wait_for(shop.settle)
    assert shop.approve(shop.chat("oSandboxCustomer")).status == 200
    expect(phone.locator(".theirs")).to_have_text(HOURS_ANSWER)


def test_a_price_question_goes_from_alert_link_to_reply_on_a_phone(idle, visit):
    with Recorder(lambda _: (200, {})) as hook:
        target = {"type": "webhook", "team": "sales", "url": hook.url, "secret": "whsec_" + "A" * 32}
        address = f"http://127.0.0.1:{idle.admin_port}"
        shop = idle.configure(notifiers={"hook": target}, admin={"public_url": address}).start()
        shop.says(PHONE, PRICE, name="Asha")
        alert = wait_for(lambda: hook.received)[0].body.decode()
    link = re.search(r"http://[^\s\"\\]+#/conversations/\d+", alert)[0]
    page = visit(None, link, viewport=ui.NARROW, has_touch=True, is_mobile=True)
    ui.sign_in(page, "sales")

    expect(thread(page).get_by_text(PRICE)).to_be_in_viewport()
    editor(page).fill("That chain is ₹52,000.")
    button(ui.ready(page), "Approve").tap()
    expect(card(page)).to_contain_text("is a price or a discount with no source")
    expect(card(page).locator("mark.warn")).to_have_text("₹52,000")
    assert shop.replies(PHONE) == []
    expect(button(page, "Confirm and send")).to_be_in_viewport(ratio=1)
    button(ui.ready(page), "Confirm and send").tap()
    assert wait_for(shop.delivered) == [(PHONE, "That chain is ₹52,000.")]


def test_approving_moves_on_without_a_call_and_can_be_undone(idle, visit):
    shop = idle.configure(sending={"undo_seconds": 60}).start()
    first, second = shop.says(PHONE, HOURS), shop.says(OTHER_PHONE, HOURS)
    page = visit("desk", "/account")
    with page.expect_response(f"**{ui.place(second)}") as read_ahead:
        page.goto("/#/inbox")
    assert read_ahead.value.request.headers["x-background"] == "1"
    page.route(f"**{ui.place(second)}", lambda route: route.abort())
    ui.approve(page)
    ui.expect_open(page, second)
    expect(page.locator(".countdown")).to_be_visible()

    page.keyboard.press("u")
    ui.expect_open(page, first)
    expect(thread(page)).to_contain_text("Recalled")
    expect(card(page).locator(".draft-text")).to_have_text(HOURS_ANSWER)
    assert shop.calls() == []


def test_a_changed_phrase_is_shown_in_one_piece(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, HOURS)))
    ui.write(page, HOURS_ANSWER.replace("Monday to Saturday", "on most days"))
    expect(card(page).locator("del")).to_have_text(["Monday to Saturday"])
    expect(card(page).locator("ins")).to_have_text(["on most days"])


def test_an_answer_and_a_rate_are_inserted_with_their_sources(shop, visit):
    assert shop.api("PUT", "/rates/gold_22k", {"value": "7,250", "unit": "INR/g"}).status == 200
    page = visit("sales", ui.place(shop.says(PHONE, PRICE)))
    button(page, "Insert").click()
    button(page, "Rate").click()
    page.get_by_role("button", name="7,250").click()
    expect(editor(page)).to_be_focused()
    button(page, "Insert").click()
    ui.field(page, "Search FAQ answers").fill("opening hours")
    expect(page.locator(".choices button").first).to_contain_text(HOURS_ANSWER)
    page.keyboard.press("Enter")
    expect(editor(page)).to_be_focused()
    ui.approve(page)
    ((_, text),) = wait_for(shop.delivered)
    assert "7,250" in text and text.endswith(HOURS_ANSWER)


def test_a_picture_is_attached_and_sent(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, HOURS)))
    with page.expect_file_chooser() as chooser:
        button(page, "Attach").click()
    chooser.value.set_files({"name": "door.png", "mimeType": "image/png", "buffer": PICTURE})
    expect(card(page)).to_contain_text("door.png")
    button(ui.ready(page), "Approve").click()
    expect(thread(page).locator("img")).to_have_js_property("naturalWidth", 1)
    assert shop.outcome(PHONE, "sent", "delivered")["file"]["filename"] == "door.png"


def test_a_template_reaches_a_customer_whose_window_has_closed(idle, visit):
    body = [{"type": "BODY", "text": "Your {{1}} is ready."}]
    known = {
        "name": "ready",
        "language": "en",
        "status": "APPROVED",
        "category": "UTILITY",
        "components": body,
    }
    with Recorder(lambda _: (200, {"data": [known], "messages": [{"id": "wamid.1"}]})) as platform:
        idle.settings["channels"]["shop"]["api_url"] = platform.url
        shop = idle.configure().start()
        shop.post_message(whatsapp_message(PHONE, HOURS, timestamp="1000"))
        page = visit("desk", ui.place(shop.chat(PHONE)))
        expect(page.locator(".chat-head")).to_contain_text("Window closed")
        expect(button(page, "Approve")).to_be_disabled()
        page.keyboard.press("i")
        button(page, "Template").click()
        page.get_by_role("button", name="is ready").click()
        ui.submit(page, "Make the draft", {"body.1": "ring"})
        expect(card(page).locator(".draft-text")).to_have_text("Your ring is ready.")
        expect(page.get_by_role("dialog")).to_be_hidden()
        ui.approve(page)
        expect(thread(page)).to_contain_text("Template ready")
        assert shop.outcome(PHONE, "sent")["text"] == "Your ring is ready."


def test_a_draft_is_rejected_with_a_reason_and_then_needs_no_reply(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, HOURS)))
    ui.ready(page).keyboard.press("r")
    ui.submit(page, "Reject", {"Reason": "Our hours have changed"})
    expect(page.locator(".details")).to_contain_text("Draft rejected")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert shop.sql("SELECT count(*) FROM drafts WHERE rejection = 'Our hours have changed'") == [(1,)]
    ui.ready(page).keyboard.press("-")
    wait_for(lambda: not shop.chat(PHONE)["open"])
    assert shop.calls() == []


def test_another_draft_is_asked_of_the_model(idle, visit):
    with StandInModel(lambda _: "We would be glad to show you our designs.") as model:
        shop = idle.configure(model={"url": model.url + "/v1", "chat": "stand-in"}).start()
        page = visit("desk", ui.place(shop.says(PHONE, "Could you suggest a gift for my sister?")))
        expect(card(page)).to_contain_text("Written by the model")
        model.reply = lambda _: "Earrings make a lovely gift."
        page.keyboard.press("g")
        expect(card(page).locator(".draft-text")).to_have_text("Earrings make a lovely gift.")


def test_an_unknown_outcome_waits_for_a_person(shop, visit):
    shop.fault(hang_up=True)
    shop.approve(shop.says(PHONE, HOURS))
    shop.outcome(PHONE, "unknown")
    page = visit("desk", "/inbox/attention")
    expect(thread(page)).to_contain_text("Outcome unknown")
    button(page, "It did not arrive").click()
    expect(thread(page)).to_contain_text("Not sent")
    expect(card(page).locator(".draft-text")).to_have_text(HOURS_ANSWER)
