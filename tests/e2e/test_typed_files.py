"""Files and fields as people type and save them: the clean one's result, or a refusal that says why."""

import datetime
import io

import openpyxl
import pytest


def workbook(*sheets, merged=None, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    if merged:
        book.active.merge_cells(merged)
    change(book.active)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "path, content",
    [
        ("config/style_card.yaml", "banned_words: [亲亲，okapi]"),
        ("config/style_card.yaml", "language：EN\rbanned_words:\r\t- “okapi”"),
        ("config/style_card.yaml", "banned_words:\n\u3000-\u00a0free gift、okapi"),
        ("config/style_card.yaml", "banned_words: |\n  1. zebra\n  2. okapi\n"),
        ("config/style_card.yaml", "banned_words:\n  -okapi\n"),
        ("config/style_card.yaml", "banned_words: zebra,\n  okapi\n"),
        ("config/blocklist.txt", "• okapi。"),
        ("config/blocklist.txt", "1. okapi"),
        ("kb/rules/a.md", "---\u00a0\nbanned: zebra, okapi\n---\nA rule."),
    ],
)
def test_a_banned_word_binds_however_it_is_listed(idle, path, content):
    idle.write(path, content)
    assert 'banned_word: "okapi"' in idle.run("wording", stdin="An okapi here", check=False).stdout


@pytest.mark.parametrize(
    "listed",
    [
        "\n  zebra\n  okapi",
        "\n  yak, zebra\n  okapi",
        "\n  -zebra\n  -okapi",
        " >\n  zebra\n  okapi",
        "\n  - zebra\n    - okapi",
    ],
)
def test_lines_that_yaml_would_join_into_one_phrase_are_refused(idle, listed):
    idle.write("config/style_card.yaml", f"# 亲亲\nbanned_words:{listed}\n")
    assert "would be read as one phrase" in idle.run("wording", stdin="okapi", check=False).stderr


@pytest.mark.parametrize(
    "word, encoding",
    [
        ("包治百病", "gbk"),
        ("we’re sure", "gbk"),
        ("we’re sure", "mac_roman"),
        ("the tea from our garden is 20块 with a box", "gbk"),
    ],
)
def test_a_short_file_in_another_encoding_is_read_or_refused(idle, word, encoding):
    idle.write("config/blocklist.txt", f"{word}\r\n".encode(encoding))
    done = idle.run("wording", stdin=word, check=False)
    assert "banned_word" in done.stdout or "save the file as UTF-8" in done.stderr


HEADER = ["id", "question", "answer"]
ONE_ANSWER = [HEADER, ["a", "Open?", "See our hours"]]


def hide_the_answer(sheet):
    sheet.row_dimensions[2].hidden = True


def link_the_answer(sheet):
    sheet["C2"].hyperlink = "https://a.example/hours"


def strike_the_answer(sheet):
    sheet["C2"].font = openpyxl.styles.Font(strike=True)


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.csv", "question,answer,\nOpen?,Yes, but not on Sunday", "a.csv:2: more cells"),
        ("a.csv", "question,answer,notes\nOpen?,“Yes, daily”", "a.csv:2: a cell is cut short"),
        ("a.csv", "question,answer,Offer ends\nOpen?,Yes,2020-01-01", "did you mean `valid_until`"),
        (
            "a.xlsx",
            workbook([HEADER, [1, "Open?", "At ten."]], [HEADER, [1, "Parking?", "Yes."]]),
            "earlier table",
        ),
        ("a.md", "Title\n---\nchannels: wechat\n---\n# Open?\nYes.", "belongs in the front matter"),
        (
            "a.xlsx",
            workbook([HEADER, [1, "Open?", "At ten."]], [["question", "what we say"], ["Parking?", "Yes."]]),
            "no column `answer`",
        ),
        ("a.csv", "question,answer,From,Till\nOpen?,Yes,2020-01-01,2020-02-01", "`From` holds a date"),
        ("a.md", "# Open?\nYes.\nValid till: 30 June 2020", "a.md:3: this key belongs"),
        ("a.csv", "question,answer\nCourier?,It is ?500 extra.", "a.csv:2: a character such as ₹"),
        ("a.csv", "question,answer\nOpen?,#N/A", "a.csv:2: `answer` is a formula's error"),
        ("a.xlsx", workbook(ONE_ANSWER, change=hide_the_answer), "a.xlsx:2: `id` is in a hidden row"),
        ("a.xlsx", workbook(ONE_ANSWER, change=strike_the_answer), "a.xlsx:2: `answer` has crossed-out"),
        ("a.xlsx", workbook(ONE_ANSWER, change=link_the_answer), "a.xlsx:2: `answer` has a link"),
        ("a.csv", "question,answer,ValidTill\nOpen?,Yes,Dec 2020", "did you mean `valid_until`"),
        ("a.csv", "question,answer,Store credit closes\nOpen?,Yes,2020-01-01", "holds a date"),
        ("a.csv", "question,answer,status\nOpen?,Yes,ask the owner", "a.csv:2: `status` is"),
    ],
    ids=range(16),
)
def test_what_could_be_misread_is_refused(idle, name, content, cause):
    done = idle.replace_knowledge({"faq/" + name: content}).run("kb", "check", check=False)
    assert done.returncode == 1 and cause in done.stdout + done.stderr


@pytest.mark.parametrize(
    "name, content, answers",
    [
        (
            "a.md",
            "# Where?\nWe are at:\n#12, 3rd Cross\nBangalore",
            ["We are at:\n#12, 3rd Cross\nBangalore"],
        ),
        (
            "a.md",
            "---\nauthor: A\n---\n# Where?\nOn @_our_shop_, _daily_\nor so.",
            ["On @_our_shop_, daily or so."],
        ),
        ("a.md", "# How?\n1. Pack it\n2. Call us", ["1. Pack it\n2. Call us"]),
        ("a.md", "#营业时间\n十点。\n#7天无理由退货\n可退。", ["十点。", "可退。"]),
        (
            "a.xlsx",
            workbook([HEADER, ["a", "When?", datetime.datetime(2027, 2, 14, 18, 30)]]),
            ["2027-02-14 18:30"],
        ),
        (
            "a.csv",
            "question,answer,Status,Validation notes,Last verified,SKU\n"
            "Open?,Yes.,Live,ok,2020-01-01,10020315\nShut?,,pending\nLift?,No.,DRAFT\nStairs?,",
            ["Yes."],
        ),
    ],
    ids=range(6),
)
def test_an_answer_is_what_its_author_sees(idle, name, content, answers):
    entries = idle.replace_knowledge({"faq/" + name: content}).start().get("/kb/entries")["items"]
    assert [answer for entry in entries for answer in entry["answers"]] == answers


def test_a_quoted_phrase_keeps_its_comma(idle):
    idle.write("config/blocklist.txt", '"sorry, no okapis"\n#2 in town\n#2026 additions, shut')
    found = idle.run("wording", stdin="Sorry, we are shut. Sorry, no okapis. #2 in town", check=False).stdout
    assert [line.split('"')[1] for line in found.splitlines()] == ["Sorry, no okapis", "#2 in town"]


def test_a_mistyped_optional_name_is_refused(shop):
    session = shop.sign_in("admin").session
    refused = shop.api("POST", "/tokens", {"label": "metrics", "readonly": True}, session)
    assert refused.status == 400 and "read_only" in refused.json["detail"]
    assert [shop.api("GET", f"/conversations?{query}").status for query in ("queu=sales", "limit=1&")] == [
        400,
        200,
    ]


def test_an_export_in_another_form_is_refused_by_name(shop, tmp_path):
    (tmp_path / "key").write_text(shop.run("audit", "key").stdout)
    for options, encoding in ((["--csv"], "utf-8"), ([], "utf-16")):
        (tmp_path / "log").write_bytes(shop.run("audit", "export", *options).stdout.encode(encoding))
        refused = shop.run("audit", "verify", tmp_path / "log", "--key", tmp_path / "key", check=False)
        assert refused.returncode == 1 and "CSV or UTF-16" in refused.stderr


def test_a_merged_date_and_a_wide_heading_mark(idle):
    rows = [
        [*HEADER, "valid_until"],
        ["a", "Is there parking?", "Yes.", "2020-01-01"],
        ["b", "Is there a lift?", "No."],
    ]
    idle.replace_knowledge(
        {"faq/a.xlsx": workbook(rows, merged="D2:D3"), "faq/b.md": "# 几点开门\n十点。\n＃＃ 有停车位吗\n有。"}
    )
    assert [found["faq"] for found in idle.lines("kb search", ["Is there a lift?", "有停车位吗"])] == [
        None,
        "b-2",
    ]


def test_labelled_messages_in_a_workbook(idle, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(
        workbook([["text", "label"], ["how much is it?", "price"], ["hello", "not-price"]])
    )
    assert idle.run("classify", "--check", tmp_path / "a.xlsx").stdout


def test_fields(shop):
    assert shop.api("PUT", "/rates/gold_22k", {"value": "７，２５０", "unit": "INR/g"}).status == 200
    assert shop.api("PUT", "/rates/Gold_22K", {"value": "72500", "unit": "INR/g"}).json["needs"] == "confirm"
    assert shop.sign_in("desk ").status == 201
    lesson = {"question": "Is an okapi box extra?", "answer": "A box is ₹200."}
    assert [
        shop.api("POST", "/kb/faq", {**lesson, "valid_until": day}).status for day in (" ", "31/12/2020")
    ] == [422, 422]
    assert "absolute_claim" in shop.run("wording", stdin="Second to\nnone", check=False).stdout


def test_a_time_zone_hours_and_days_as_typed(idle):
    idle.settings["shop"] = {"time_zone": "asia/kolkata", "hours": "Mon-Sat 10am-8pm"}
    shop = idle.configure().start()
    assert "Asia/Kolkata" in shop.api("GET", "/session").body.decode()
    answers = [
        shop.api("GET", f"/reports/quality?from={day}&until={day}")
        for day in ("2027-01-13", "2027/1/13", "13.1.2027", "2.1.2027")
    ]
    assert answers[0].json == answers[1].json == answers[2].json
    assert [answer.status for answer in answers] == [200, 200, 200, 400]
