"""Takes docs/table.webp from new deals: each game on the table page, and Thirteen's table in the chat too."""

import re
from io import BytesIO

from PIL import Image

from tests.browser.app import App
from tests.browser.chat_moves import NO_INSTANT_WINS, play_or_pass
from tests.browser.chromium import launched
from tests.browser.phones import Sandbox
from tests.infra.sandbox.command import ROOT, announced_url, thirteen

TABLE_CATCHES_UP_MS = 5000


def against_computers(phone, command, moves):
    phone.switch_chat()
    phone.say(command)
    app = App(phone.open_app_from_menu(), phone.page)
    if app.wait_for(app.find(".lobby, .deal")).get_attribute("class") == "lobby":
        app.tap(app.find(".way-on .best"))
    for _ in range(moves):
        app.move()
    return app


def main():
    with thirteen("sandbox", "--port", "0") as process, launched() as browser:
        page = browser.new_page(viewport={"width": 1600, "height": 900}, reduced_motion="reduce")
        page.emulate_media(color_scheme="dark")
        page.clock.install()
        page.goto(announced_url(process))
        sandbox = Sandbox(page)
        chi, dev = sandbox.phones("Chi", "Dev")
        apps = [against_computers(chi, "/rummy", moves=3), against_computers(dev, "/house", moves=3)]
        lobby_taps = ["Add computer", "Add computer", *NO_INSTANT_WINS]
        an, binh = sandbox.seat("/thirteen", ["An", "Binh"], lobby_taps)
        for moves in range(20):
            mover = an if an.is_to_move() else binh
            plays = an.keys(re.compile("^Play"))
            advised = plays.and_(page.locator('[data-style="success"]'))
            if moves and mover is an and plays.count() >= 2 and advised.count():
                break
            play_or_pass(mover)
        page.wait_for_timeout(TABLE_CATCHES_UP_MS)
        for app in (App(an.open_app(), page), *apps):
            app.wait_for(app.my_turn)
        page.mouse.move(0, 0)
        phone = an.screen.bounding_box()
        phones = {"x": 0, "y": phone["y"] - 8, "width": 1600, "height": phone["height"] + 24}
        Image.open(BytesIO(page.screenshot(clip=phones))).save(ROOT / "docs" / "table.webp", quality=85)


if __name__ == "__main__":
    main()
