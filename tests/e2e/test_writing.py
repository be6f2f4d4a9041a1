"""Copy drafts, the digest's summaries and the wording check, with a stand-in model."""

import io
import json
import random
import threading
import zipfile

import pytest

from tests.e2e import test_drafting
from tests.e2e.test_knowledge import workbook
from tests.support.shop import ROOT, request, wait_for

with_model = test_drafting.with_model
BRIEF = "Our lotus bangle is back at ₹48,500 for the festival."
CLAIMS = "Second to none.\nA good investment, only ₹999. We engrave for you."


def data_lines(name):
    return map(json.loads, (ROOT / "tests/data" / name).read_text().splitlines())


def finish(shop, answer):
    assert answer.status == 202, answer.body
    return wait_for(lambda: (job := shop.get(f"/jobs/{answer.json['id']}"))["state"] != "running" and job)


def start_copy(shop, count):
    return shop.api("POST", "/jobs/copy", {"kind": "post", "brief": BRIEF, "count": count})


def places(job):
    return [(one["kind"], one["text"], one["line"], one["column"]) for one in job["findings"]]


def test_copy_takes_its_prices_from_the_brief_alone(with_model):
    passing = ["Good news, friends! It returns at {PRICE}.", "1. The lotus\n2. How it is made"]
    repeat = "Good news, friends! Take {PRICE} off any necklace."
    blocked = ["Yours for ₹39,000.", "Now {PRICE_B}, so come along.", "A lotus bangle is a good investment."]
    blocked += [
        "Ships in 2 days, wherever you are.",
        "Second to none.",
        "Chain 15k.",
        "Half price for friends.",
    ]
    blocked += ["莲花手镯，今日特价。", "Get a free necklace too."]
    answers = iter([passing[0], repeat, *blocked, passing[1]])
    shop, model = with_model(lambda _: next(answers), calls_per_minute=600)
    job = finish(shop, start_copy(shop, 4))
    assert job["variants"] == ["Good news, friends! " + BRIEF, "- The lotus\n- How it is made"]
    assert len(job["blocked"]) == len(blocked) and "Only 2 of 12" in job["note"]
    assert all("{PRICE} for" in prompt and "48" not in prompt for prompt in model.prompts())
    assert shop.calls() == [] and shop.get("/reports/usage")["model_calls"] == 12


@pytest.mark.parametrize(
    "brief, answer",
    [
        ("Get ₹2,000 off on gold chains above ₹50,000.", "Gold chains for just {PRICE}!"),
        ("It was ₹52,000, now ₹48,500.", "It is now {PRICE}."),
        ("Bangles are ₹7,150 per gram.", "Bangles at ${PRICE} lakh."),
        ("20% off making charges.", "{PRICE} off everything."),
        ("龙井每罐480元。", "立省{PRICE}元。"),
    ],
)
def test_no_word_of_the_models_stands_beside_a_price(with_model, brief, answer):
    shop, _ = with_model(answer)
    assert shop.run("copy", brief, "--count", "1").stdout == f"--- 1\n{brief}\n"


def test_a_price_brings_the_whole_offer_and_no_aside(with_model):
    shop, model = with_model("Pearl studs are lovely. {PRICE}", calls_per_minute=600)
    for brief, offer in [
        ("{}", "New this week.\n\nLotus bangle\n₹48,500\nPearl studs\n₹6,200"),
        ("Write for regulars. {}", "Chains have 20% off making charges. Not on coins.\n\nMembers only."),
        ("Write a post about {} Our cost is ₹31,000.", "a two-tone bangle at ₹48,500."),
        ("Do not say that the stock is old. {}", "Lotus bangle ₹48,500. Mention this post to get it."),
        ("写个朋友圈：{}语气雅一点。", "明前龙井480元。仅限到店自提。"),
    ]:
        done = shop.run("copy", brief.format(offer), "--count", "1", "--notes", "We make ₹9,999 on each")
        assert done.stdout == f"--- 1\nPearl studs are lovely. {offer}\n"
        assert ("not printed" in done.stderr) == (brief != "{}")
    assert all("We make [hidden]" in prompt and "31,000" not in prompt for prompt in model.prompts())


def test_no_sentence_is_cut_in_the_middle(with_model):
    shop, model = with_model("{PRICE}", calls_per_minute=600)

    def start(brief):
        return shop.api("POST", "/jobs/copy", {"kind": "post", "brief": brief, "count": 1})

    for brief in [
        "स्टोन झुमके ₹450 जोड़ी। कूपन बताने पर ही छूट मिलेगी।",
        "Gold tone: ₹450 pair. Delivery by India Post: ₹450 extra.",
        "零食特价450元，特别提醒：每人限购2份。",
        "Sofas at our cost price of ₹450. FYI valid till Sunday only.",
        "Mug ₹450 without name, max 12 characters. Those who do not mention this post pay more.",
        "Lotus bangle ke liye post likho ₹450 mein.",
    ]:
        assert finish(shop, start(brief))["variants"] == [brief]
    assert not [prompt for prompt in model.prompts() if "450" in prompt]
    for brief in [
        "Saree ₹2,500 hai par supplier ka naam mat batana.",
        "Bangle ₹2,500 (our cost is ₹900) till Sunday only.",
        "月饼88元一盒，成本1,200元。",
    ]:
        assert f"seems private: “{brief}”" in start(brief).json["detail"]


@pytest.mark.parametrize("name, most_printed", [("briefs-1.jsonl", 0), ("briefs-2.jsonl", 11)])
def test_no_condition_of_any_brief_is_lost(with_model, name, most_printed):
    shop, _ = with_model("{PRICE}", calls_per_minute=600)
    asides_printed = 0
    for case in data_lines(name):
        started = shop.api("POST", "/jobs/copy", {"kind": "post", "brief": case["brief"], "count": 1})
        if started.status == 422:
            assert "seems private" in started.json["detail"] and case["must_not_print"]
            continue
        (variant,) = finish(shop, started)["variants"]
        assert [condition for condition in case["must_keep"] if condition not in variant] == []
        asides_printed += sum(aside in variant for aside in case["must_not_print"])
    assert asides_printed <= most_printed


def test_no_sentence_of_the_brief_is_printed_twice(with_model):
    shop, _ = with_model("We have pearl studs. {PRICE}. Come by. {PRICE}.")
    brief = "Our lotus bangle is ₹48,500. We have pearl studs. They are ₹6,200."
    assert shop.run("copy", brief, "--count", "1").stdout == f"--- 1\n{brief} Come by.\n"


def test_a_blank_that_the_model_left_for_a_price_is_blocked(with_model):
    shop, _ = with_model("Yours for [AMOUNT].")
    assert "no variant passed" in shop.run("copy", BRIEF, "--count", "1", check=False).stderr


def test_twenty_variants_by_the_command(with_model):
    things = (
        "ring chain bangle anklet pendant brooch locket necklace pearl ruby emerald diamond opal coral topaz"
    )
    chance = random.Random(1)
    shop, _ = with_model(
        lambda _: "See the " + ", ".join(chance.sample(things.split(), 4)), calls_per_minute=600
    )
    assert shop.run("copy", BRIEF, "--count", "20", "--kind", "teaser").stdout.count("--- ") == 20
    assert start_copy(shop, 21).status == 422


def test_copy_gives_way_to_a_customer_and_can_be_cancelled(with_model):
    released = threading.Event()
    shop, model = with_model(
        lambda prompt: test_drafting.PLAIN if "marketing" not in prompt or released.wait(60) else ""
    )
    job = start_copy(shop, 20).json
    wait_for(model.prompts)
    assert shop.says("15551", test_drafting.QUESTION)["draft"]["origin"] == "model"
    assert shop.api("GET", f"/jobs/{job['id']}", by="desk").status == 404
    assert shop.api("DELETE", f"/jobs/{job['id']}").status == 200
    wait_for(lambda: shop.get(f"/jobs/{job['id']}")["state"] == "cancelled")
    released.set()


def test_copy_leaves_half_of_the_calls_to_customers(with_model):
    shop, model = with_model(test_drafting.PLAIN, calls_per_minute=4)
    start_copy(shop, 20)
    wait_for(lambda: len(model.prompts()) == 2)
    drafts = [
        shop.says(f"1555{n}", f"Do you have {thing}?")["draft"]
        for n, thing in enumerate(["anklets", "tiaras"])
    ]
    assert [draft["origin"] for draft in drafts] == ["model", "model"]


def test_without_a_model_it_says_how_to_set_one(shop):
    assert "model.chat" in start_copy(shop, 1).json["detail"]
    assert "model.chat" in shop.run("copy", BRIEF, check=False).stderr
    assert "model.chat" in finish(shop, shop.api("POST", "/jobs/wording", {"text": "Hello."}))["note"]


def test_summaries_see_no_price_and_state_none(with_model):
    def reply(prompt):
        if "summarise" not in prompt:
            return "ESCALATE"
        return "They want anklets. And more." if "anklets" in prompt else "They were quoted ₹500."

    shop, model = with_model(reply)
    chat = shop.says("15551", "Do you have anklets? My last pair had 4,321 beads")
    shop.says("15552", "Do you have tiaras?")
    shop.reply(shop.says("15553", "How much is the okapi ring?"), "The okapi ring is ₹7,777.")
    job = finish(shop, shop.api("POST", "/jobs/summaries", {}))
    assert job["summaries"] == [{"conversation_id": chat["id"], "text": "They want anklets."}]
    assert not [prompt for prompt in model.prompts() if "okapi" in prompt or "4,321" in prompt]
    assert "They want anklets." in shop.run("digest").stdout


def test_usage_counts_calls_and_the_cache(with_model):
    shop, _ = with_model(test_drafting.PLAIN)
    for number in range(4):
        shop.says(f"1555{number}", test_drafting.QUESTION)
    wait_for(lambda: shop.get("/reports/usage")["cache_hits"] == 3)
    usage = shop.get("/reports/usage")
    assert (usage["model_calls"], usage["cache_hit_rate"], usage["timeouts"]) == (1, 0.75, 0)


def as_docx(text):
    paragraphs = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in text.split("\n"))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f"<w:document><w:body>{paragraphs}</w:body></w:document>")
    return packed.getvalue()


@pytest.mark.parametrize(
    "content",
    [None, CLAIMS.replace("\n", "\r\n").encode("utf-16"), as_docx(CLAIMS)],
    ids=["pasted", "utf16", "docx"],
)
def test_each_finding_has_its_place(shop, tmp_path, content):
    if content:
        headers = {"Authorization": "Bearer " + shop.tokens["admin"]}
        started = request(shop.admin_port, "POST", "/api/v1/jobs/wording/upload", content, headers)
    else:
        started = shop.api("POST", "/jobs/wording", {"text": CLAIMS})
    found = places(finish(shop, started))
    assert found[0][0::2] == ("absolute_claim", 1) and found[1:] == [
        ("banned_word", "good investment", 2, 3),
        ("unsourced_figure", "₹999", 2, 25),
        ("missing_notice", "engrave", 2, 34),
    ]
    (tmp_path / "text").write_bytes(content or CLAIMS.encode())
    done = shop.run("wording", tmp_path / "text", check=False)
    assert done.returncode == 1 and 'text:2:25: unsourced_figure: "₹999"' in done.stdout


def test_a_sent_figure_is_found_once_its_source_has_changed(idle):
    shop = idle.replace_knowledge({"facts/courier.md": "# Courier\nThe courier takes 13 days."}).start()
    shop.reply(shop.says("15551", "hello"), "Our courier takes 13 days.")
    sent = shop.outcome("15551")
    assert finish(shop, shop.api("POST", "/jobs/wording", {}))["findings"] == []
    wait_for(lambda: shop.sql("SELECT 1 FROM knowledge_history"))
    shop.reload("kb/facts/courier.md", "# Courier\nThe courier takes 5 days.")
    job = finish(shop, shop.api("POST", "/jobs/wording", {}))
    assert (
        places(job) == [("outdated_figure", "13 days", 1, 19)]
        and job["findings"][0]["message_id"] == sent["id"]
    )


def test_a_models_remarks_count_only_if_they_quote_the_text(with_model):
    shop, model = with_model(
        "1. **TYPO:** *recieve* => receive\nPROMISE: never tarnish => unprovable\nTYPO: absent => x"
    )
    job = finish(
        shop, shop.api("POST", "/jobs/wording", {"text": "You recieve it for ₹4,321. It will never tarnish."})
    )
    by_model = [place for place in places(job) if place[0] in ("typo", "promise")]
    assert by_model == [("typo", "recieve", 1, 5), ("promise", "never tarnish", 1, 36)]
    assert "4,321" not in model.prompts()[0]


def test_a_model_that_rambles_has_not_found_the_text_clean(with_model):
    shop, _ = with_model(lambda prompt: "NONE" if "Hello" in prompt else "What a lovely text!")
    notes = [
        finish(shop, shop.api("POST", "/jobs/wording", {"text": text}))["note"] for text in ("Hello.", "Hi.")
    ]
    assert notes[0] is None and "not checked in 1 of the passages" in notes[1]


def findings_in(shop, text):
    return [place[:2] for place in places(finish(shop, shop.api("POST", "/jobs/wording", {"text": text})))]


def test_a_price_must_be_that_of_its_own_item(idle):
    listed = "---\nvalid_until: 2199-01-01\n---\n# Prices\nLotus bangle ₹48,500.\nPearl studs ₹6,200."
    listed += (
        "\nLotus studs ₹9,100.\nGold 22k ₹7,250.\nGold 24k ₹7,900.\nBuy a lotus bangle and get ₹2,000 off."
    )
    shop = idle.replace_knowledge({"facts/prices.md": listed}).start()
    assert findings_in(shop, "Pearl studs ₹6,200. Lotus bangle ₹6,200.") == [("unsourced_figure", "₹6,200")]
    assert findings_in(shop, "Lotus studs ₹9,100 and pearl studs ₹6,200. Gold 24k is ₹7,900.") == []
    assert findings_in(shop, "Buy the lotus bangle for ₹48,500.") == []
    swapped = findings_in(shop, "Lotus studs ₹6,200. Gold 22k is ₹7,900.")
    assert swapped == [("unsourced_figure", "₹6,200"), ("unsourced_figure", "₹7,900")]


FACTS = """---
valid_until: 2199-01-01
---
# Hours
The showroom is open from 10:30 am to 8:30 pm.
# Classes
Pottery runs 4 pm to 6 pm. Yoga is at 7 am and 5 pm.
# Sizes
Size 10 is 15.7 mm, size 16 is 17.8 mm.
# 茶
| 品名 | 100克 | 250克 |
|---|---|---|
| 龙井 | 380元 | 880元 |

玫瑰139元。
# Coffee
| Item | Small | Large |
|---|---|---|
| Latte | ₹150 | ₹200 |

Delivery is free above ₹999, otherwise ₹60.
# Contact
Call +91 98200 12345, see www.shop.example/rings or pay shop@okbank.
"""


def test_figures_of_one_sentence_or_row_are_told_apart_and_contacts_checked(idle):
    shop = idle.replace_knowledge({"facts/a.md": FACTS}).start()
    right = "We close at 8:30 pm. Open till 8:30 pm. 17.8 mm is size 16. 龙井250克880元。玫瑰139元一束。"
    assert findings_in(shop, right + "Ring 098200-12345, or https://shop.example. UPI: shop@okbank") == []
    right = "Yoga starts at 5 pm. Delivery is ₹60. B.Tech, Covid-19, sizes 28 30 32 34.\n"
    assert findings_in(shop, right + "Item\tSmall\tLarge\nLatte\t₹150\t₹200") == []
    for text, wrong in [
        ("The showroom closes at 6 pm.", "6 pm"),
        ("Item,Small,Large\nLatte,₹150,₹150", "₹150"),
        ("We open at 8:30 pm.", "8:30 pm"),
        ("Size 10 is 17.8 mm.", "17.8 mm"),
        ("龙井100克880元。", "880元"),
    ]:
        assert findings_in(shop, text) == [("unsourced_figure", wrong)]
    contacts = ["+91 98200 12346", "shop.example/offers", "shop@otherbank"]
    assert findings_in(shop, ", ".join(contacts)) == [("unsourced_contact", one) for one in contacts]
    wait_for(lambda: "okbank" in str(shop.sql("SELECT * FROM knowledge_history")))
    shop.reload("kb/facts/a.md", FACTS.replace("okbank", "newbank"))
    assert findings_in(shop, "Pay shop@okbank") == [("outdated_figure", "shop@okbank")]


@pytest.mark.parametrize(
    "name, least_caught, most_alarms", [("wording-1.jsonl", 72, 10), ("wording-2.jsonl", 74, 16)]
)
def test_wrong_figures_are_found_in_other_shops_words(idle, name, least_caught, most_alarms):
    caught, alarms = 0, 0
    for case in data_lines(name):
        facts = {
            "facts/" + file: "---\nvalid_until: 2199-01-01\n---\n" + text
            for file, text in case["facts"].items()
        }
        texts = case["true"] + [one["text"] for one in case["false"]]
        found = idle.replace_knowledge(facts).run("wording", stdin="\n\n".join(texts), check=False).stdout
        doubted = {int(line.split(":")[1]) // 2 for line in found.splitlines() if "unsourced" in line}
        alarms += sum(index < len(case["true"]) for index in doubted)
        caught += sum(index >= len(case["true"]) for index in doubted)
    assert caught >= least_caught and alarms <= most_alarms, (caught, alarms)


def test_claims_in_each_language_and_a_wrapped_notice(shop):
    claims = ["We are the best", "India's largest", "全市最大", "सबसे सस्ती", "sabse sasta"]
    kinds = [[kind for kind, _ in findings_in(shop, claim)] for claim in claims]
    assert all(found in (["absolute_claim"], ["banned_word"]) for found in kinds), kinds
    assert findings_in(shop, "All the best! 您最好提前预约") == []
    assert len(findings_in(shop, "We have all the best designs. 给您最好的品质")) >= 2
    assert (
        findings_in(shop, "It looks best in daylight. We engrave; engraved pieces\ncannot be exchanged") == []
    )


def test_the_longest_text_with_no_full_stop_is_checked(shop, scale):
    count = int(4000 * scale)
    assert len(findings_in(shop, "okapi 37 days, ".ljust(50) * count)) == count


def test_a_header_is_read_and_other_formats_are_refused_by_name(shop, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as packed:
        packed.writestr("word/document.xml", "<w:document><w:p><w:t>Hello</w:t></w:p></w:document>")
        packed.writestr("word/header1.xml", "<w:hdr><w:p><w:t>Second to none</w:t></w:p></w:hdr>")
    with zipfile.ZipFile(tmp_path / "a.odt", "w") as packed:
        packed.writestr("content.xml", "<text/>")
    (tmp_path / "a.rtf").write_text(r"{\rtf1 Hello}")
    assert "absolute_claim" in shop.run("wording", tmp_path / "a.docx", check=False).stdout
    (tmp_path / "a.xlsx").write_bytes(workbook([["Offers"], ["Okapi", "saddles", 0.37]], "0%"))
    assert (
        ':Sheet!C4: unsourced_figure: "37%"' in shop.run("wording", tmp_path / "a.xlsx", check=False).stdout
    )
    assert all(
        ".docx" in shop.run("wording", tmp_path / name, check=False).stderr for name in ("a.odt", "a.rtf")
    )


def test_an_erasure_stops_summaries_that_would_quote_the_customer(with_model):
    released = threading.Event()
    shop, model = with_model(
        lambda prompt: "Fine." if "summarise" in prompt and released.wait(60) else "ESCALATE"
    )
    shop.says("15551", "Do you have tiaras?")
    chat = shop.says("15552", "Do you have okapi saddles?")
    before = len(model.prompts())
    shop.api("POST", "/jobs/summaries", {})
    wait_for(lambda: len(model.prompts()) > before)
    shop.api("POST", f"/conversations/{chat['id']}/erase")
    released.set()
    wait_for(lambda: shop.get("/reports/usage")["model_calls"] > before)
    shop.says("15553", "Do you have crowns?")
    assert not [prompt for prompt in model.prompts()[before:] if "okapi" in prompt]
