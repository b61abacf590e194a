import pytest
from playwright.sync_api import expect

from tests.browser.chromium import find_chromium, launched
from tests.browser.phones import Sandbox
from tests.infra.sandbox.command import announced_url, thirteen


# Not for the whole session: while Playwright runs, other tests cannot call asyncio.run.
@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        pytest.skip("no chromium on PATH")
    expect.set_options(timeout=30_000)
    with launched() as browser:
        yield browser


@pytest.fixture
def sandbox(browser, tmp_path, request):
    """A fresh `thirteen sandbox`, open in the browser. Its last look is left in the test's folder.

    An indirect parameter gives the command more arguments.
    """
    errors = []
    with thirteen("sandbox", "--port", "0", *getattr(request, "param", ()), is_seeded=True) as process:
        page = browser.new_page(viewport={"width": 1600, "height": 900}, reduced_motion="reduce")
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(announced_url(process))
        yield Sandbox(page)
        page.screenshot(path=tmp_path / "sandbox.png")
        page.close()
    assert errors == []
