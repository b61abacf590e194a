"""Six people who send any command, tap any button that they see, use the page, and go away for days."""

import re
from collections import Counter
from contextlib import contextmanager
from itertools import count
from random import Random

from bot.app.declarations import COMMANDS
from bot.app.documents import chat_key
from bot.app.replies import held_back
from bot.chat.buttons import Press, Verb
from bot.games import GAME_COMMANDS
from bot.table.choices import Pace
from bot.table.clock import WARNING_AFTER
from bot.table.venues import HOUR
from bot.text import LANGUAGES, speaking
from engine import GAMES
from engine.ramee import DROP
from tests.pages import WITH_PAGE, Page, actions_in, http
from tests.room import Player, link_in, open_room
from tests.transcripts.test_matches import COSTLY_DROP
from tests.transcripts.test_start_afresh import NEWER, spoil
from tests.transcripts.test_tables import deal_another
from tests.walk import promises
from tests.walk.promises import Step

PEOPLE = 6
MESSAGES_IN_SIGHT = 4
FIRST_TAPS = 10
"""So that an opening's buttons are tried before other messages bury them."""
PAUSES = (3, 30, 70, 300, 2 * HOUR, 8 * HOUR, 26 * HOUR, 75 * HOUR)
ERASED_WITHIN = HOUR


def _name(number):
    """No such name is part of another, or of anything else that is stored."""
    return f"Zq{number}x"


def a_waiting_list(room):
    an = room.start("/thirteen party").players[0]
    an.say("/remove")
    an.say("/settings")


def a_chance_to_rejoin(room):
    out = room.start("/rummy 201", seated=3, choices=[*COSTLY_DROP, *["+10"] * 9]).mover
    out.play(DROP)
    room.play_deal(think=0)
    out.tap("Next deal")


def a_daily_and_a_link(room):
    an, binh, chi = (player.in_private() for player in room.players[:3])
    binh.say("/daily")
    link = link_in(an.say("/invite rummy")[-1])
    for guest in (binh, chi):
        guest.follow(link)
    an.tap("Rules ▾")


def a_match_left_for_weeks(room):
    room.start("/rummy", seated=2, choices=["Pace: "] * 3).mover.play(DROP)
    room.now += WARNING_AFTER
    room.wait(60)


def a_lobby_after_a_rollback(room):
    spoil(room, chat_key(room.players[0].id, "table#0"), NEWER)
    room.players[0].in_private().say("/table")
    room.open_lobby("/tienlen", seated=2, computers=1, choices=["House rules"])


def a_further_table(room):
    room.start("/tienlen north", seated=2)
    deal_another(room, *room.players[2:], command="/house")
    room.wait(10)


def a_slow_game(room):
    room.start("/tienlen slow", seated=3)


OPENINGS = (
    a_waiting_list,
    a_chance_to_rejoin,
    a_daily_and_a_link,
    a_match_left_for_weeks,
    a_lobby_after_a_rollback,
    a_further_table,
    a_slow_game,
)
"""Places that chance alone would seldom reach."""


@contextmanager
def walking(seed, tried=None):
    """`tried` counts each command and each kind of button, and may be shared between walks."""
    env = {} if seed % 4 == 1 else WITH_PAGE  # some buttons are there only when no page is
    with open_room(PEOPLE, seed=seed, names=[*map(_name, range(PEOPLE))], env=env) as room:
        for player in room.players:
            player.in_private().say("/start")
        OPENINGS[seed % len(OPENINGS)](room)
        walker = Walk(room, Random(seed), Counter() if tried is None else tried)
        try:
            yield walker
        except Exception as error:
            error.add_note("\n".join([f"The walk of seed {seed} ended:", *walker.story[-25:]]))
            raise


def walk(seed, steps, tried=None):
    with walking(seed, tried) as walker:
        for _tap in range(FIRST_TAPS):
            walker.tap()
        for _step in range(steps):
            walker.step()
        walker.finish()


class Walk:
    def __init__(self, room, random, tried):
        self.room, self.random, self.tried = room, random, tried
        self.people, self.story = list(room.players), []
        self._numbers, self._told_at, self._forgotten = count(PEOPLE), {}, {}
        self._links = []

    def step(self):
        acts = {
            self.tap: 12,
            self.command: 5,
            self.use_page: 2,
            self.play_on: 2,
            self.paste: 0.5,
            self.wait: 0.7,
        }
        self.wait(self.random.choice((1, 2, 5)))
        self.random.choices(list(acts), acts.values())[0]()

    def finish(self):
        """Everybody asks to be forgotten, and leaves whatever is still on."""
        for private in [player.in_private() for player in self.people]:
            self.say(private, "/forget")
            self._tap(private, private.sees[-1], private.sees[-1].buttons[0][0])
        for person in self._forgotten:
            for stored in promises.tables(self.room.now).values():
                if stored.table.is_on and stored.table.has_person(person.id):
                    Page(self.room, person, str(stored.page_key)).post("leave")
        self.wait(ERASED_WITHIN)
        assert not self._forgotten
        for call in self.room.telegram.calls:
            is_plain_post = call.method == "sendMessage" and "ephemeral_message_parameters" not in call.params
            assert not (is_plain_post and call.status == 400), f"Telegram would not take {call}"

    def _rarest(self, options, kind):
        """Mostly what has been tried least."""
        weights = [1 / (0.1 + self.tried[kind(each)]) ** 2 / n for each, n in _with_twins(options, kind)]
        (chosen,) = self.random.choices(options, weights)
        self.tried[kind(chosen)] += 1
        return chosen

    def _chats(self):
        return [where for player in self.people for where in (player, player.in_private())]

    def command(self):
        name, where = self._rarest(list(COMMANDS), "/{}".format), self.random.choice(self._chats())
        presets = GAMES[GAME_COMMANDS[name].game].presets if name in GAME_COMMANDS else GAME_COMMANDS
        words = self.random.choice([*presets, *Pace, self.random.choice(self.people).name])
        # The link that adds the bot to a group sends a /start with a word, which the greeting answers.
        self.say(where, f"/{name} {words}" if self.random.random() < 0.2 and name != "start" else f"/{name}")

    def paste(self):
        if self._links:
            self.say(self.random.choice(self.people).in_private(), self.random.choice(self._links[-2:]))

    def tap(self):
        keys = [
            (where, message, button)
            for where in self._chats()
            for message in where.sees[-MESSAGES_IN_SIGHT:]
            for row in message.buttons
            for button in row
            if "callback_data" in button or "?start=" in button.get("url", "")
        ]
        if keys:
            self._tap(*self._rarest(keys, lambda key: _kind_of(key[2])))

    def play_on(self):
        """Up to a whole deal, by the page's first move."""
        playing = [stored.id for stored in promises.tables(self.room.now).values() if stored.table.mover]
        table = playing and self.random.choice(playing)
        for _move in range(self.random.choice((1, 3, 60)) * bool(table)):
            stored = promises.tables(self.room.now)[table]
            mover = stored.table.mover
            if not (player := next((each for each in self.people if mover and each.id == mover.id), None)):
                return
            page = Page(self.room, player.person, str(stored.page_key))
            seen = page.look()
            if not seen["moves"] or stored.table.clock.pause:
                return
            self._post(
                player, page, {"route": "move", "body": {"turn": seen["turn"], "move": seen["moves"][0]}}
            )
            if promises.tables(self.room.now)[table].table.mover not in stored.table.people:
                self.wait(1)

    def use_page(self):
        player = self.random.choice(self.people)
        page = Page(self.room, player.person, "to be asked for")
        if (found := http("GET", "/api/table", page.headers)).status == 200:
            page.key = found.json["key"]
            if offered := actions_in(page.look()):
                self._post(player, page, self._rarest(offered, lambda action: f"page {action['route']}"))

    def wait(self, seconds=None):
        seconds = seconds or self.random.choice(PAUSES)
        with self._watching(f"{seconds} s pass", Step()):
            self.room.wait(seconds)
        self._check_the_forgotten()

    def say(self, where, text):
        room, is_in_group = self.room, not where.chat.is_private
        addressed = re.sub(r"^/\w+", rf"\g<0>@{room.telegram.username}", text) if is_in_group else text
        is_ephemeral = room.telegram.is_ephemeral_command(where.person, where.chat, text)
        chats = (where, where.in_private())
        seen = {message.serial for chat in chats for message in chat.sees}
        with self._watching(
            f"{where.name} in {where.chat.type}: {text}", Step(where.id, names_rules=" " in text)
        ):
            where.say(addressed, ephemeral=is_ephemeral)
        new = [message for chat in chats for message in chat.sees if message.serial not in seen]
        assert new or (is_in_group and room.now - self._told_at.get(where.id, 0) < 60), "no answer"
        if any(message.text in _HELD_BACK for message in new):
            self._told_at[where.id] = room.now
        self._links += [link_in(message) for message in new if "?start=join" in message.text]

    def _tap(self, where, message, button):
        if "url" in button:
            self.say(where.in_private(), f"/start {button['url'].partition('start=')[2]}")
            return
        step = Step(where.id, button.get("style") == "danger" and "?" in message.text, "?" in message.text)
        with self._watching(f"{where.name} in {where.chat.type} taps {button}", step):
            assert where.tap(button, message), "no answer"
        press = Press.parse(button["callback_data"])
        if (press.verb, press.detail) == (Verb.FORGET, f"erase {where.id}"):
            self._replace(where)

    def _post(self, player, page, action):
        step = Step(player.id, "question" in action)
        with self._watching(f"{player.name} on the page: {action['route']} {action['body']}", step):
            reply = page.post(action["route"], **action["body"])
        assert reply.status == 200 or (reply.status < 500 and reply.json["reason"]), "no answer"

    def _replace(self, leaver):
        """Whoever is forgotten says no more, since anything that they did could store their name again."""
        telegram, group = self.room.telegram, self.room.chat
        self._forgotten[leaver.person] = self.room.now
        newcomer = Player(self.room, telegram.person(_name(next(self._numbers))), group)
        group.members[newcomer.id] = group.members[leaver.id]
        self.people = [newcomer if each.id == leaver.id else each for each in self.people]
        newcomer.in_private().say("/start")

    def _check_the_forgotten(self):
        now = self.room.now
        live = [stored.table for stored in promises.tables(now).values() if stored.table.is_on]
        for person, since in list(self._forgotten.items()):
            if any(table.has_person(person.id) for table in live):
                self._forgotten[person] = now
            elif now - since >= ERASED_WITHIN:
                assert not (left := promises.naming(person.name, now)), f"{person.name} is still in {left}"
                del self._forgotten[person]

    @contextmanager
    def _watching(self, what, step):
        self.story.append(what)
        before = promises.tables(self.room.now)
        yield
        for table, stored in promises.tables(self.room.now).items():
            if table in before:
                lost = list(promises.losses(before[table].table, stored.table, step))
                assert not lost, f"lost at table {table}: {lost}"


def _kind_of(button):
    return Press.parse(button["callback_data"]).verb if "callback_data" in button else "link"


def _with_twins(options, kind):
    """Each option with how many are of its kind, so that thirteen cards weigh as much as one Leave."""
    kinds = list(map(kind, options))
    counts = Counter(kinds)
    return [(option, counts[each]) for option, each in zip(options, kinds, strict=True)]


def _held_back_in(language):
    with speaking(language):
        return held_back()


_HELD_BACK = set(map(_held_back_in, LANGUAGES))
