import pytest
from playwright.sync_api import expect

from tests.browser.chromium import find_chromium, launched
from tests.browser.phones import Sandbox
from tests.browser.players import open_usual_table
from tests.browser.sandboxes import running_sandbox


# Not for the whole session: while Playwright runs, other tests cannot call asyncio.run.
@pytest.fixture(scope="package")
def browser():
    if find_chromium() is None:
        pytest.skip("no chromium on PATH")
    expect.set_options(timeout=30_000)
    with launched() as browser:
        yield browser


@pytest.fixture
def address():
    """That of An's own table in a fresh sandbox, with no game on."""
    with running_sandbox() as url:
        yield open_usual_table(url)


@pytest.fixture
def page(browser):
    """A small phone, on which no script may fail."""
    page = browser.new_page(viewport={"width": 360, "height": 560}, reduced_motion="reduce", has_touch=True)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.unroute_all(behavior="ignoreErrors")
    page.close()
    assert errors == []


@pytest.fixture
def sandbox(browser, tmp_path, request):
    """A fresh `thirteen sandbox`, open in the browser. A test that fails leaves its last look in its folder.

    An indirect parameter gives the command more arguments.
    """
    errors, failed_before = [], request.session.testsfailed
    with running_sandbox(*getattr(request, "param", ())) as url:
        page = browser.new_page(viewport={"width": 1600, "height": 900}, reduced_motion="reduce")
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(url)
        yield Sandbox(page)
        if request.session.testsfailed > failed_before:
            page.screenshot(path=tmp_path / "sandbox.png")
        page.close()
    assert errors == []
