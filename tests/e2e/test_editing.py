"""Changing and trying the shop's knowledge through the API."""

from urllib.parse import quote

import pytest

from tests.support.peers import StandInModel

PHONE = "15555550100"


def save(shop, path, text, digest=None):
    return shop.api("PUT", "/files/content?path=" + quote(path), {"text": text, "digest": digest})


def tried(shop, question):
    return shop.api("POST", "/kb/try", {"question": question}).json


def test_a_saved_file_is_in_service_at_once_and_a_faulty_one_is_refused(shop):
    path = "kb/faq/宠物.md"
    saved = save(shop, path, "## Can I bring my parrot?\nParrots are welcome.").json
    assert tried(shop, "can I bring my parrot")["draft"]["text"] == "Parrots are welcome."
    assert [one["file"] for one in shop.get("/kb/entries?q=PARROT")["items"]] == [path]
    assert f"{path}:1:" in save(shop, path, "No question above.", saved["digest"]).json["detail"]
    assert [save(shop, path, "## Q\nA", digest).status for digest in (None, "stale")] == [409, 409]
    assert "also used in" in save(shop, "kb/faq/other.csv", "id,question,answer\n宠物,Q,A").json["detail"]
    assert shop.get("/files/content?path=" + quote(path)) == saved
    assert shop.api("DELETE", "/files/content?path=" + quote(path)).status == 200
    assert tried(shop, "can I bring my parrot")["draft"]["origin"] == "holding"


def test_the_style_card_and_the_blocklist(shop):
    def edit(path, text):
        return save(shop, path, text, shop.get("/files/content?path=" + path)["digest"])

    assert "did you mean `shop_name`" in edit("config/style_card.yaml", "shopname: A").json["detail"]
    assert edit("config/blocklist.txt", "zebra\n").status == 200
    assert shop.approve(shop.draft(shop.says(PHONE, "hello"), "A zebra")).status == 422


@pytest.mark.parametrize(
    "path",
    [
        "config/settings.yaml",
        "kb/../config/settings.yaml",
        "kb/faq/../../data/audit/key.pem",
        "/etc/a.md",
        "kb/faq/.a.md",
        "",
    ],
)
def test_no_other_path_is_served(shop, path):
    for method in ("GET", "PUT", "DELETE"):
        assert shop.api(method, "/files/content?path=" + quote(path), {"text": "x"}).status == 400


def test_an_upload_is_read_as_it_was_saved(shop):
    table = "问题;答案\r\n可以带宠物进店吗;可以的，欢迎带宠物来店里，请牵好绳子。\r\n".encode("utf-16")
    upload = "/files/upload?path=kb/faq/pets.csv"
    assert shop.api("POST", upload, table).json["text"].startswith("问题")
    assert shop.api("POST", upload, table).json["needs"] == "replace"
    assert shop.api("POST", upload + "&replace=true", table).status == 200
    assert tried(shop, "可以带宠物进店吗")["draft"]["origin"] == "faq"
    assert shop.api("POST", "/files/upload?path=kb/facts/a.pdf", b"%PDF" * 500_000).status == 422


def test_a_proposal_serves_only_once_an_admin_accepts_it(shop):
    entry = {"question": "Can I bring my parrot?", "answer": 'Yes, "birds" come\nfor ₹50.'}
    path = f"/kb/proposals/{shop.api('POST', '/kb/proposals', entry, 'desk').json['id']}/accept"
    assert tried(shop, entry["question"])["draft"]["origin"] == "holding"
    assert "last valid day" in shop.api("POST", path, entry).json["detail"]
    assert [shop.api("POST", path, {**entry, "valid_until": "2099-01-01"}).status for _ in range(2)] == [
        200,
        404,
    ]
    assert shop.says(PHONE, entry["question"])["draft"]["text"] == entry["answer"]
    assert shop.get("/kb/proposals")["items"] == []


def test_a_trial_gives_what_a_customer_would_get_and_stores_nothing(idle):
    with StandInModel(
        lambda prompt: "They are ₹900." if "toe rings" in prompt else "Do come and look."
    ) as model:
        shop = idle.configure(model={"url": model.url, "chat": "m"}).start()
        shop.api("PUT", "/rates/gold_22k", {"value": "7,250", "unit": "INR/g"})
        questions = ["What time do you open?", "gold rate today?", "how much is this?", "hello", "thanks"]
        questions += [
            "Do you have anklets?",
            "Do you have toe rings?",
            "where is my order?",
            "it arrived broken",
        ]
        trials = [tried(shop, question) for question in questions]
        assert shop.conversations() == [] and trials[6]["blocked"]["findings"][0]["kind"] == "price"
        for number, (question, trial) in enumerate(zip(questions, trials)):
            chat = shop.says(f"1555{number}", question)
            assert (trial["draft"] or {}).get("text") == (chat["draft"] or {}).get("text"), question
            assert trial["team"] == (chat["escalation"] or {}).get("team"), question
