"""The sandbox page in a player's terms. Nothing here knows a game."""

import re

from playwright.sync_api import expect

# A pattern, because Playwright matches a string in any case, and so would find a mention too.
YOUR_TURN = re.compile("Your turn")


class Sandbox:
    def __init__(self, page):
        self.page = page

    def phones(self, *names):
        return [Phone(self.page, name) for name in names]

    def seat(self, command, names, lobby_taps=()):
        """The first person opens a lobby, the others join, and the first makes `lobby_taps` and deals."""
        host, *guests = phones = self.phones(*names)
        host.say(command)
        for guest in guests:
            guest.tap("Join")
        for label in lobby_taps:
            host.tap(label)
        host.tap("Deal")
        for phone in phones:
            if not phone.hand.count():
                phone.tap("My hand")
        return phones

    def play_match(self, phones, move, most_taps=1000):
        """Call `move(phone)` for whoever's turn it is, until a rematch is offered, and count the moves."""
        host, moves = phones[0], 0
        turns = self.page.locator(".message:visible", has_text=YOUR_TURN)
        endings = host.keys(re.compile("Next deal|Rematch"))
        for _ in range(most_taps):
            turns.or_(endings).first.wait_for()
            mover = next((phone for phone in phones if phone.is_to_move()), None)
            if mover:
                move(mover)
                moves += 1
            elif host.keys("Rematch").count():
                return moves
            else:
                host.tap("Next deal")
        raise AssertionError("the match did not end")


class Phone:
    def __init__(self, page, name):
        self.page = page
        self.name = name
        self.screen = page.locator(f'.phone[aria-label="{name}\'s phone"]')
        self.chat = self.screen.locator(".chat:not([hidden])")
        self.messages = self.chat.locator(".message")
        self.hand = self.chat.locator(".message.ephemeral:not(.own)").last
        self.result = self.messages.filter(has_text="Seed:").last
        self.toast = self.screen.get_by_role("status")
        self.alert = self.screen.get_by_role("alertdialog")
        self.mini_app = self.screen.locator(".mini-app")
        self.app = self.mini_app.frame_locator("iframe")

    def keys(self, label):
        return self.chat.locator(
            ".key", has_text=re.compile(re.escape(label)) if isinstance(label, str) else label
        )

    def is_to_move(self):
        return self.messages.filter(has_text=YOUR_TURN).count() > 0

    def say(self, text):
        self.screen.get_by_role("textbox").fill(text)
        self.click(self.screen.get_by_role("button", name="Send", exact=True))

    def tap(self, label):
        """Tap the newest button whose label contains this text."""
        self.click(self.keys(label).last)

    def click(self, target):
        """Click, and wait until the page shows what the bot made of it."""
        target.click()
        self.page.wait_for_function("() => document.body.ariaBusy !== 'true'")

    def switch_chat(self):
        self.screen.locator(".switch").click()

    def open_app(self, label="Open table"):
        """Tap the button, and another if it leads to the private chat. Gives the page inside the phone."""
        self.tap(label)
        if not self.mini_app.count():
            self.click(self.chat.locator(".key.app").last)
        return self._ready_app()

    def open_app_from_menu(self):
        """Tap the menu button of the private chat, and give the page inside the phone."""
        if not self.screen.locator(".app-button").is_visible():
            self.switch_chat()
        self.click(self.screen.locator(".app-button"))
        return self._ready_app()

    def _ready_app(self):
        expect(self.mini_app).not_to_have_attribute("aria-busy", "true")  # until it sends web_app_ready
        return self.app

    def app_frame(self):
        """The page as a Playwright frame, to evaluate scripts in."""
        return self.mini_app.locator("iframe").element_handle().content_frame()

    def close_app(self):
        """While the page shows Telegram's back button, that hides Close until it is minimised."""
        if self.mini_app.locator(".app-back").is_visible():
            self.minimise_app()
        self.mini_app.locator(".app-close").click()

    def minimise_app(self):
        self.mini_app.locator(".app-minimise").click()

    def restore_app(self):
        self.mini_app.locator(".app-restore").click()

    def press_back(self):
        self.mini_app.locator(".app-back").click()

    def haptics(self):
        """Each vibration since the page opened, such as "success", "heavy" or "selection_change"."""
        return self.mini_app.locator(".haptic").get_attribute("data-felt").split()

    def expect_chat(self, title):
        expect(self.screen.locator(".title")).to_have_text(title)
