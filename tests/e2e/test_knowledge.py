import datetime
import io
import json
import zoneinfo

import openpyxl
import pytest

from tests.support import datasets
from tests.support.shop import SAMPLES, countersign, wait_for

CUSTOMER = "15555550100"
ROWS = [["编号", "问题", "答案", "有效期至"], ["tea", "龙井怎么保存？", "请密封冷藏，\n远离异味。", "2999/1/31"], ["", "茶叶要放冰箱吗", "", ""]]


def drafted(shop, text, customer=CUSTOMER):
    draft = shop.says(customer, text)["draft"]
    return draft["origin"], draft["text"]


def workbook(rows, number_format=None):
    book = openpyxl.Workbook()
    for row in [["常见问题"], [], *rows]:
        book.active.append(row)
    if number_format:
        book.active["C4"].number_format = number_format
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def table(separator, encoding):
    return "\r\n".join(separator.join(f'"{cell}"' for cell in row) for row in ROWS).encode(encoding)


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.csv", table(",", "utf-8-sig")),
        ("a.CSV", table(";", "gbk")),
        ("a.txt", table("\t", "utf-16")),
        ("a.xlsx", workbook([ROWS[0], [*ROWS[1][:3], datetime.date(2999, 1, 31)], ROWS[2]])),
        (
            "tea.md",
            (
                "---\r\nValid Until: 31 Jan 2999\r\n---\r\n# FAQ\r\n"
                + "## 龙井怎么保存？\r\n## 茶叶要放冰箱吗\r\n请密封冷藏，  \r\n远离异味。"
            ).encode(),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_faq_however_it_is_saved(idle, name, content):
    (entry,) = idle.replace_knowledge({"faq/" + name: content}).start().get("/kb/entries")["items"]
    assert (entry["id"], entry["questions"], entry["valid_until"]) == (
        "tea",
        [ROWS[1][1], ROWS[2][1]],
        "2999-01-31",
    )
    assert drafted(idle, "龍井怎麼保存") == ("faq", ROWS[1][2])


@pytest.mark.parametrize(
    "path, content, expected",
    [
        (
            "faq/a.csv",
            "id,question,answer,valid_until\n\na,q,x,01/02/2027\n",
            'a.csv:3: `valid_until` is "01/02/2027", and it could be',
        ),
        ("faq/a.csv", "id,question,answer,valid_untill\n", "did you mean `valid_until`"),
        ("faq/a.csv", "id,question,answer\na,q,one, two\n", "a.csv:2: more cells"),
        ("faq/a.csv", 'id,question,answer\na,q,"open\nb,r,s\n', "a.csv:2: a quotation mark is never closed"),
        ("faq/a.csv", "id,question,answer\na,q,\n", "a.csv:2: `a` has no answer"),
        ("faq/a.csv", "id,question,answer\nhours,q,x\n", "the id `hours` is also used"),
        (
            "faq/a.xlsx",
            workbook([["id", "question", "answer"], ["a", "q", 1250]], "[$₹]#,##0"),
            "a.xlsx:4: `answer` is a formatted number",
        ),
        ("faq/a.xlsx", b"PK\x03\x04 cut short", "is damaged"),
        (
            "facts/a.md",
            "---\nowner: x\nvalid_untl: 2027-01-01\n---\nText",
            "a.md:3: unknown key `valid_untl`",
        ),
        ("rules/a.md", "---\nbanned: a\nBanned: b\n---\nText", "a.md:3: `banned` is given twice"),
        ("facts/a.md", "---\nvalid_until: 2027-02-30\n---\nText", "a.md:2:"),
        ("facts/a.md", "---\nvalid_until: 2020-01-01\nText", "never closed"),
        (
            "facts/a.md",
            "# Title\nvalid_until: 2020-01-01\n",
            "a.md:2: this key belongs in the front matter",
        ),
        ("faq/a.csv", "question,answer,Valid Until (date)\n", "did you mean `valid_until`"),
        ("faq/a.csv", "question,answer,internal\nq,x,true\n", "a.csv:2: an FAQ answer goes to customers"),
        ("faq/a.csv", 'question,answer\nq,"16 inch\nr,"Yes, we do"\n', "a.csv:2: a quotation mark"),
        ("facts/a.md", "Text\n\n---\ninternal: true\n---\n", "a.md:4: this key belongs"),
        ("facts/a.md", "Text <!-- note", "a.md:1: a comment is never closed"),
        ("facts/a.docx", "x", "not a kind of file that is read"),
    ],
    ids=range(19),
)
def test_a_broken_file_names_its_line_and_cause(idle, path, content, expected):
    idle.write("kb/" + path, content)
    checked = idle.run("kb", "check", check=False)
    assert checked.returncode == 1 and expected in checked.stdout


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_validity_and_channels_filter_in_the_shops_time_zone(idle, zone):
    today, day = datetime.datetime.now(zoneinfo.ZoneInfo(zone)).date(), datetime.timedelta(days=1)
    rows = [f"old,,{today - day},", f"new,{today + day},,", "other,,,wechat", f"now,{today},{today},shop"]
    content = "id,valid_from,valid_until,channels,question,answer\n" + "".join(
        f"{row},Can I bring a dog?,{row[:3]}\n" for row in rows
    )
    shop = idle.replace_knowledge({"faq/a.csv": content}).configure(shop={"time_zone": zone}).start()
    assert [drafted(shop, "can i bring my dog", customer) for customer in (CUSTOMER, "oCustomer")] == [
        ("faq", "now"),
        ("faq", "oth"),
    ]


def test_changes_load_atomically_and_redo_pending_drafts(idle):
    row = "id,question,answer\ndog,Can I bring a dog?,{}\n"
    shop = idle.replace_knowledge({"faq/a.csv": row.format("Yes.")}).start()
    first = shop.says(CUSTOMER, "Can I bring a dog?")
    shop.reload("kb/faq/a.csv", row.format('"Broken'))
    assert "a.csv:2" in shop.get("/kb/check")["faults"][0] and drafted(
        shop, "Can I bring a dog?", "15551"
    ) == ("faq", "Yes.")

    shop.reload("kb/faq/a.csv", row.format("Guide dogs only."))
    assert shop.approve(first).status == 409
    wait_for(lambda: shop.chat(CUSTOMER)["draft"]["text"] == "Guide dogs only.")
    shop.draft(shop.says("15552", "Do you have anklets?"), "We do.")
    shop.says("15552", "Can I bring a dog?")

    shop.reload("kb/faq/a.csv", "id,question,answer\n")
    wait_for(lambda: shop.chat(CUSTOMER)["draft"]["origin"] == "holding")
    assert shop.approve(shop.chat("15552")).status == 200
    assert shop.chat("15552")["escalation"]["ends_at"] is None
    assert len(shop.audit("knowledge_changed")) == 3  # the first load too


def test_a_broken_file_holds_back_no_other_change(idle):
    row = "id,question,answer\n{0},Can I bring a {0}?,Yes.\n"
    shop = idle.replace_knowledge({f"faq/{pet}.csv": row.format(pet) for pet in ("dog", "cat")}).start()
    shop.write("kb/facts/leaflet.pdf", "x")
    shop.write("config/style_card.yaml", "emoji: [")
    shop.write("config/blocklist.txt", "okapi")
    shop.write("kb/faq/dog.csv", '"Broken')
    (shop.folder / "kb/faq/cat.csv").unlink()
    wait_for(lambda: [entry["id"] for entry in shop.get("/kb/entries")["items"]] == ["dog"])
    assert len(shop.get("/kb/check")["faults"]) == 3
    chat = shop.says(CUSTOMER, "Can I bring a dog?")
    assert chat["draft"]["text"] == "Yes." and shop.approve(shop.draft(chat, "An okapi too.")).status == 422


def test_a_stray_copy_or_a_misplaced_file_takes_nothing_out_of_service(shop):
    faq = (shop.folder / "kb/faq/faq.csv").read_text()
    shop.reload("kb/faq/faq - Copy.csv", faq.replace("Example Lane", "Okapi Lane"))
    assert "Example Lane" in drafted(shop, "Where is your shop?")[1]
    (shop.folder / "kb/rules/wording.md").rename(shop.folder / "kb/wording.md")
    wait_for(lambda: len(shop.get("/kb/check")["faults"]) == 2)
    assert shop.approve(shop.draft(shop.chat(CUSTOMER), "A good investment.")).status == 422


def test_a_typo_does_not_lift_a_files_bans_at_the_next_start(idle):
    idle.write("kb/rules/a.md", "---\nbanned: okapi\nchecked: 02/01/2027\n---\nA rule.".encode("utf-16"))
    refused = idle.run("serve", check=False)
    assert refused.returncode == 1 and "a.md:3" in refused.stderr and "bans" in refused.stderr


def test_a_linked_folder_is_read_once(idle, tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/a.md").write_text("# Is there a lift?\nYes.")
    (tmp_path / "shared/again").symlink_to(tmp_path / "shared")
    (idle.folder / "kb/faq/shared").symlink_to(tmp_path / "shared")
    assert idle.lines("kb search", ["Is there a lift?"])[0]["faq"] == "shared/a"
    before = idle.run("kb", "check").stdout
    (idle.folder / "kb/facts/r").symlink_to("../rules")
    (idle.folder / "kb/a").symlink_to("faq")
    assert "again" not in before and idle.run("kb", "check").stdout == before


def test_passages_are_drafted_only_when_they_answer_and_pass_the_checks(idle):
    idle.write(
        "kb/facts/more.md",
        "# Appraisal\nAn appraisal costs 800.\n\n# Boxes\n| Item | Price |\n|-|-|\n| Velvet casket | 300 |\n",
    )
    idle.write(
        "kb/facts/private.md", "---\ninternal: true\n---\n# Safe room\nThe safe room is behind the stairs."
    )
    shop = idle.start()
    assert drafted(shop, "engraving, how many working days?") == (
        "passage",
        "Engraving takes 2 working days.\nEngraved pieces cannot be exchanged.",
    )
    assert drafted(shop, "inner diameter of size 12?", "15551") == (
        "passage",
        "Indian size: Size 12; Inner diameter: 16.5 mm",
    )
    for index, text in enumerate(
        [
            "Where is the safe room?",
            "gift for a newborn?",
            "opinion on astrology gemstone",
            "What is your name",
        ]
    ):
        assert drafted(shop, text, f"15556{index}")[0] == "holding"
    for index, text in enumerate(["Do you do appraisal?", "velvet casket?"]):
        chat = shop.says(f"15557{index}", text)
        assert (chat["draft"]["origin"], chat["blocked_drafts"][0]["findings"][0]["kind"]) == (
            "holding",
            "price",
        )


def test_search_finds_model_numbers_and_short_chinese_words(idle):
    files = {
        f"facts/{model}.md": f"# Scale\nThe {model} scale weighs things. "
        + "It is a scale. " * (model != "X200") * 5
        for model in ("X300", "X2000", "X200", "Y200")
    }
    idle.replace_knowledge({**files, "facts/zh.md": "收到商品后如需退款请联系我们。"})
    found = idle.lines("kb search", ["is the x200 a scale", "退款", ""])
    assert [line["hits"][0]["id"] for line in found[:2]] == ["facts/X200.md#1", "facts/zh.md#1"]
    assert found[2] == {"faq": None, "hits": []}


def test_a_fact_on_the_very_thing_beats_a_loose_faq_match(tmp_path):
    countersign("init", tmp_path, "--starter", "teashop")
    found = countersign("-C", tmp_path, "kb", "search", stdin="红茶怎么泡\n龙井要怎么泡\n").stdout.splitlines()
    assert [json.loads(line)["faq"] for line in found] == [None, "brewing"]


def test_chunks(idle):
    prose = " ".join(f"Sentence {number} is about the care of silver." for number in range(60))
    rows = "".join(f"| Ring {number} | {number}00 |\n" for number in range(1, 60))
    idle.replace_knowledge({"facts/a.md": f"# Care\n{prose}\n\n## List\n| Item | Price |\n|-|-|\n{rows}"})
    chunks = idle.start().get("/kb/entries")["items"][0]["chunks"]
    text, tables = ([one for one in chunks if one["title"] == title] for title in ("Care", "Care › List"))
    assert " ".join(one["text"] for one in text) == prose and all(
        300 <= len(one["text"]) <= 500 for one in text[:-1]
    )
    assert all(
        50 <= len(one["overlap"]) <= 80 and before["text"].endswith(one["overlap"])
        for before, one in zip(text, text[1:])
    )
    assert len(tables) == 3 and all(
        one["text"].startswith("| Item | Price |\n") and one["marks"] == ["price"] for one in tables
    )


def test_check_and_review(idle):
    files = {
        "faq/a.csv": "id,question,answer\na,Do you polish rings?,Yes.\n"
        "b,do you polish a ring,No.\nc,Is there a minimum order?,₹500.\n",
        "facts/a.md": "---\nowner: Buying\nchecked: 2020-01-01\nchannels: [line]\n"
        "---\nDelivery takes 3 days.",
        "facts/b.md": "Delivery takes 5 days.",
        "facts/c.md": "Delivery takes 7 days.",
    }
    shop = idle.replace_knowledge(files).start()
    concerns = {(one["kind"], one["id"]) for one in shop.get("/kb/check")["concerns"]}
    assert {
        ("withheld", "c"),
        ("duplicate_question", "a"),
        ("unknown_channel", "facts/a.md"),
        ("missing_metadata", "b"),
        ("conflicting_figures", "facts/b.md"),
    } <= concerns
    assert shop.lines("kb search", ["Is there a minimum order?"])[0]["faq"] is None
    assert "Buying: `facts/a.md` was last checked on 2020-01-01" in shop.run("kb", "review").stdout
    assert [
        shop.api("POST", "/kb/confirm", {"id": "facts/a.md"}, person).status for person in ("desk", "admin")
    ] == [403, 200]
    assert "facts/a.md" not in [one["id"] for one in shop.get("/kb/review")["items"]]


def test_sample_text_stays_marked_when_edited_or_inserted(shop):
    chat = shop.says(CUSTOMER, "Is there parking?")
    sample = chat["draft"]
    assert shop.draft(chat, sample["text"] + " Thanks!")["draft"]["sample"]
    assert not shop.draft(chat, "We have a garage of our own.")["draft"]["sample"]
    inserted = {"text": sample["text"], "sources": [sample["sources"][0]["ref"]]}
    assert shop.api("POST", f"/conversations/{chat['id']}/drafts", inserted).json["sample"]


def test_sample_text_is_marked_until_confirmed_or_edited(shop):
    assert shop.says(CUSTOMER, "What time do you open?")["draft"]["sample"]
    shop.run("kb", "confirm", "hours")
    draft, today = shop.chat(CUSTOMER)["draft"], shop.get("/reports/digest")["until"]
    assert not draft["sample"] and draft["sources"][0]["checked"] == today
    shop.reload(
        "kb/faq/faq.csv", (shop.folder / "kb/faq/faq.csv").read_text().replace("We are at 12", "We are at 14")
    )
    assert not shop.says(CUSTOMER, "Where is your shop?")["draft"]["sample"]
    assert shop.says("15551", "Aapki dukaan kahan hai?")["draft"]["sample"]
    assert "sample: `address`" in shop.run("kb", "check").stdout
    shop.write("kb/faq/faq.csv", (shop.folder / "kb/faq/faq.csv").read_text().replace(" 12 ", " 14 "))
    listed = shop.run("kb", "check").stdout
    assert [f"sample: `{name}`" in listed for name in ("parking", "hours", "address")] == [True, False, False]


@pytest.mark.parametrize("starter", ["jewellery", "teashop"])
def test_a_starter_has_no_concern_but_being_a_sample(tmp_path, starter):
    countersign("init", tmp_path, "--starter", starter)
    *concerns, _ = countersign("-C", tmp_path, "kb", "check").stdout.splitlines()
    assert len(concerns) > 10 and all(": sample: " in line for line in concerns)


@pytest.mark.skipif(not SAMPLES.exists(), reason="the public samples are not beside this checkout")
@pytest.mark.parametrize(
    "name, least_top_1, least_overall", [("powerplay11", 63, 68), ("banking77", 66, 0), ("crosswoz", 90, 0)]
)
def test_faq_accuracy_on_the_public_sets(idle, name, least_top_1, least_overall):
    top_1, overall = datasets.faq_scores(idle, name)
    assert top_1 >= least_top_1 and overall >= least_overall


def test_a_passage_keeps_its_meaning(idle):
    idle.write(
        "kb/facts/a.md",
        "# Batteries\nWe replace watch batteries. <!-- Private.\n\nStill private. -->\n\n"
        "# Travel case\nThe travel case measures 5*7*2 cm.\n\n"
        "# Metals\nWe do not work with:\n\n- tungsten bands\n",
    )
    idle.write("kb/facts/stray.docx", "x")
    shop = idle.start()
    expected = {
        "watch batteries?": "We replace watch batteries.",
        "travel case measures?": "The travel case measures 5*7*2 cm.",
        "tungsten bands?": "We do not work with:\ntungsten bands",
    }
    assert {text: drafted(shop, text, f"1555{index}")[1] for index, text in enumerate(expected)} == expected
    assert "soap" not in drafted(shop, "How do I clean pearls at home?")[1]
    shop.reload("kb/faq/more.csv", "question,answer\nIs there a lucky draw?,Yes.\n")
    assert drafted(shop, "where is my order", "15559")[0] == "follow_up"


@pytest.mark.parametrize(
    "answer, encoding",
    [("It is called 清心阁 and is upstairs.", "gbk"), ("九点", "gbk"), ("It’s a café.", "cp1252")],
)
def test_a_short_file_is_read_right_or_refused(idle, answer, encoding):
    idle.replace_knowledge(
        {"faq/a.csv": f"question,answer\r\nIs there a tea room?,{answer}".encode(encoding)}
    ).start()
    read = [entry["answers"] for entry in idle.get("/kb/entries")["items"]]
    assert read == [[answer]] or (
        encoding == "gbk" and "save the file as UTF-8" in idle.get("/kb/check")["faults"][0]
    )
