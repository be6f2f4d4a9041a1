"""Queues, search, live updates, and what a team does around a conversation."""

from playwright.sync_api import expect

from tests.browser import driver as ui
from tests.browser.driver import HOURS, HOURS_ANSWER, OTHER_PHONE, PHONE, PRICE, button, card, field, thread
from tests.support import wire

MARKUP = '<img src=x onerror="document.title=1"><a href="weixin://x">tap</a>'


def count(page, queue):
    return page.locator(f".menu [data-queue={queue}] .count")


def rows(page):
    return page.locator(".chat-row")


def test_queues_count_live_and_search_finds_chinese(shop, visit):
    page = visit("admin")
    first = shop.says(PHONE, HOURS, name="Asha")
    second = shop.says(OTHER_PHONE, HOURS)
    priced = shop.says("oCustomer", "这个手镯多少钱？")
    expect(count(page, "to_approve")).to_have_text("2")
    expect(count(page, "sales")).to_have_text("1")
    expect(page).to_have_title("(2) Countersign")
    expect(rows(page)).to_have_count(2)
    for key, chat in [("j", second), ("k", first), ("3", priced)]:
        page.keyboard.press(key)
        ui.expect_open(page, chat)
    for words, found in [("Ash", "Asha"), ("手镯", "oCustomer")]:
        page.keyboard.press("/")
        page.keyboard.insert_text(words)
        expect(rows(page)).to_have_count(1)
        expect(rows(page)).to_contain_text(found)
        page.keyboard.press("Enter")
        expect(page.locator(".chat-head")).to_contain_text(found)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Enter alone never sends")


def test_the_front_desk_is_led_past_what_only_sales_may_approve(shop, visit):
    shop.draft(shop.says("15555550102", PRICE), "Let me look.")
    first, second = shop.says(PHONE, HOURS), shop.says(OTHER_PHONE, HOURS)
    page = visit("desk")
    ui.expect_open(page, first)
    page.keyboard.press("j")
    ui.expect_open(page, second)
    ui.approve(page)
    ui.expect_open(page, first)


def test_long_lists_and_conversations_come_in_steps(shop, visit):
    messages = [wire.whatsapp_message(f"1555555{number:04}", HOURS) for number in range(200, 245)]
    messages += [wire.whatsapp_message(PHONE, "thanks") for _ in range(60)]
    shop.post_whatsapp(wire.whatsapp_body([wire.whatsapp_change(messages=messages)]))
    page = visit("desk", ui.place(shop.chat(PHONE)))
    button(page, "Show more").click()
    expect(rows(page)).to_have_count(45)
    expect(page.locator(".message").last).to_be_in_viewport()
    button(page, "Show earlier messages").click()
    expect(page.locator(".message")).to_have_count(60)


def test_updates_survive_a_restart(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, HOURS)))
    ui.ready(page)
    shop.stop()
    expect(page.get_by_text("Not connected")).to_be_visible()
    shop.start().says(PHONE, "Written after the restart")
    expect(thread(page)).to_contain_text("Written after the restart")
    expect(page.get_by_text("Not connected")).to_be_hidden()


def test_many_tabs_share_one_stream(shop, visit):
    tabs = [visit("desk")]
    for _ in range(6):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto("/")
        ui.expect_signed_in(tabs[-1], "desk")
    tabs.pop().close()
    shop.says(PHONE, HOURS)
    for tab in tabs:
        expect(rows(tab)).to_have_count(1)
    button(tabs[0], "Sign out").click()
    expect(tabs[-1].get_by_role("heading", name="Sign in")).to_be_visible()


def test_updates_do_not_keep_an_idle_sign_in_alive(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, HOURS)))
    ui.ready(page)
    calls = []
    page.on("request", lambda request: calls.append(request.headers.get("x-background")))
    shop.says(PHONE, "Where is your shop?")
    expect(rows(page)).to_contain_text("Where is your shop?")
    expect(thread(page)).to_contain_text("Where is your shop?")
    assert set(calls) == {"1"}


def test_an_arrival_sounds_and_notifies_if_asked(shop, visit):
    page = visit("desk", "/account")
    page.evaluate(
        """() => {
            const record = (what) => (document.body.dataset.heard += what);
            document.body.dataset.heard = "";
            document.hasFocus = () => false;
            OscillatorNode.prototype.stop = () => {};
            OscillatorNode.prototype.start = () => record("chime;");
            window.Notification = function (_, {body}) { record(body); };
            Notification.requestPermission = async () => "granted";
        }"""
    )
    page.get_by_label("Play a sound").check()
    page.get_by_label("Show a notification").check()
    shop.says(PHONE, HOURS)
    expect(page.locator("body")).to_have_attribute("data-heard", "chime;chime;A customer is waiting.")


def test_markup_from_customers_is_only_text(shop, visit):
    referral = {"headline": MARKUP, "body": MARKUP, "source_url": "javascript:alert(1)"}
    choice = {"type": "list_reply", "list_reply": {"title": MARKUP, "description": MARKUP}}
    contents = {
        "location": {"name": MARKUP, "address": MARKUP, "latitude": 1, "longitude": 2},
        "contacts": [{"name": {"formatted_name": MARKUP}, "phones": [{"phone": MARKUP}]}],
        "document": {"id": "1", "filename": MARKUP, "caption": MARKUP, "mime_type": "text/html"},
        "order": {"text": MARKUP, "product_items": [{"product_retailer_id": MARKUP}]},
        "interactive": choice,
        "button": {"text": MARKUP},
        "reaction": {"emoji": MARKUP, "message_id": "wamid.first"},
        MARKUP: {"anything": MARKUP},
    }
    contacts = [{"profile": {"name": "\u202e" + MARKUP}, "wa_id": PHONE}]
    shop.post_message(
        wire.whatsapp_message(PHONE, MARKUP, id="wamid.first", referral=referral), contacts=contacts
    )
    for kind, content in contents.items():
        shop.post_message(wire.whatsapp_message(PHONE, type=kind, **{kind: content}))
    shop.post_wechat(wire.wechat_xml("o<b>id</b>", MARKUP))
    shop.reply(shop.chat("o<b>id</b>"), MARKUP)

    page = visit("admin", "/inbox/all")
    injected = page.locator("img[src=x], [onerror], a[href^=weixin], a[href^=javascript], b")
    for customer, bubbles in [("o<b>id</b>", 2), (PHONE, len(contents) + 1)]:
        page.goto("/#" + ui.place(shop.chat(customer)))
        expect(page.locator(".bubble", has_text="<img src=x")).to_have_count(bubbles)
        expect(injected).to_have_count(0)
    assert page.locator(".chat-head h2").text_content() == MARKUP
    expect(rows(page).first).to_contain_text("<img src=x")


def test_notes_stay_in_their_column(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, HOURS)))
    made = ui.decisions(page)
    ui.ready(page).keyboard.press("n")
    page.keyboard.insert_text("Haggles a lot")
    page.keyboard.press(ui.APPROVE)
    note = page.locator(".notes .note")
    expect(note).to_contain_text("Haggles a lot")
    expect(note.locator("button, a")).to_have_count(0)
    expect(field(page, "New note")).to_have_value("")
    expect(page.locator(".talk")).not_to_contain_text("Haggles")
    assert made == []


def test_a_conversation_is_claimed_tagged_handed_on_and_resolved(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, "I want to talk to a person")))
    details = page.locator(".details")
    ui.ready(page).keyboard.press("c")
    expect(count(page, "mine")).to_have_text("1")
    field(page, "Add a tag").fill("wedding")
    page.keyboard.press("Enter")
    expect(button(page, "Remove the tag wedding")).to_be_visible()
    button(page, "Assign").click()
    field(page, "Person").select_option("admin")
    ui.submit(page, "Assign")
    expect(details).to_contain_text("admin")
    button(details, "Transfer").click()
    ui.submit(page, "Transfer")
    expect(details).to_contain_text("Sales")
    expect(button(page, "Resolve")).to_be_hidden()

    seller = visit("sales")
    button(ui.ready(seller), "Resolve").click()
    expect(count(page, "done")).to_have_text("1")
    assert shop.chat(PHONE)["tags"] == ["wedding"]


def test_the_router_is_corrected_both_ways(shop, visit):
    page = visit("sales", ui.place(shop.says(PHONE, HOURS)))
    button(page, "This was a price question").click()
    expect(count(page, "sales")).to_have_text("1")
    page.goto("/#" + ui.place(shop.says(OTHER_PHONE, PRICE)))
    expect(thread(page)).to_contain_text(PRICE)
    button(page, "This was not a price question").click()
    expect(button(page, "This was a price question")).to_be_visible()
    assert len(shop.audit("route_corrected")) == 2
    thread(page).get_by_text(PRICE).hover()
    button(page, "This was an opt-out").click()
    button(page, "This was not an opt-out").click()
    expect(button(page, "This was an opt-out")).to_be_attached()
    assert [entry["details"]["to"] for entry in shop.audit("opt_out_changed")] == ["everything", "marketing"]


def test_a_phone_moves_between_list_conversation_notes_and_menu(shop, visit):
    shop.says(PHONE, HOURS)
    page = visit("desk", viewport=ui.NARROW)
    made = ui.decisions(page)
    rows(page).click()
    expect(card(page).get_by_text(HOURS_ANSWER).first).to_be_in_viewport()
    button(ui.ready(page), "Details and notes").click()
    expect(field(page, "New note")).to_be_visible()
    page.keyboard.press(ui.APPROVE)
    page.get_by_role("link", name="Back to the list").click()
    button(page, "Menu").click()
    button(page, "切换到中文").click()
    expect(page.get_by_role("heading", name="待批准")).to_be_visible()
    assert made == []
