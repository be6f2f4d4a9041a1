import contextlib

import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    with driver.chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, idle):
    """Opens the console as someone. No page may throw, log an error or break its content security policy."""
    faults = []

    def note(message):
        # The browser itself logs each refused call and dropped stream.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    with contextlib.ExitStack() as contexts:

        def open_page(name, path="/", **options):
            context = driver.new_context(browser, idle, name, **options)
            contexts.callback(context.close)
            context.on("console", note)
            context.on("weberror", lambda thrown: faults.append(thrown.error.stack))
            page = context.new_page()
            page.goto(path if path.startswith("http") else "/#" + path)
            return page

        yield open_page
    assert faults == []
