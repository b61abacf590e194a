"""Takes docs/table.png from a new deal."""

import re

from tests.browser.chromium import launched
from tests.browser.phones import Sandbox
from tests.browser.test_thirteen import NO_INSTANT_WINS, play_or_pass
from tests.infra.sandbox.command import ROOT, announced_url, thirteen

TABLE_CATCHES_UP_MS = 5000


def main():
    with thirteen("sandbox", "--port", "0") as process, launched() as browser:
        page = browser.new_page(viewport={"width": 1600, "height": 1000})
        page.goto(announced_url(process))
        phones = Sandbox(page).seat("/thirteen", ["An", "Binh", "Chi", "Dev"], NO_INSTANT_WINS)
        for moves in range(20):
            mover = next(phone for phone in phones if phone.is_to_move())
            if moves >= 6 and mover.keys(re.compile("^Play")).count() >= 2 and mover.keys("Pass").count():
                break
            play_or_pass(mover)
        page.mouse.move(0, 0)
        page.wait_for_timeout(TABLE_CATCHES_UP_MS)
        page.screenshot(path=ROOT / "docs" / "table.png")


if __name__ == "__main__":
    main()
