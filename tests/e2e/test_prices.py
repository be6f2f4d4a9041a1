"""Rates, a person's own figures, and the blocklist."""

from tests.support.shop import wait_for

CUSTOMER, RATE_QUESTION = "15555550100", "What is the gold rate today?"


def set_rate(shop, value, by="sales", name="gold_22k", **extra):
    return shop.api("PUT", "/rates/" + name, {"value": value, "unit": "INR/g", **extra}, by)


def test_setting_a_rate(shop):
    assert [set_rate(shop, "7,250", person).status for person in ("desk", "auditor", "sales")] == [
        403,
        403,
        200,
    ]
    assert {
        set_rate(shop, value).status for value in ("", "0", "-5", "7,25", "soon", "7250\nfree", "₹7250")
    } == {422}
    assert [set_rate(shop, "72,500").status, set_rate(shop, "7,250", unit="INR/10g").status] == [409, 409]
    assert [set_rate(shop, "8700").status, set_rate(shop, 100, confirm=True).status] == [200, 200]
    (rate,) = shop.get("/rates")["items"]
    assert (rate["value"], rate["set_by"], rate["fresh"]) == ("100", "sales", True)
    assert [entry["details"]["confirmed"] for entry in shop.audit("rate_set")] == [False, False, True]


def test_setting_a_rate_redrafts_the_questions_that_wait(idle):
    shop = idle.configure(shop={"time_zone": "Asia/Kolkata"}).start()
    assert shop.says(CUSTOMER, RATE_QUESTION)["draft"] is None
    set_rate(shop, "7,250")
    first = shop.chat(CUSTOMER)
    assert first["draft"]["origin"] == "rate" and first["escalation"]["reason"] == "rate_today"
    assert all(
        part in first["draft"]["text"] for part in ("Gold 22k: 7,250 INR/g", "IST", "confirmed in the shop")
    )
    assert "भाव" in shop.says("15555550101", "आज सोने का भाव क्या है")["draft"]["text"]

    set_rate(shop, "7,300")
    assert shop.approve(first).status == 409
    second = shop.chat(CUSTOMER)
    assert [shop.approve(second, person).status for person in ("desk", "sales")] == [403, 200]
    shop.outcome(CUSTOMER)
    assert "7,300" in shop.delivered()[0][1]


def test_a_stale_rate_is_not_drafted_or_approved(shop):
    set_rate(shop, "7,250")
    chat = shop.says(CUSTOMER, RATE_QUESTION)
    edited = shop.draft(shop.says("15555550101", RATE_QUESTION), "It is ₹7,250.")
    assert edited["draft"]["findings"] == []
    with shop.aged("rates", "set_at", 6):
        assert [shop.approve(chat).status, shop.approve(edited, acknowledge=True).status] == [409, 409]
        wait_for(lambda: shop.chat(CUSTOMER)["draft"] is None)
        assert shop.says("15555550102", RATE_QUESTION)["draft"] is None


def test_a_rate_replaced_during_the_undo_delay_is_not_sent(idle):
    shop = idle.configure(sending={"undo_seconds": 600}).start()
    set_rate(shop, "7,250")
    assert shop.approve(shop.says(CUSTOMER, RATE_QUESTION)).status == 200
    set_rate(shop, "7,300")
    shop.stop().sql("UPDATE outbox SET due_at = 0")
    assert "gold_22k" in shop.start().outcome(CUSTOMER, "failed")["cause"]
    assert shop.calls() == [] and shop.chat(CUSTOMER)["escalation"]["team"] == "sales"


def test_a_price_question_with_an_approved_answer_still_goes_to_sales(idle):
    idle.write(
        "kb/faq/fees.csv",
        "id,question,answer,valid_until\nfee,Is delivery free?,Delivery is ₹90.,2999-01-01\n",
    )
    chat = idle.start().says(CUSTOMER, "is delivery free")
    assert (chat["escalation"]["team"], chat["draft"]["text"]) == ("sales", "Delivery is ₹90.")
    assert [idle.approve(chat, person).status for person in ("desk", "sales")] == [403, 200]


def test_a_persons_figures_are_acknowledged_and_money_is_for_sales(shop):
    chat = shop.draft(
        shop.says(CUSTOMER, "What time do you open?"), "From 10:30 am. It takes 3 days.", "desk"
    )
    refused = shop.approve(chat, "desk")
    assert (refused.status, [one["text"] for one in refused.json["findings"]]) == (422, ["3 days"])
    assert shop.approve(chat, "desk", acknowledge=True).status == 200
    assert [one["kind"] for one in shop.audit("approved")[0]["details"]["acknowledged"]] == [
        "unsourced_figure"
    ]

    for text in ("It is ₹5\n00.", "I can give 10% off.", "给您包邮"):
        chat = shop.draft(shop.says(CUSTOMER, "Do you have anklets?"), text)
        assert [shop.approve(chat, "desk", acknowledge=True).status, shop.approve(chat, "sales").status] == [
            403,
            422,
        ]
        assert shop.approve(chat, "sales", acknowledge=True).status == 200


def test_the_blocklist_binds_every_text(idle):
    idle.write("config/blocklist.txt", "\ufeff# mine\r\nrisk-free\r\ncure, 最便宜\r\nLane\r\n")
    shop = idle.start()
    assert shop.approve(shop.says(CUSTOMER, "Where is your shop?")).json["findings"][0]["text"] == "Lane"
    chat = shop.chat(CUSTOMER)
    for text in ("It is ＲＩＳＫ  free", "a *cu\u200bre*", "這是最 便宜的", "A good investment"):
        assert shop.approve(shop.draft(chat, text), acknowledge=True).status == 422
    assert shop.approve(shop.draft(chat, "It is secure.")).status == 200


def test_a_grievance_marks_the_draft_high_risk(shop):
    assert shop.says(CUSTOMER, "I want a refund")["draft"]["high_risk"]
    assert shop.draft(shop.chat(CUSTOMER), "Sorry to hear that.")["draft"]["high_risk"]
    assert not shop.says("15555550101", "Do you have anklets?")["draft"]["high_risk"]


def test_an_escalation_is_claimed_once_and_shows_what_is_known(shop):
    chat = shop.says(CUSTOMER, "price of a 10 gram chain?")
    assert chat["escalation"]["known"]["figures"] == [{"kind": "weight", "text": "10 gram"}]
    path = f"/conversations/{chat['id']}"
    assert [shop.api("POST", path + "/claim", by=person).status for person in ("desk", "sales", "admin")] == [
        403,
        200,
        409,
    ]
    escalation = shop.api("POST", path + "/assign", {"user": "admin"}).json["escalation"]
    assert escalation["assignee"] == "admin" and escalation["claimed_at"] and not escalation["first_reply_at"]


def test_the_front_desk_cannot_borrow_a_rate_and_one_stale_rate_stops_the_draft(shop):
    set_rate(shop, "95", name="silver")
    assert (
        shop.approve(shop.draft(shop.says(CUSTOMER, "hello"), "Engraving is ₹95.", "desk"), "desk").status
        == 403
    )
    with shop.aged("rates", "set_at", 6):
        set_rate(shop, "7,250")
        assert shop.says("15551", "silver rate today?")["draft"] is None
        shop.api("DELETE", "/rates/silver")
        assert shop.says("15552", RATE_QUESTION)["draft"]["origin"] == "rate"
