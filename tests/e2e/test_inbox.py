"""What the console's inbox asks of the API."""

from urllib.parse import quote

from tests.support.events import EventStream
from tests.support.peers import StandInModel
from tests.support.shop import wait_for

PHONE, HOURS = "15555550100", "What time do you open?"


def queue(shop, name, by="admin"):
    shop.settle()
    found, page = [], {"next": ""}
    while page["next"] is not None:
        page = shop.get(f"/conversations?queue={name}&limit=2&cursor={page['next']}", by)
        found += [item["customer"]["id"] for item in page["items"]]
    assert shop.get("/queues", by)[name] == len(found)
    return found


def act(shop, chat, action, body=None, by="admin"):
    return shop.api("POST", f"/conversations/{chat['id']}/{action}", body, by)


def test_queues_are_counted_and_ordered_by_urgency(shop):
    shop.api("PUT", "/rates/gold_22k", {"value": "7,250", "unit": "INR/g"})
    shop.says("1", HOURS, age_seconds=60)
    shop.says("2", HOURS, age_seconds=3 * 3600)
    shop.says("3", "my ring arrived broken, very disappointed")
    shop.says("4", "gold rate today?")
    shop.says("5", "thanks")
    shop.fault(error=131026)
    shop.reply(shop.says("6", HOURS), "From ten")
    shop.outcome("6", "failed")
    assert queue(shop, "to_approve") == ["2", "4", "3", "1"]
    assert [queue(shop, name) for name in ("sales", "front_desk", "attention", "done")] == [
        ["4"],
        ["6", "3"],
        ["6"],
        ["5"],
    ]
    assert (queue(shop, "mine"), queue(shop, "mine", "desk")) == (["6"], [])
    for customer in ("4", "1"):
        shop.approve(shop.chat(customer))
    act(shop, shop.chat("6"), "resolve")
    assert [queue(shop, name) for name in ("sales", "attention", "mine", "done")] == [
        [],
        [],
        [],
        ["1", "4", "6", "5"],
    ]


def test_search_finds_customers_and_words_in_any_script(shop):
    shop.says(PHONE, "The CLASP is loose", name="Ána 100%")
    shop.says("oCustomer", "我想申請退款，可以嗎")
    shop.says("15551", "पायल मिलेगी? clasping", name="王小明")
    for text, expected in {
        "clasp": ["15551", PHONE],
        "loose  clas": [PHONE],
        "退款": ["oCustomer"],
        "款退": [],
        "पायल": ["15551"],
        "小明": ["15551"],
        "+1 555-555 0100": [PHONE],
        "%": [PHONE],
        '" OR * NEAR(': [],
    }.items():
        assert [item["customer"]["id"] for item in shop.conversations("q=" + quote(text))] == expected, text


def test_events_name_what_changed_and_presence_shows_colleagues(shop):
    with EventStream(shop, shop.sign_in("desk").session) as stream:
        assert stream.next()["everything"]
        chat = shop.says(PHONE, HOURS)
        assert stream.next() == {"conversations": [chat["id"]], "everything": False, "arrivals": True}
        assert act(shop, chat, "presence", {"present": True}, "sales").json == {"viewers": []}
        assert stream.next()["conversations"] == [chat["id"]] and shop.chat(PHONE)["viewers"] == ["sales"]
        act(shop, chat, "presence", {"present": False}, "sales")
        assert shop.chat(PHONE)["viewers"] == []
        shop.stop()


def test_claim_assign_and_transfer(shop):
    chat = shop.says(PHONE, HOURS)
    assert [act(shop, chat, "claim", by=person).status for person in ("desk", "sales")] == [200, 409]
    assert queue(shop, "mine", "desk") == [PHONE]
    moved = act(shop, chat, "transfer", {"team": "sales"}, "desk").json
    assert (moved["escalation"]["team"], moved["draft"], queue(shop, "mine", "desk")) == ("sales", None, [])
    assert act(shop, chat, "assign", {"user": "desk"}).status == 403
    assert [act(shop, chat, "transfer", {"team": "front_desk"}, by).status for by in ("desk", "sales")] == [
        403,
        200,
    ]
    assert act(shop, shop.says(PHONE, "how much is it?"), "transfer", {"team": "front_desk"}).status == 409
    other = shop.says("15551", HOURS)
    act(shop, other, "claim", by="desk")
    assert shop.approve(other, "desk").status == 200 and "15551" in queue(shop, "done")


def test_a_draft_shows_its_figures_support_and_its_original(shop):
    chat = shop.says(PHONE, "Do you have anklets?")
    hit = shop.get(f"/kb/answers?conversation={chat['id']}&q=opening%20hours")["items"][0]["source"]
    body = {"text": hit["text"] + " 好 in 9 days", "sources": [hit["ref"]], "replaces": chat["draft"]["id"]}
    draft = act(shop, chat, "drafts", body, "desk").json
    assert "".join(part["text"] for part in draft["parts"]) == body["text"]
    *supported, last = [part for part in draft["parts"] if part["figure"]]
    assert {part["source"] for part in supported} == {0} and last == {
        "text": "9 days",
        "figure": "duration",
        "source": None,
    }
    assert (draft["original"], draft["sources"]) == (chat["draft"]["text"], [hit])
    assert [
        act(shop, chat, "drafts", {**body, "replaces": seen}).status for seen in (body["replaces"], None)
    ] == [409, 409]


def test_an_inserted_price_answer_is_still_for_sales(shop):
    shop.reload(
        "kb/faq/fee.csv", "id,question,answer,valid_until\nfee,Polishing fee?,It is ₹500.,2099-01-01\n"
    )
    chat = shop.says(PHONE, "Do you have anklets?")
    draft = act(shop, chat, "drafts", {"text": "Anklets are ₹500.", "sources": ["faq:en:fee"]}, "desk").json
    assert shop.approve({**chat, "draft": draft}, "desk", acknowledge=True).status == 403


def test_another_draft_without_a_model_is_the_next_best_and_runs_out(idle):
    rows = "id,question,answer\na,Do you repair rings?,We repair rings.\n"
    rows += "b,Do you repair chains?,We repair chains.\n"
    shop = idle.replace_knowledge({"faq/repairs.csv": rows}).start()
    chat = shop.says(PHONE, "Do you repair rings?")
    assert act(shop, chat, "redraft").json["draft"]["text"] == "We repair chains."
    assert act(shop, chat, "redraft").status == 409
    assert act(shop, shop.says("15551", "how much?"), "redraft").status == 409


def test_another_draft_asks_the_model_afresh_and_no_note_reaches_it(idle):
    replies = iter(["Do come and look.", "You are welcome to visit."])
    with StandInModel(lambda _: next(replies)) as model:
        shop = idle.configure(model={"url": model.url, "chat": "m"}).start()
        chat = shop.says(PHONE, "Do you have anklets?")
        assert act(shop, chat, "notes", {"text": "a secret zebra"}, "desk").status == 201
        shop.api("PUT", f"/conversations/{chat['id']}/tags", {"tags": ["zebra", " vip "]})
        act(shop, chat, "redraft")
        chat = wait_for(lambda: (found := shop.chat(PHONE))["draft"]["text"].startswith("You are") and found)
        assert [note["author"] for note in chat["notes"]] == ["desk"] and {"vip", "zebra"} <= set(
            chat["tags"]
        )
        assert "zebra" not in " ".join(model.prompts()) + str(chat["summary"])
        assert shop.get("/model")["last_answer_at"]


def test_search_keeps_to_its_queue_and_has_pages(shop):
    for number in range(5):
        shop.says(f"1555{number}", "price of the okapi ring?" if number < 3 else "is the okapi ring nice")
    first = shop.get("/conversations?q=okapi&queue=sales&limit=2")
    rest = shop.get(f"/conversations?q=okapi&queue=sales&limit=2&cursor={first['next']}")
    found = [item["customer"]["id"] for item in first["items"] + rest["items"]]
    assert (found, rest["next"]) == (["15552", "15551", "15550"], None)


def test_resolving_cannot_discard_what_rejecting_cannot(shop):
    shop.api("PUT", "/rates/gold_22k", {"value": "7,250", "unit": "INR/g"})
    chat = shop.draft(shop.says("15551", "What time do you open?"), "Gold is 7,250 INR/g today", "sales")
    assert [act(shop, chat, "resolve", by=name).status for name in ("desk", "sales")] == [403, 200]
