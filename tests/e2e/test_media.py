import base64
import hashlib
import io
import re
import wave
from pathlib import Path

import pytest

from tests.support import wire
from tests.support.peers import Recorder
from tests.support.shop import request, wait_for

PHONE = "15555550100"
AMR = b"#!AMR\n" + (b"\x3c" + bytes(31)) * 50


@pytest.fixture
def platform(idle):
    """Both platforms' media calls. `files` maps an id to its content, or to answers to give in turn."""

    def answer(received):
        name = re.search(r"(?:media_id=|/)(\w+)(?:&.*)?$", received.path)[1]
        if name == "stable_token":
            return 200, {"access_token": "T", "expires_in": 7200}
        if name == "transcriptions":
            return server.transcript
        if received.path.startswith("/v26.0"):
            return 200, {"url": server.urls.get(name, f"{server.url}/file/{name}"), **server.about}
        content = server.files[name]
        return content.pop(0) if isinstance(content, list) else (200, content)

    with Recorder(answer) as server:
        server.files, server.urls, server.about = {}, {}, {}
        for channel in idle.settings["channels"].values():
            channel["api_url"] = server.url
        idle.configure()
        yield server


def receive(shop, name, kind="document", customer=PHONE, **fields):
    shop.post_message(wire.whatsapp_message(customer, type=kind, **{kind: {"id": name, **fields}}))


def media(shop, customer=PHONE, *states):
    def settled():
        found = shop.chat(customer)["messages"][0]["media"]
        return found if found["state"] in (states or ("stored", "failed")) else None

    return wait_for(settled)


def test_a_file_is_retried_checked_and_served_only_to_staff(idle, platform):
    page = b"<script>alert(1)</script>"
    platform.files = {"1": [(404, b""), (200, b"corrupt"), (302, b"", {"Location": "/file/2"})], "2": page}
    receive(
        idle.start(),
        "1",
        mime_type="text/html",
        filename='../a"\r\n.html',
        sha256=base64.b64encode(hashlib.sha256(page).digest()).decode(),
    )
    path = f"/media/{media(idle)['id']}"
    served = idle.api("GET", path, by="auditor")
    assert (served.body, served.headers["Content-Type"]) == (page, "application/octet-stream")
    assert (
        served.headers["Content-Disposition"] == "attachment; filename*=UTF-8''..%2Fa%22%0D%0A.html"
        and "sandbox" in served.headers["Content-Security-Policy"]
    )
    assert request(idle.admin_port, "GET", "/api/v1" + path).status == 401
    part = request(
        idle.admin_port,
        "GET",
        "/api/v1" + path,
        headers={"Authorization": "Bearer " + idle.tokens["desk"], "Range": "bytes=1-6"},
    )
    assert (part.status, part.body) == (206, b"script")
    assert idle.chat(PHONE)["escalation"]["reason"] == "no_text"


def test_the_token_goes_to_no_other_host(idle, platform):
    with Recorder(lambda _: (200, b"x")) as stranger:
        platform.urls["1"], platform.files["2"] = stranger.url + "/a", [
            (302, b"", {"Location": stranger.url + "/b"})
        ]
        receive(idle.start(), "1", caption="price?")
        receive(idle, "2", customer="15551")
        assert [media(idle, customer)["state"] for customer in (PHONE, "15551")] == ["failed", "failed"]
    assert stranger.received == [] and idle.chat(PHONE)["escalation"]["team"] == "sales"


def test_a_100_mb_document_is_streamed(idle, platform):
    def peak():
        return (
            int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{idle.server.popen.pid}/status").read_text())[1])
            / 1024
        )

    platform.files = {"1": bytes(100 << 20), "2": bytes(102 << 20)}
    # The sanitizer would hold on to each freed piece, and to each returned stack frame.
    idle.start(env={"ASAN_OPTIONS": "quarantine_size_mb=1:detect_stack_use_after_return=0"}).says(
        "15559", "hello"
    )
    Path(f"/proc/{idle.server.popen.pid}/clear_refs").write_text("5")
    before = peak()
    receive(idle, "1")
    receive(idle, "2", customer="15551")
    assert len(idle.api("GET", f"/media/{media(idle)['id']}").body) == 100 << 20
    assert "limit" in media(idle, "15551")["cause"] and peak() - before < 20


def test_wechat_files(idle, platform):
    platform.files = {
        "voice": AMR,
        "video": {"video_url": platform.url + "/file/clip"},
        "clip": [(302, b"", {"Location": "/file/moved"})],
        "moved": b"mp4",
        "gone": {"errcode": 40007},
        "image": [(200, {"errcode": 42001}), (200, b"png", {"Content-Type": "image/png"})],
    }
    idle.start()
    for name in ("voice", "video", "image", "gone"):
        idle.post_wechat(
            wire.wechat_xml("o" + name, MsgType="image" if name == "gone" else name, MediaId=name, MsgId=1)
        )
    voice, video, image = (
        idle.api("GET", f"/media/{media(idle, 'o' + name)['id']}") for name in ("voice", "video", "image")
    )
    with wave.open(io.BytesIO(voice.body)) as sound:
        assert (voice.headers["Content-Type"], sound.getframerate(), sound.getnframes()) == (
            "audio/wav",
            8000,
            8000,
        )
    assert (video.body, image.headers["Content-Type"], media(idle, "ogone")["cause"]) == (
        b"mp4",
        "image/png",
        "WeChat error 40007",
    )


def test_a_voice_note_is_transcribed_and_routed_or_left_with_a_person(idle, platform):
    platform.files, platform.transcript = {"1": b"OggS"}, (200, {"text": "gold rate today"})
    shop = idle.configure(model={"url": platform.url, "transcription": "whisper"}).start()
    receive(shop, "1", "audio", mime_type="audio/ogg; codecs=opus")
    wait_for(lambda: shop.chat(PHONE)["escalation"]["team"] == "sales")
    assert b'filename="voice.ogg"' in platform.received[-1].body and shop.settle() == 1
    platform.transcript = 200, {"text": "Thank you."}
    receive(shop, "1", "audio", "15552", mime_type="audio/ogg")
    wait_for(lambda: len(shop.chat("15552")["messages"]) == 2)
    assert shop.chat("15552")["open"] and shop.chat("15552")["escalation"]["reason"] == "no_text"
    platform.transcript = 500, {}
    receive(shop, "1", "audio", "15551", mime_type="audio/ogg")
    wait_for(lambda: "no transcript" in shop.server.output())
    assert shop.chat("15551")["escalation"]["reason"] == "no_text"


def attach(shop, customer, content, mime_type, caption=""):
    chat = shop.says(customer, "Do you have anklets?")
    headers = {"Authorization": "Bearer " + shop.tokens["desk"], "Content-Type": mime_type}
    uploaded = request(
        shop.admin_port, "POST", f"/api/v1/conversations/{chat['id']}/media?filename=a.bin", content, headers
    )
    answer = (
        shop.api(
            "POST", f"/conversations/{chat['id']}/drafts", {"media_id": uploaded.json["id"], "text": caption}
        )
        if uploaded.status == 201
        else uploaded
    )
    return {**chat, "draft": answer.json} if answer.status == 201 else answer.status


def test_staff_send_a_picture_or_a_document(shop):
    shop.fault(call="upload", hang_up=True)
    for customer, mime_type, caption in [
        (PHONE, "application/pdf", "Our range"),
        ("15551", "image/png", ""),
        ("oCustomer", "image/jpeg", ""),
    ]:
        chat = attach(shop, customer, b"x" * (2 << 20), mime_type, caption)
        assert (
            chat["draft"]["file"]["sha256"] == hashlib.sha256(b"x" * (2 << 20)).hexdigest()
            and shop.approve(chat).status == 200
        )
        shop.outcome(customer)
    assert [text for _, text in shop.delivered()] == ["[document] Our range", "[image] ", "[image]"]
    assert '"filename":"a.bin"' in shop.calls()[0]["body"]
    refused = [
        ("oCustomer", b"x", "application/pdf"),
        ("oCustomer", b"x", "image/png", "words"),
        (PHONE, bytes(6 << 20), "image/png"),
        (PHONE, bytes(17 << 20), "a/b"),
    ]
    assert [attach(shop, *case) for case in refused] == [422, 422, 422, 413]


def test_the_approval_covers_the_files_digest(shop):
    chat = attach(shop, PHONE, b"first", "image/png")
    (shop.folder / f"data/media/{chat['draft']['file']['id']}").write_bytes(b"other")
    assert shop.approve(chat).status == 200
    assert "no longer the one" in shop.outcome(PHONE, "failed")["cause"] and shop.calls("upload") == []


@pytest.mark.parametrize("size", [2**31, str(2**31)])
def test_a_file_announced_as_too_large_is_not_fetched(idle, platform, size):
    platform.about, platform.files = {"file_size": size}, {"1": b"small after all"}
    receive(idle.start(), "1")
    assert media(idle)["state"] == "failed"


def test_a_busy_media_call_a_hex_digest_and_our_user_agent(idle, platform):
    platform.files = {"1": b"content", "v": [(200, {"errcode": -1}), (200, b"speex")]}
    platform.about = {"sha256": hashlib.sha256(b"content").hexdigest()}
    receive(idle.start(), "1")
    idle.post_wechat(wire.wechat_xml("oVoice", MsgType="voice", MediaId="v", Format="speex", MsgId=1))
    assert media(idle)["state"] == "stored" and media(idle, "oVoice")["mime_type"] == "audio/speex"
    assert {one.headers["user-agent"] for one in platform.received} == {"Countersign"}


def test_a_captions_limit(shop):
    assert attach(shop, PHONE, b"x", "image/png", "a" * 1025) == 422


def test_a_spent_upload_quota_fails_the_picture_and_spares_texts(shop):
    shop.fault(call="upload", error=45009)
    shop.approve(attach(shop, "oCustomer", b"x", "image/png"))
    assert "45009" in shop.outcome("oCustomer", "failed")["cause"]
    assert not shop.audit("channel_paused")


def test_a_files_retries_do_not_pause_its_channel_again(idle):
    with Recorder(lambda _: (403, {"error": {"code": 10}})) as meta:
        idle.settings["channels"]["shop"]["api_url"] = meta.url
        shop = idle.configure().start()
        receive(shop, "1", "image")
        wait_for(lambda: shop.audit("channel_paused"))
        shop.api("POST", "/channels/shop/resume")
        ((attempts,),) = shop.sql("SELECT attempts FROM media")
        wait_for(lambda: shop.sql("SELECT attempts FROM media") > [(attempts,)])
        assert len(shop.audit("channel_paused")) == 1


def test_audio_that_waits_for_nobody_is_not_transcribed(idle, platform):
    platform.files, platform.transcript = {"1": b"OggS"}, (200, {"text": "gold rate today"})
    shop = idle.configure(model={"url": platform.url, "transcription": "whisper"}).start()
    old = wire.whatsapp_message("15551", type="audio", audio={"id": "1", "mime_type": "audio/ogg"})
    shop.post_whatsapp(wire.whatsapp_body([wire.whatsapp_change(field="history", messages=[old])]))
    assert media(shop, "15551")["state"] == "stored"
    receive(shop, "1", "audio", mime_type="audio/ogg")
    wait_for(lambda: shop.chat(PHONE)["escalation"]["team"] == "sales")
    assert sum("transcriptions" in asked.path for asked in platform.received) == 1
