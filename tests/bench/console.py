"""The console in Chromium, with 5,000 conversations waiting."""

import functools
import statistics
import time

from tests.bench import load
from tests.browser import driver as ui
from tests.support import wire

WAITING = 5000
SAMPLES = 30
SCREENS = "digest reports copy check rates knowledge wording audit people health".split()

# Both clocks are the machine's own. A change is on screen once the frame after it has been drawn.
WATCH = """([selector, text]) => {
    const epoch = performance.timeOrigin;
    onkeydown = (event) => (window.pressedAt = epoch + event.timeStamp);
    window.shownAt = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`never shown: ${text}`)), 30000);
        const watcher = new MutationObserver(() => {
            if (!document.querySelector(selector)?.textContent.includes(text)) return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(epoch + performance.now())));
        });
        watcher.observe(document.body, {subtree: true, childList: true, characterData: true});
    });
}"""


def fill(shop, waiting):
    shop.run("kb", "confirm", "hours")
    load.post_updates(shop, (load.whatsapp_update(n, ui.HOURS) for n in range(waiting)))
    assert shop.get("/queues")["to_approve"] == waiting


def message_delay(shop, page, where, customer, text):
    ui.ready(page).evaluate(WATCH, [where, text])
    started = time.time() * 1000
    shop.post_message(wire.whatsapp_message(customer, text))
    return page.evaluate("shownAt") - started


def approval_delay(page):
    shown = page.locator("article").get_attribute("data-id")
    ui.ready(page).evaluate(WATCH, [f"article:not([data-id='{shown}']) .draft-text", ui.HOURS_ANSWER])
    page.keyboard.press(ui.APPROVE)
    return page.evaluate("async () => (await shownAt) - pressedAt")


def screen_delay(page, screen):
    """Until its calls have been answered and it has been drawn."""
    return page.evaluate(
        """async (screen) => {
            const started = performance.now();
            location.hash = "#/" + screen;
            const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
            await new Promise((moved) => (onhashchange = moved));
            do await frame(); while (!document.querySelector(".page") || document.querySelector(".loading"));
            return performance.now() - started;
        }""",
        screen,
    )


def spread(name, delays):
    return {
        f"{name} median ms": statistics.median(delays),
        f"{name} p95 ms": statistics.quantiles(delays, n=20)[-1],
    }


def sample(shop, page):
    page.goto("/")
    size = ui.first_load_bytes(ui.ready(page))
    approvals = [approval_delay(page) for _ in range(SAMPLES)]
    chat = shop.get("/conversations/" + page.locator("article").get_attribute("data-id"))
    texts = [f"{ui.PRICE} ({n})" for n in range(SAMPLES)]
    messages = [message_delay(shop, page, ".thread", chat["customer"]["id"], text) for text in texts]
    # A new row comes last in its queue, so it is in sight only in a short one.
    page.goto("/#/inbox/sales")
    rows = [message_delay(shop, page, ".rows", f"1556{n:07}", "And: " + text) for n, text in enumerate(texts)]
    return {
        "first load KB": size / 1000,
        **spread("message", messages),
        **spread("new row", rows),
        **spread("next", approvals),
    }


def inbox(waiting):
    with load.new_shop() as shop, load.platform_for(shop), ui.chromium() as browser:
        fill(shop.configure(sending={"undo_seconds": 3}).start(sandbox=False), waiting)
        figures = sample(shop, ui.new_context(browser, shop, "desk").new_page()) if waiting == WAITING else {}
        (page := ui.new_context(browser, shop, "admin").new_page()).goto("/")
        ui.ready(page)
        return figures | {f"open {screen} ms": screen_delay(page, screen) for screen in SCREENS}


def measure(report):
    sizes = (WAITING, WAITING // 10)
    figures, _ = report.interleave(
        {f"{size:,} waiting": functools.partial(inbox, size) for size in sizes}
    ).values()
    report.target("First load, compressed KB", figures["first load KB"], at_most=150)
    report.target("Webhook to message on screen, p95 ms", figures["message p95 ms"], at_most=200)
    report.target("Webhook to a new row in the queue, p95 ms", figures["new row p95 ms"], at_most=200)
    report.target("Approval to next conversation on screen, p95 ms", figures["next p95 ms"], at_most=50)
