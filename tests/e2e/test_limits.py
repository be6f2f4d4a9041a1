"""Input at and past each stated limit, with the server's memory and processor time capped."""

import io
import resource
import zipfile

import pytest

from tests.support import wire
from tests.support.shop import request

PHONE = "15555550100"
MB = 1 << 20


@pytest.fixture
def capped(shop, scale):
    # The sanitizers reserve terabytes, and run many times slower.
    if scale >= 1:
        resource.prlimit(shop.server.popen.pid, resource.RLIMIT_DATA, (600 * MB,) * 2)
        resource.prlimit(shop.server.popen.pid, resource.RLIMIT_CPU, (30, 30))
    yield shop
    assert shop.says("15551", "What time do you open?")["draft"]


def packed(*names):
    with zipfile.ZipFile(made := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in names:
            with archive.open(name, "w") as part:
                for _ in range(70):
                    part.write(b" " * MB)
    return made.getvalue()


def test_sizes(capped):
    claimed = {"Content-Length": str(1 << 40)}
    assert request(capped.webhook_port, "POST", "/webhooks/shop", b"", claimed).status == 413
    assert request(capped.webhook_port, "GET", "/healthz", headers={"X": "a" * 17_000}).status == 431
    assert capped.api("POST", "/session", bytes(MB + 1)).status == 413
    assert capped.api("POST", "/files/upload?path=kb/faq/a.csv", bytes(16 * MB + 1)).status == 413
    chat = capped.says(PHONE, "hello")
    for path in ("drafts", "notes"):
        refused = capped.api("POST", f"/conversations/{chat['id']}/{path}", {"text": "a " * 400_000})
        assert refused.status == 422 and "4096" in refused.json["detail"].replace(",", "")


def test_nesting(capped):
    assert "64" in capped.api("POST", "/session", b"[" * MB).json["detail"]
    assert capped.post_whatsapp(b'{"entry":' + b"[" * 3 * MB).status == 200
    assert capped.post_wechat("<xml>" + "<a>" * 500_000).status == 200
    assert [chat["escalation"]["reason"] for chat in capped.conversations()] == ["unreadable"] * 2
    refused = capped.api("POST", "/files/upload?path=config/style_card.yaml&replace=true", b"a: " + b"[" * MB)
    assert refused.status == 422 and "style_card.yaml" in refused.json["detail"]


def test_yaml_that_would_never_end_or_would_multiply(capped):
    repeated = "notices: [&a {text: a, when: [" + "a, " * 9000 + "]}" + ", *a" * 9000 + "]"
    for front_matter, cause in {
        ",": "2: not valid YAML: a stray comma",
        '"id: a", b': "2: not valid YAML: a stray comma",
        "id: a\ntags: &a [*a]": "3: not valid YAML: an alias stands inside",
        repeated: "2: its values, with what aliases repeat, are over the limit of 16 MB",
    }.items():
        content = f"---\n{front_matter}\n---\nText.".encode()
        refused = capped.api("POST", "/files/upload?path=kb/facts/a.md", content)
        assert refused.status == 422 and "a.md:" + cause in refused.json["detail"]
    content = b"---\nid: &name Meera\nowner: *name\n---\nText."
    assert capped.api("POST", "/files/upload?path=kb/facts/a.md", content).status == 200


def test_what_unpacks_past_the_limit(capped):
    workbook = packed("xl/workbook.xml", "xl/sharedStrings.xml")
    for path, content in (
        ("/files/upload?path=kb/faq/a.xlsx", workbook),
        ("/jobs/wording/upload", packed("word/document.xml")),
    ):
        refused = capped.api("POST", path, content)
        assert refused.status == 422 and "64 MB" in refused.json["detail"]


@pytest.mark.parametrize("piece", ["1,", "两千", "a", "how much "])
def test_the_longest_message_is_kept_whole(capped, scale, piece):
    text = piece * int(3 * MB * scale / len(piece.encode()) / 2)
    capped.post_message(wire.whatsapp_message(PHONE, text))
    assert capped.chat(PHONE)["messages"][0]["text"] == text


def test_guessing(capped):
    answers = [capped.sign_in("desk", password="wrong").status for _ in range(300)]
    assert answers == [401] * 10 + [429] * 290
