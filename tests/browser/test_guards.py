"""Nothing is approved that was not read, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser import driver as ui
from tests.browser.driver import HOURS, HOURS_ANSWER, OTHER_PHONE, PHONE, PRICE, button, card, editor, thread
from tests.support.peers import StandInModel
from tests.support.shop import wait_for

TOO_SOON = "This had only just appeared"
MINE = "Do come and see us."

# Acting from the page itself, at the very change, leaves nothing to the speed of the machine.
ACT_ON_SIGHT = """([text, how]) => {
    const watcher = new MutationObserver(() => {
        if (!document.querySelector("article")?.textContent.includes(text)) return;
        watcher.disconnect();
        const key = (init) => dispatchEvent(new KeyboardEvent("keydown", init));
        if (how === "tap") document.querySelector(".approve button").click();
        else key(how === "close" ? {key: "-"} : {key: "Enter", ctrlKey: true});
    });
    watcher.observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


def hold(page, address):
    """A list that gains each such call, which waits until the test lets it go."""
    held = []
    page.route(address, lambda route: held.append(route))
    return held


def test_plain_enter_and_input_methods_never_send(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, HOURS)))
    made = ui.decisions(page)
    ui.ready(page).keyboard.press("Enter")
    button(page, "Approve").press("Enter")
    ui.write(page, MINE)
    page.keyboard.press("Enter")
    for composing in ({"isComposing": True}, {"keyCode": 229}):
        editor(page).dispatch_event("keydown", {"key": "Enter", "ctrlKey": True, **composing})
    page.keyboard.type("Bye.")
    expect(editor(page)).to_have_value(MINE + "\nBye.")
    assert made == []
    ui.approve(page)
    assert wait_for(shop.delivered) == [(PHONE, MINE + "\nBye.")]


def test_typing_outside_the_editor_decides_nothing(shop, visit):
    page = visit("sales", ui.place(shop.says(PHONE, PRICE)))
    made = ui.decisions(page)
    ui.ready(page).keyboard.type("Dear madam - thanks.")
    expect(editor(page)).to_have_value("ar madam - thanks.")
    assert made == []


def test_a_word_typed_outside_the_editor_neither_resolves_nor_recalls(idle, visit):
    shop = idle.configure(sending={"undo_seconds": 60}).start()
    shop.says(PHONE, HOURS)
    second = shop.says(OTHER_PHONE, HOURS)
    page = visit("desk")
    ui.approve(page)
    ui.expect_open(page, second)
    expect(page.locator(".chat-row")).to_have_count(1)
    made = ui.decisions(ui.ready(page))
    page.keyboard.type("Ok. Sue")
    expect(editor(page)).to_be_focused()
    expect(button(page, "Undo")).to_be_visible()
    assert made == []


def test_a_held_key_approves_only_one(shop, visit):
    _, second = shop.says(PHONE, HOURS), shop.says(OTHER_PHONE, HOURS)
    page = visit("desk")
    made = ui.decisions(page)
    ui.ready(page).keyboard.down("Control")
    page.keyboard.down("Enter")
    ui.expect_open(page, second)
    for _ in range(5):
        ui.ready(page).keyboard.down("Enter")
    assert wait_for(shop.delivered) == [(PHONE, HOURS_ANSWER)]
    ui.ready(page)
    assert len(made) == 1


def test_what_has_just_changed_cannot_be_decided(shop, visit):
    chat = shop.says(PHONE, HOURS)
    shop.says(OTHER_PHONE, HOURS, name="Second")
    page = visit("desk", ui.place(chat))
    made = ui.decisions(page)
    changes = [
        ("key", MINE, lambda: shop.draft(chat, MINE)),
        ("tap", "Are you there", lambda: shop.says(PHONE, "Are you there")),
        ("close", "One more thing", lambda: shop.says(PHONE, "One more thing")),
        ("key", "Second", lambda: page.get_by_role("link", name="Second").click()),
    ]
    for how, text, change in changes:
        ui.ready(page).evaluate(ACT_ON_SIGHT, [text, how])
        change()
        expect(page.locator("article")).to_contain_text(text)
        expect(card(page)).to_contain_text(TOO_SOON)
    ui.ready(page)
    assert made == []
    ui.approve(page)
    assert wait_for(shop.delivered) == [(OTHER_PHONE, HOURS_ANSWER)]


def test_what_changed_behind_a_dialog_cannot_be_approved_as_it_closes(shop, visit):
    chat = shop.says(PHONE, HOURS)
    page = visit("desk", ui.place(chat))
    ui.ready(page).keyboard.press("?")
    shop.draft(chat, MINE)
    expect(card(page).locator(".draft-text")).to_have_text(MINE)
    ui.ready(page).evaluate(ACT_ON_SIGHT, [MINE, "tap"])
    page.keyboard.press("Escape")
    expect(card(page)).to_contain_text(TOO_SOON)
    assert shop.replies(PHONE) == []


def test_a_press_that_began_before_a_change_does_not_count(shop, visit):
    chat = shop.says(PHONE, HOURS)
    page = visit("desk", ui.place(chat))
    button(ui.ready(page), "Approve").hover()
    page.mouse.down()
    shop.draft(chat, MINE)
    expect(card(page).locator(".draft-text")).to_have_text(MINE)
    ui.ready(page).mouse.up()
    expect(card(page)).to_contain_text(TOO_SOON)
    assert shop.replies(PHONE) == []


def test_a_long_draft_is_shown_to_its_end_before_it_can_be_approved(shop, visit):
    chat = shop.says(PHONE, HOURS)
    text = MINE + "\n" * 24 + "Bring your sister."
    shop.draft(chat, text + " Bye.")
    page = visit("desk", ui.place(chat), viewport=ui.NARROW)
    made = ui.decisions(page)
    ui.approve(page)
    expect(button(page, "Approve")).to_be_visible()
    shop.draft(chat, text)
    button(page, "Read on").click()
    expect(button(page, "Approve")).to_be_visible()
    assert made == []
    ui.approve(page)
    assert wait_for(shop.delivered) == [(PHONE, text)]


def test_a_high_risk_draft_asks_twice(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, "This is terrible, my ring broke and I want a refund")))
    ui.write(page, "We are sorry. Please bring it in.")
    ui.approve(page)
    expect(card(page)).to_contain_text("This reply is high-risk")
    assert shop.replies(PHONE) == []
    ui.approve(page)
    assert wait_for(shop.delivered) == [(PHONE, "We are sorry. Please bring it in.")]


def test_a_draft_from_a_restored_backup_asks_twice(shop, visit, tmp_path):
    chat = shop.says(PHONE, HOURS)
    shop.run("backup", tmp_path / "backup")
    shop.stop().folder = tmp_path / "restored"
    shop.folder.mkdir()
    shop.run("restore", tmp_path / "backup")
    shop.start()
    page = visit("desk", ui.place(chat))
    ui.approve(page)
    expect(card(page)).to_contain_text("has not had an answer already")
    assert shop.replies(PHONE) == []
    ui.approve(page)
    assert wait_for(shop.delivered) == [(PHONE, HOURS_ANSWER)]


def test_a_blocked_draft_is_shown_but_never_starts_an_edit(idle, visit):
    with StandInModel(lambda _: "A pendant is only ₹4,999.") as model:
        shop = idle.configure(model={"url": model.url + "/v1", "chat": "stand-in"}).start()
        shop.says(PHONE, "Could you suggest a gift for my sister?")
        page = visit("desk", "/inbox/blocked")
        blocked = page.locator(".blocked")
        expect(blocked).to_contain_text("which only a person may state")
        expect(blocked.get_by_role("button")).to_have_count(0)
        page.keyboard.press("e")
        assert "4,999" not in editor(page).input_value()


def test_the_front_desk_cannot_send_a_price_or_banned_wording(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, HOURS)))
    for text, why in [
        ("It is ₹500.", "Only sales or an admin"),
        ("Dear customer, hello.", "on the blocklist"),
    ]:
        ui.write(page, text)
        ui.approve(page)
        expect(card(page)).to_contain_text(why)
        expect(button(page, "Approve")).to_be_disabled()
    assert shop.replies(PHONE) == []


def test_two_operators_on_one_draft(shop, visit):
    chat = shop.says(PHONE, HOURS)
    slower, quicker = visit("desk", ui.place(chat)), visit("sales", ui.place(chat))
    expect(quicker.locator(".viewers")).to_contain_text("desk")
    expect(slower.locator(".viewers")).to_contain_text("sales")
    ui.write(slower, MINE)
    ui.approve(quicker)

    expect(thread(slower)).to_contain_text("Approved by sales")
    expect(card(slower)).to_contain_text("Your text is kept")
    ui.approve(slower)
    expect(button(slower, "Approve")).to_be_visible()
    expect(editor(slower)).to_have_value(MINE)
    assert [reply["text"] for reply in shop.replies(PHONE)] == [HOURS_ANSWER]


@pytest.mark.parametrize("rival", ["colleague", "customer"])
def test_a_page_that_missed_a_change_is_refused_and_keeps_its_text(shop, visit, rival):
    chat = shop.says(PHONE, PRICE)
    page = visit("sales", "/account")
    page.route("**/events", lambda route: route.abort())
    page.goto("/#" + ui.place(chat))
    page.reload()
    ui.write(page, MINE)
    if rival == "colleague":
        shop.draft(chat, "A colleague's words.")
    else:
        shop.says(PHONE, "Never mind the chain")
    ui.approve(page)
    expect(card(page).get_by_role("alert")).to_be_visible()
    expect(page.locator("article")).to_contain_text("A colleague's" if rival == "colleague" else "Never mind")
    expect(editor(page).or_(card(page).locator(".draft-text"))).to_be_visible()
    assert MINE in (editor(page).input_value() if rival == "colleague" else card(page).inner_text())
    assert shop.replies(PHONE) == []


def test_a_refused_approval_comes_back_to_its_conversation(shop, visit):
    first = shop.says(PHONE, HOURS)
    second = shop.says(OTHER_PHONE, HOURS)
    page = visit("desk")
    held = hold(page, "**/approve")
    with page.expect_request("**/approve"):
        ui.approve(page)
    ui.expect_open(page, second)
    shop.says(PHONE, "And on Sunday?")
    ui.ready(page)
    held[0].continue_()
    expect(page.locator(".toast.failed")).to_contain_text("Not approved")
    ui.expect_open(page, first)
    assert shop.replies(PHONE) == []


def test_undo_takes_back_the_last_approval_even_before_its_answer(idle, visit):
    shop = idle.configure(sending={"undo_seconds": 60}).start()
    _, second = shop.says(PHONE, HOURS), shop.says(OTHER_PHONE, HOURS)
    page = visit("desk")
    ui.approve(page)
    expect(page.locator(".toast")).to_contain_text("Approved for")
    ui.expect_open(page, second)
    held = hold(page, "**/approve")
    with page.expect_request("**/approve"):
        ui.approve(page)
    page.keyboard.press("u")
    held[0].continue_()
    expect(page.locator(".toasts")).to_contain_text("Recalled")
    assert [shop.replies(phone)[0]["state"] for phone in (PHONE, OTHER_PHONE)] == ["queued", "recalled"]


def test_a_slow_approval_is_not_offered_again(shop, visit):
    _, second = shop.says(PHONE, HOURS), shop.says(OTHER_PHONE, HOURS)
    page = visit("desk")
    held = hold(page, "**/approve")
    for _ in range(2):
        with page.expect_request("**/approve"):
            ui.approve(page)
    assert page.url.endswith(ui.place(second))
    page.keyboard.press("k")
    expect(card(page)).to_contain_text(PHONE)
    ui.approve(page)
    for route in held:
        route.continue_()
    expect(thread(page)).to_contain_text("Approved by desk")
    assert len(held) == 2


def test_an_approval_whose_answer_is_lost_is_not_called_refused(shop, visit):
    shop.says(PHONE, HOURS), shop.says(OTHER_PHONE, HOURS)
    page = visit("desk")
    page.route("**/approve", lambda route: (route.fetch(), route.abort()))
    ui.approve(page)
    expect(page.locator(".toast.failed")).to_contain_text("may have been approved")
    expect(thread(page)).to_contain_text("Approved by desk")


@pytest.mark.parametrize("outcome", ["continue_", "abort"], ids=["to-confirm", "not-saved"])
def test_someone_who_has_left_hears_that_their_edit_did_not_go(shop, visit, outcome):
    _, second = shop.says(PHONE, HOURS), shop.says(OTHER_PHONE, HOURS)
    page = visit("desk")
    held = hold(page, "**/drafts")
    ui.write(page, "It takes 7 days.")
    with page.expect_request("**/drafts"):
        ui.approve(page)
    page.get_by_role("link", name=OTHER_PHONE).click()
    ui.expect_open(page, second)
    getattr(held[0], outcome)()
    expect(page.locator(".toast.failed")).to_contain_text(f"Not approved for +{PHONE}")


def test_typed_text_outlives_an_update_a_switch_and_a_reload(shop, visit):
    first, second = shop.says(PHONE, HOURS), shop.says(OTHER_PHONE, HOURS)
    page = visit("desk", ui.place(first))
    ui.write(page, MINE)
    shop.says(PHONE, "Where is your shop?")
    expect(thread(page)).to_contain_text("Where is your shop?")
    expect(editor(page)).to_be_focused()
    page.goto("/#" + ui.place(second))
    expect(card(page).locator(".draft-text")).to_have_text(HOURS_ANSWER)
    page.get_by_role("link", name="Unsent").click()
    expect(editor(page)).to_have_value(MINE)
    page.reload()
    expect(editor(page)).to_have_value(MINE)


def expire_in_mid_edit(shop, visit):
    page = visit("desk", ui.place(shop.says(PHONE, HOURS)))
    ui.write(page, MINE)
    ui.ready(page)
    shop.sql("UPDATE credentials SET ends_at = created_at WHERE kind = 'sign_in'")
    page.keyboard.press(ui.APPROVE)
    expect(page.get_by_role("dialog", name="Sign in again")).to_be_visible()
    return page


def test_an_expired_sign_in_keeps_the_edit(shop, visit):
    page = expire_in_mid_edit(shop, visit)
    for _ in range(3):
        page.keyboard.press("Escape")
    ui.sign_in(page, "desk")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(editor(page)).to_have_value(MINE)
    assert shop.replies(PHONE) == []
    ui.approve(page)
    assert wait_for(shop.delivered) == [(PHONE, MINE)]


def test_another_person_never_sees_the_unsent_text(shop, visit):
    page = expire_in_mid_edit(shop, visit)
    ui.sign_in(page, "sales")
    ui.expect_signed_in(page, "sales")
    expect(card(page).locator(".draft-text")).to_have_text(HOURS_ANSWER)
    assert MINE not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_a_starters_sample_text_asks_twice(shop, visit):
    chat = shop.says(PHONE, "Is there parking?")
    page = visit("desk", ui.place(shop.says(OTHER_PHONE, HOURS)))
    expect(card(page)).to_contain_text("checked " + shop.get("/kb/entries?q=Sundays")["items"][0]["checked"])
    page.goto("/#" + ui.place(chat))
    ui.expect_open(page, chat)
    ui.approve(page)
    expect(card(page)).to_contain_text("a fictional shop's sample text")
    assert shop.replies(PHONE) == []
    ui.approve(page)
    assert wait_for(shop.delivered) == [(PHONE, chat["draft"]["text"])]


def test_an_approval_outlives_leaving_the_page_at_once(shop, visit):
    page = ui.ready(visit("desk", ui.place(shop.says(PHONE, HOURS))))
    page.evaluate(
        """() => {
            window.setTimeout = () => 0;  // a page that is going runs no more timers
            dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", ctrlKey: true}));
            dispatchEvent(new Event("pagehide"));
        }"""
    )
    assert wait_for(shop.delivered) == [(PHONE, HOURS_ANSWER)]
