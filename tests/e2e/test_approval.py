import json

from tests.support.shop import PASSWORD, request

CUSTOMER = "15555550100"


def sign_in(shop, name, password=PASSWORD):
    return request(shop.admin_port, "POST", "/api/v1/session", {"name": name, "password": password})


def test_credentials_are_needed_and_stored_only_as_hashes(shop):
    for headers in ({}, {"Authorization": "Bearer cs_wrong"}, {"Authorization": shop.tokens["admin"]}):
        answer = request(shop.admin_port, "GET", "/api/v1/conversations", headers=headers)
        assert (answer.status, answer.headers["Content-Type"], answer.json["status"]) == (
            401,
            "application/problem+json",
            401,
        )
    stored = b"".join(path.read_bytes() for path in (shop.folder / "data").iterdir() if path.is_file())
    assert (
        b"$argon2id$" in stored
        and PASSWORD.encode() not in stored
        and shop.tokens["admin"].encode() not in stored
    )


def test_an_auditor_reads_but_changes_nothing(shop):
    chat = shop.says(CUSTOMER, "hello")
    assert shop.get(f"/conversations/{chat['id']}", "auditor")["draft"] == chat["draft"]
    paths = [f"/drafts/{chat['draft']['id']}/{verb}" for verb in ("approve", "reject", "recall")]
    paths += [f"/conversations/{chat['id']}/{verb}" for verb in ("drafts", "resolve", "no-reply")]
    assert {shop.api("POST", path, {"seen": 1, "text": "x"}, "auditor").status for path in paths} == {403}


def test_only_sales_or_an_admin_answers_a_price(shop):
    for customer, person in ((CUSTOMER, "sales"), ("15555550101", "admin")):
        chat = shop.draft(shop.says(customer, "How much is this ring?"), "It is on the tag.", "desk")
        assert shop.approve(chat, "desk").status == 403
        assert shop.api("POST", f"/conversations/{chat['id']}/resolve", by="desk").status == 403
        assert shop.approve(chat, person).status == 200


def test_a_draft_written_before_the_price_question_also_needs_sales(shop):
    shop.draft(shop.says(CUSTOMER, "Do you have anklets?"), "We do.", "desk")
    assert shop.approve(shop.says(CUSTOMER, "How much?"), "desk").status == 403


def test_the_front_desk_cannot_discard_an_answer_from_sales(shop):
    chat = shop.draft(shop.says(CUSTOMER, "How much is this ring?"), "It is on the tag.", "sales")
    assert shop.api("POST", f"/conversations/{chat['id']}/drafts", {"text": "Other"}, "desk").status == 403
    assert shop.api("POST", f"/drafts/{chat['draft']['id']}/reject", by="desk").status == 403


def test_approval_needs_the_newest_message_and_the_current_draft(shop):
    stale = shop.says(CUSTOMER, "What time do you open?")
    other = shop.says("15555550101", "hello")
    current = shop.says(CUSTOMER, "thanks")
    path = f"/drafts/{current['draft']['id']}/approve"
    assert shop.approve(stale).status == 409
    for body, status in [
        ({}, 400),
        ({"seen": "x"}, 400),
        ({"seen": 10**9}, 409),
        ({"seen": other["messages"][0]["id"]}, 409),
    ]:
        assert shop.api("POST", path, body).status == status
    edited = shop.draft(current, current["draft"]["text"] + " Welcome!")
    assert edited["draft"]["parent_id"] == current["draft"]["id"]
    assert shop.approve(current).status == 409
    assert shop.api("POST", "/drafts/999/approve", {"seen": 1}).status == 404
    assert shop.calls() == []
    assert shop.audit("draft_written")[0]["details"]["characters_changed"] == len(" Welcome!")


def test_a_rejected_draft_goes_to_a_person_and_is_not_drafted_again(shop):
    chat = shop.says(CUSTOMER, "What time do you open?")
    assert (
        shop.api("POST", f"/drafts/{chat['draft']['id']}/reject", {"reason": "closed today"}, "desk").status
        == 200
    )
    assert shop.approve(chat).status == 409
    chat = shop.says(CUSTOMER, "Where is your shop?")
    assert chat["escalation"]["reason"] == "draft_rejected" and "We are open" not in chat["draft"]["text"]


def test_text_that_the_platform_would_refuse_is_refused_first(shop):
    for customer, longest, too_long in (
        (CUSTOMER, "é" * 4096, "a" * 4097),
        ("oCustomer", "好" * 666, "好" * 667),
    ):
        chat = shop.says(customer, "hello")
        for text in (too_long, "", " \u200b\n"):
            assert shop.api("POST", f"/conversations/{chat['id']}/drafts", {"text": text}).status == 422
        shop.reply(chat, longest)
        assert shop.outcome(customer)["state"] in ("sent", "delivered")


def test_a_closed_window_refuses_approval(shop):
    answer = shop.approve(shop.says(CUSTOMER, "hello", age_seconds=24 * 3600 + 5))
    assert answer.status == 409 and "window" in answer.json["detail"]
    assert shop.approve(shop.says("oCustomer", "你好", age_seconds=47 * 3600)).status == 200


def test_recall_during_the_undo_delay(idle):
    shop = idle.configure(sending={"undo_seconds": 600}).start()
    chat = shop.draft(shop.says(CUSTOMER, "Do you have anklets?"), "We do.")
    recall = f"/drafts/{chat['draft']['id']}/recall"
    assert shop.api("POST", recall).status == 409
    assert shop.approve(chat).json["state"] == "queued"
    assert shop.api("POST", recall).json["state"] == "recalled"
    assert shop.approve(chat).json["state"] == "recalled"

    again = shop.stop().configure(sending={"undo_seconds": 0}).start().chat(CUSTOMER)
    assert again["draft"]["text"] == "We do." and again["escalation"]["ends_at"] is None
    assert shop.approve(again).status == 200
    shop.outcome(CUSTOMER)
    assert shop.api("POST", f"/drafts/{again['draft']['id']}/recall").status == 409
    assert shop.delivered() == [(CUSTOMER, "We do.")]


def test_each_approval_records_its_credential(shop):
    session = sign_in(shop, "Desk")
    assert "HttpOnly" in session.headers["Set-Cookie"] and "SameSite=Strict" in session.headers["Set-Cookie"]
    cookie = {"Cookie": session.headers["Set-Cookie"].split(";")[0]}
    guarded = {**cookie, "X-CSRF-Token": session.json["csrf_token"]}
    chat = shop.says(CUSTOMER, "hello")
    call = ("POST", f"/api/v1/drafts/{chat['draft']['id']}/approve", {"seen": chat["messages"][0]["id"]})
    assert request(shop.admin_port, *call, cookie).status == 403
    assert request(shop.admin_port, *call, guarded).status == 200

    shop.tokens["own"] = request(shop.admin_port, "POST", "/api/v1/tokens", {}, guarded).json["token"]
    assert shop.api("POST", "/tokens", by="own").status == 403
    for customer, token in (("15555550101", "own"), ("15555550102", "desk")):
        assert shop.approve(shop.says(customer, "hello"), token).status == 200
    credentials = [entry["by"]["credential"] for entry in shop.audit("approved")]
    assert [(used["kind"], used["issued_by"][:12]) for used in credentials] == [
        ("sign_in", "password"),
        ("token", "desk"),
        ("token", "command line"),
    ]

    assert request(shop.admin_port, "DELETE", "/api/v1/session", None, guarded).status == 200
    assert request(shop.admin_port, "GET", "/api/v1/status", None, cookie).status == 401


def test_guessing_is_throttled(shop):
    assert sign_in(shop, "nobody").status == 401
    assert [sign_in(shop, "desk", f"guess {number}").status for number in range(11)] == [401] * 10 + [429]
    assert sign_in(shop, "sales").status == 201


def test_a_bad_body_gets_a_clear_problem(shop):
    path = f"/conversations/{shop.says(CUSTOMER, 'hello')['id']}/drafts"
    for body in (
        b"{",
        b"[]",
        b'{"text": 5}',
        b'{"text": "\xff"}',
        json.dumps({"text": None}),
        '{"a":' * 5000,
    ):
        assert shop.api("POST", path, body).status == 400
