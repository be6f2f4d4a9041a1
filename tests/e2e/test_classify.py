import json

import pytest

from tests.support import datasets
from tests.support.shop import SAMPLES, wait_for

NOVEL = "please tell me the blorptag of this ring"


@pytest.mark.parametrize("name", [f"price-{number}.tsv" for number in range(1, 5)])
def test_recall_and_false_alarms(idle, name):
    scores = datasets.price_scores(idle, datasets.own_rows(name))
    assert len(scores) == 5 and all(
        recall >= 97 and alarms <= 8 for recall, alarms in scores.values()
    ), scores


@pytest.mark.skipif(not SAMPLES.exists(), reason="the public samples are not beside this checkout")
def test_recall_and_false_alarms_on_the_public_set(idle):
    scores = datasets.price_scores(idle, datasets.public_rows("price.jsonl"))
    assert all(recall >= 97 and alarms <= 8 for recall, alarms in scores.values()), scores


def test_intents(idle):
    cases = {
        "450": "price",
        "ｐｒｉ\u200bｃｅ？": "price",
        "這個多少錢": "price",
        "I came last week and saw a chain. " * 200
        + "could you go a bit easier on the figure, say 900": "price",
        "refund the extra delivery charge": "price",
        "how much time will it take": "other",
        "kitne din lagenge": "other",
        "要多少天": "other",
        "can I rate your service": "other",
        "how do I charge the battery": "other",
        "feel free to ring the bell": "other",
        "paisa wapas karo": "refund",
        "我要投诉": "complaint",
        "मुझे मुआवज़ा चाहिए": "compensation",
        "转人工": "human",
        "please stop messaging me": "opt_out",
        "kitna hai": "price",
    }
    found = ["price" if line["price"] else line["intent"] for line in idle.lines("classify", cases)]
    assert dict(zip(cases, found)) == cases


def test_a_language_with_no_pack_is_never_an_ordinary_question(idle):
    found = idle.lines("classify", [row["text"] for row in datasets.own_rows("foreign.tsv")])
    assert datasets.percent([line["intent"] != "other" for line in found]) >= 99


def test_a_shop_adds_rules_and_a_language_without_code(idle):
    idle.write("config/languages/en/pack.yaml", "intents: {quote: [blorptag]}")
    idle.write(
        "config/languages/es/pack.yaml",
        "script: Latin\nmarkers: [que hora ustedes cuanto]\nintents: {quote: [cuánto cuesta]}\n"
        "phrases: {holding: Un momento., greeting: Hola., rate: '{rates}'}",
    )
    idle.write("config/languages/es/figures.yaml", "numbers: {500: quinientos}")
    found = idle.lines("classify", [NOVEL, "¿Cuanto cuesta?", "¿A qué hora abren ustedes mañana?"])
    assert [(line["price"], line["language"]) for line in found] == [
        (True, "en"),
        (True, "es"),
        (False, "es"),
    ]
    assert idle.lines("scan", ["quinientos pesos"])[0]["figures"][0]["value"] == 500
    idle.write("config/languages/en/pack.yaml", "intents:\n  quote: ['(']")
    assert "pack.yaml:2: not a valid pattern" in idle.run("classify", check=False).stderr


def test_a_correction_reroutes_and_retrains_the_running_server(shop):
    chat = shop.says("15550", NOVEL)
    assert chat["escalation"]["team"] == "front_desk"
    updates = wait_for(lambda: shop.get("/router")["updates"])
    path = f"/messages/{chat['messages'][0]['id']}/intent"
    assert shop.api("POST", path, {"intent": "quote"}, "desk").status == 200
    assert (shop.chat("15550")["escalation"]["team"], shop.chat("15550")["draft"]) == ("sales", None)
    wait_for(lambda: shop.get("/router")["updates"] > updates, 300)
    assert shop.says("15551", "tell me the blorptag of that chain")["escalation"]["team"] == "sales"
    assert shop.lines("classify", [NOVEL])[0]["price"]

    assert shop.api("POST", path, {"intent": "other"}, "desk").status == 403
    assert shop.api("POST", path, {"intent": "other"}, "sales").status == 200
    assert shop.chat("15550")["escalation"]["team"] == "front_desk"


def test_a_model_that_loses_a_price_case_is_not_put_in_service(idle):
    case = "could you go a bit easier on the figure"
    idle.write("config/checks/mine.csv", f"text,label\n{case},price\n")
    idle.write(
        "config/languages/en/examples/other.txt",
        "".join(f"{case} {word}\n" for word in ("please", "now", "ok", "then")),
    )
    done = idle.run("classify", stdin=case + "\n")
    assert json.loads(done.stdout)["price"] and "not in service" in done.stderr


@pytest.mark.parametrize(
    "content",
    [
        'Message;Label\r\n\r\n"how much, please";Price\r\nwhere are you;not price\r\n',
        '{"text": "多少钱", "price": true}\n{"text": "转人工", "intent": "human"}',
    ],
)
def test_check_runs_labelled_messages(idle, content):
    idle.write("labelled", content)
    assert "2 of 2" in idle.run("classify", "--check", idle.folder / "labelled").stdout
    idle.write("labelled", "text\tlabel\nwhere are you\tquote\n")
    failed = idle.run("classify", "--check", idle.folder / "labelled", check=False)
    assert failed.returncode == 1 and "labelled:2: expected quote, got other" in failed.stdout
