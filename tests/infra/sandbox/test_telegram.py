import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from infra.sandbox.telegram import METHODS
from tests.botapi import check_call, check_type, methods

GO = {"text": "Go", "callback_data": "go"}
KEYBOARD = {"inline_keyboard": [[GO]]}


def result(reply):
    status, body = reply
    assert status == 200, body
    return body["result"]


def refusal(reply):
    status, body = reply
    assert (body["ok"], body["error_code"]) == (False, status)
    return body["description"].removeprefix("Bad Request: ")


def texts(messages):
    return [message.text for message in messages]


@pytest.fixture
def send(telegram, group):
    return lambda text="Hi", **more: telegram.call("sendMessage", {"chat_id": group.id, "text": text, **more})


@pytest.fixture
def table(telegram, send, an, group, wait):
    result(send("Table", reply_markup=KEYBOARD))
    return telegram.seen_by(an, group)[-1]


@pytest.fixture
def tap(telegram, table):
    return lambda person: telegram.tap(person, table, "Go")["callback_query"]["id"]


@pytest.fixture
def whisper(send, tap):
    def whisper(person, query=None, **more):
        wanted = {"receiver_user_id": person.id, "callback_query_id": query or tap(person)}
        return send("Hand", ephemeral_message_parameters=wanted, **more)

    return whisper


@pytest.fixture
def hand(whisper, an, group):
    """The parameters that name an ephemeral message of An's."""
    sent = result(whisper(an, reply_markup=KEYBOARD))
    return {
        "chat_id": group.id,
        "receiver_user_id": an.id,
        "ephemeral_message_id": sent["ephemeral_message_id"],
    }


def test_form_strings_are_decoded_but_text_is_left_alone(telegram, group):
    form = {"chat_id": str(group.id), "text": "13", "protect_content": "true"}
    result(telegram.call("sendMessage", {**form, "reply_markup": json.dumps(KEYBOARD)}))
    method, params, status, _ = telegram.calls[-1]
    assert (method, status) == ("sendMessage", 200)
    assert params == {"chat_id": group.id, "text": "13", "protect_content": True, "reply_markup": KEYBOARD}


@pytest.mark.parametrize(
    ("params", "expected"),
    [
        ({"text": " \n"}, "message text is empty"),
        ({"text": "x" * 4097}, "message is too long"),
        ({"text": "a < b", "parse_mode": "HTML"}, "can't parse entities"),
        ({"chat_id": 5}, "chat not found"),
        ({"message_thread_id": 7}, "message thread not found"),
        ({"reply_parameters": {"message_id": 99}}, "message to be replied not found"),
        ({"reply_markup": "{"}, "can't parse reply markup"),
        ({"reply_markup": {"inline_keyboard": [GO]}}, "Array of Arrays"),
        ({"reply_markup": {"inline_keyboard": [[GO] * 9]}}, "reply markup is too long"),
        ({"reply_markup": {"inline_keyboard": [[GO]] * 101}}, "reply markup is too long"),
        ({"reply_markup": {"inline_keyboard": [[{"text": "Go"}]]}}, "Text buttons are unallowed"),
        ({"reply_markup": {"inline_keyboard": [[{**GO, "style": "red"}]]}}, "Invalid button style"),
        ({"reply_markup": {"inline_keyboard": [[{**GO, "callback_data": ""}]]}}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": {"inline_keyboard": [[{**GO, "callback_data": "♥" * 22}]]}}, "BUTTON_DATA_INVALID"),
    ],
)
def test_a_bad_message_is_refused_and_never_seen(telegram, send, an, group, params, expected):
    assert expected in refusal(send(**params))
    assert telegram.seen_by(an, group) == []


def test_length_is_counted_after_markup(send):
    assert len(result(send(f"<b>{'&lt;' * 4096}</b>", parse_mode="HTML"))["text"]) == 4096


def test_an_unknown_method_is_404(telegram):
    assert telegram.call("sendCards")[0] == 404


def test_edits(telegram, table, an, group):
    where = {"chat_id": group.id, "message_id": table.id}
    same = {**where, "text": "Table", "reply_markup": KEYBOARD}
    assert refusal(telegram.call("editMessageText", same)).startswith("message is not modified")
    result(telegram.call("editMessageReplyMarkup", where))
    assert telegram.seen_by(an, group)[0].buttons == []
    telegram.delete(table)
    assert refusal(telegram.call("editMessageText", same)) == "message to edit not found"


def test_a_message_can_be_deleted_for_48_hours(telegram, wait, send, group):
    first, second = ({"chat_id": group.id, "message_id": result(send())["message_id"]} for _ in range(2))
    wait(48 * 3600)
    assert result(telegram.call("deleteMessage", first))
    assert refusal(telegram.call("deleteMessage", first)) == "message to delete not found"
    wait(1)
    assert refusal(telegram.call("deleteMessage", second)) == "message can't be deleted"


def test_a_tap_is_answered_once_briefly_and_soon(telegram, tap, an, wait):
    def answer(query, **more):
        return telegram.call("answerCallbackQuery", {"callback_query_id": query, **more})

    query, late = tap(an), tap(an)
    assert refusal(answer(query, text="x" * 201)) == "MESSAGE_TOO_LONG"
    assert refusal(answer(query, url="https://t.me/OtherBot?start=x")) == "URL_INVALID"
    assert telegram.answer_to(query) is None
    result(answer(query, text="Done", show_alert=True))
    assert telegram.answer_to(query) == ("Done", True, None)
    assert refusal(answer(query)).startswith("query is too old")
    wait(16)
    assert refusal(answer(late)).startswith("query is too old")


def test_only_its_receiver_sees_an_ephemeral_message(telegram, whisper, an, binh, group):
    sent = result(whisper(an))
    assert (sent["message_id"], sent["receiver_user"]["id"]) == (0, an.id)
    assert texts(telegram.seen_by(an, group)) == ["Table", "Hand"]
    assert texts(telegram.seen_by(binh, group)) == ["Table"]


def test_an_ephemeral_message_needs_a_fresh_tap_by_its_receiver(
    telegram, send, whisper, tap, an, binh, group, wait
):
    query = tap(an)
    assert refusal(send(ephemeral_message_parameters={"receiver_user_id": an.id})) == "BOT_NOT_ADMIN"
    assert refusal(whisper(binh, query)) == "RECEIVER_ID_INVALID"
    wait(16)
    assert refusal(whisper(an, query)).startswith("query is too old")
    telegram.make_admin(telegram.bot, group)
    assert result(send(ephemeral_message_parameters={"receiver_user_id": binh.id}))["message_id"] == 0


def test_an_ephemeral_command_can_be_answered_for_15_seconds(telegram, send, an, binh, group, wait):
    command = telegram.say(an, group, "/hand", ephemeral=True)["message"]
    assert command["receiver_user"]["id"] == telegram.bot.id
    reply = {
        "ephemeral_message_parameters": {"receiver_user_id": an.id},
        "reply_parameters": {"ephemeral_message_id": command["ephemeral_message_id"]},
    }
    result(send(**reply))
    assert telegram.seen_by(binh, group) == []
    wait(16)
    assert refusal(send(**reply)) == "REPLY_TO_INVALID"


def test_the_mistakes_that_publish_a_hand_do_so_here(telegram, send, whisper, tap, an, binh, group):
    send("Misspelt", ephemeral_parameters={"receiver_user_id": an.id, "callback_query_id": tap(an)})
    send("Bare reply", reply_parameters={"ephemeral_message_id": 1})
    telegram.knows_ephemeral = False
    whisper(an)
    assert texts(telegram.seen_by(binh, group)) == ["Table", "Misspelt", "Bare reply", "Hand"]


def test_ephemeral_edits(telegram, hand, an, group, wait):
    def edit(text):
        return telegram.call("editEphemeralMessageText", {**hand, "text": text})

    assert refusal(edit("x" * 1025)) == "MEDIA_CAPTION_TOO_LONG"
    assert result(edit("Cards")) is result(edit("Cards")) is True
    assert telegram.seen_by(an, group)[-1].buttons == []
    telegram.late_edit_after = 20
    wait(21)
    assert refusal(edit("Late")) == "MESSAGE_NOT_FOUND"


def test_an_ephemeral_id_is_used_again(telegram, hand, whisper, an):
    result(telegram.call("deleteEphemeralMessage", hand))
    assert refusal(telegram.call("deleteEphemeralMessage", hand)) == "MESSAGE_NOT_FOUND"
    assert result(whisper(an))["ephemeral_message_id"] == hand["ephemeral_message_id"]


def test_a_restarted_app_loses_its_hand_and_the_bot_cannot_tell(telegram, hand, an, group):
    telegram.restart_app(an)
    result(telegram.call("editEphemeralMessageText", {**hand, "text": "Cards"}))
    assert texts(telegram.seen_by(an, group)) == ["Table"]


def test_a_group_takes_twenty_calls_in_a_sliding_minute(telegram, table, send, whisper, an, wait):
    wait(10)
    assert [send()[0] for _ in range(20)] == [200] * 19 + [429]
    assert whisper(an)[1]["parameters"] == {"retry_after": 50}
    telegram.ephemerals_count = False
    result(whisper(an))
    wait(50)
    assert [send()[0], send()[0]] == [200, 429]
    telegram.group_limit = None
    result(send())


@pytest.mark.parametrize("limit", ["chat_limit", "overall_limit"])
def test_limits_by_the_second(telegram, send, wait, limit):
    setattr(telegram, limit, 2)
    assert [send()[0] for _ in range(3)] == [200, 200, 429]
    wait(1)
    result(send())


def test_a_private_chat_opens_with_a_deep_link_and_shuts_with_a_block(telegram, send, an):
    assert refusal(send(chat_id=an.id)) == "Forbidden: bot can't initiate conversation with a user"
    with pytest.raises(ValueError, match="not a deep link"):
        telegram.follow(an, "https://t.me/ThirteenBot?start=a:b")
    assert telegram.follow(an, "https://t.me/ThirteenBot?start=a-1")["message"]["text"] == "/start a-1"
    result(send(chat_id=an.id))
    telegram.block_bot(an)
    assert refusal(send(chat_id=an.id)) == "Forbidden: bot was blocked by the user"


def test_a_muted_or_kicked_bot_cannot_speak(telegram, send, an, group):
    telegram.mute_bot(group)
    assert refusal(send()).startswith("not enough rights")
    telegram.kick_bot(group)
    assert refusal(send()) == "Forbidden: bot was kicked from the supergroup chat"
    assert telegram.say(an, group, "/thirteen") is None
    telegram.add_bot(group)
    result(send())


def test_topics(telegram, send, an):
    forum = telegram.group("Forum", [an], forum=True)
    assert telegram.say(an, forum, "/thirteen", topic=7)["message"]["is_topic_message"]
    result(send("Here", chat_id=forum.id, message_thread_id=7))
    result(send("General", chat_id=forum.id))
    assert texts(telegram.seen_by(an, forum, 7)) == ["/thirteen", "Here"]
    forum.topics[7] = False
    assert refusal(send(chat_id=forum.id, message_thread_id=7)) == "TOPIC_CLOSED"


def test_a_plain_reply_has_a_thread_but_no_topic(telegram, table, an, group):
    message = telegram.say(an, group, "nice", reply_to=table)["message"]
    assert message["message_thread_id"] == table.id
    assert "is_topic_message" not in message


def test_a_commenter_sees_only_what_replies_into_the_thread(telegram, send, an, group):
    post = telegram.channel_post(group, "News")
    comment = telegram.say(an, group, "/help", topic=post.id)["message"]
    assert comment["reply_to_message"]["is_automatic_forward"]
    check_type("Message", comment)
    result(send("Outside"))
    inside = result(send("Inside", reply_parameters={"message_id": comment["message_id"]}))
    assert inside["message_thread_id"] == post.id
    assert texts(telegram.seen_by(an, group, post.id)) == ["/help", "Inside"]
    assert refusal(send(message_thread_id=post.id)) == "message thread not found"


def test_only_a_supergroup_counts_its_own_messages(telegram, an, group):
    small, private = telegram.group("Small", [an], supergroup=False), telegram.private_chat(an)
    said = [telegram.say(an, chat, "/help") for chat in (small, private, group, small, group)]
    assert [update["message"]["message_id"] for update in said] == [1, 2, 1, 3, 2]


def test_slow_mode_holds_up_only_new_messages(telegram, wait, send, group):
    group.slow_mode = 300
    first = result(send())
    wait(20)
    assert send()[1]["parameters"] == {"retry_after": 280}
    result(
        telegram.call(
            "editMessageText", {"chat_id": group.id, "message_id": first["message_id"], "text": "x"}
        )
    )
    wait(280)
    result(send())


def test_a_held_send_lands_late(telegram, wait, send):
    before = result(send())["date"]
    telegram.holds_sends, telegram.sleep = 8, wait
    assert result(send())["date"] == before + 8


def test_migration_puts_old_messages_out_of_reach(telegram, send, an):
    chat = telegram.group("Small", [an], supergroup=False)
    old_id = chat.id
    edit = {"message_id": result(send(chat_id=old_id))["message_id"], "text": "New"}
    farewell, welcome = (update["message"] for update in telegram.migrate(chat))
    assert (farewell["chat"]["id"], farewell["migrate_to_chat_id"]) == (old_id, chat.id)
    assert (welcome["chat"]["id"], welcome["migrate_from_chat_id"]) == (chat.id, old_id)
    assert send(chat_id=old_id)[1]["parameters"] == {"migrate_to_chat_id": chat.id}
    for chat_id in (old_id, chat.id):
        assert refusal(telegram.call("editMessageText", {"chat_id": chat_id, **edit})).endswith("not found")


def test_privacy_mode(telegram, an, group):
    def heard():
        said = ["hello", "/thirteen", "/Thirteen@thirteenbot party", "/thirteen@OtherBot"]
        return [telegram.say(an, group, text) is not None for text in said]

    assert heard() == [False, True, True, False]
    group.other_bot_spoke_last = True
    assert heard() == [False, False, True, False]
    assert telegram.say(an, group, "/thirteen", ephemeral=True)
    telegram.privacy = False
    assert all(heard())


def test_updates_wait_until_confirmed_and_not_behind_a_webhook(telegram, an, group):
    update = telegram.say(an, group, "/thirteen")
    telegram.enqueue(update)
    result(telegram.call("setWebhook", {"url": "https://bot.invalid/", "allowed_updates": ["message"]}))
    assert telegram.call("getUpdates")[0] == 409
    assert telegram.add_bot(group) is None
    result(telegram.call("deleteWebhook"))
    assert result(telegram.call("getUpdates")) == result(telegram.call("getUpdates")) == [update]
    assert result(telegram.call("getUpdates", {"offset": update["update_id"] + 1})) == []


def test_a_menu_follows_scope_and_language(telegram, an, binh, group):
    def publish(name, **more):
        return telegram.call("setMyCommands", {"commands": [{"command": name, "description": "d"}], **more})

    assert refusal(publish("Thirteen")) == "BOT_COMMAND_INVALID"
    publish("anywhere")
    publish("english", scope={"type": "all_group_chats"})
    publish("viet", scope={"type": "all_group_chats"}, language_code="vi")
    places = [(an, telegram.private_chat(an)), (an, group), (binh, group)]
    assert [telegram.menu(*place)[0]["command"] for place in places] == ["anywhere", "english", "viet"]


def test_a_fault_replies_in_place_of_the_call(telegram, send, an, group):
    telegram.fault = lambda method, params: {"ok": False, "error_code": 502, "description": "Bad Gateway"}
    assert refusal(send()) == "Bad Gateway"
    assert telegram.calls[-1].status == 502
    assert telegram.seen_by(an, group) == []


def test_threads_share_the_limit_exactly(send, wait):
    with ThreadPoolExecutor(8) as pool:
        statuses = [status for status, _ in pool.map(send, ["Hi"] * 100)]
    assert statuses.count(200) == 20


def test_updates_match_the_schema(telegram, table, hand, an, binh, group):
    small = telegram.group("Small", [an], supergroup=False)
    forum = telegram.group("Forum", [an], forum=True)
    updates = [
        telegram.tap(an, telegram.seen_by(an, group)[-1], "Go"),
        telegram.say(an, group, "/hand", ephemeral=True),
        telegram.say(an, group, "/end", anonymous=True, reply_to=table),
        telegram.edit(telegram.seen_by(an, group)[-1], "/help"),
        telegram.say(an, forum, "/thirteen", topic=7),
        telegram.follow(an, "https://t.me/ThirteenBot?start=x"),
        telegram.block_bot(an),
        *(change(group) for change in (telegram.mute_bot, telegram.kick_bot, telegram.add_bot)),
        telegram.make_admin(telegram.bot, group),
        telegram.leave(binh, group),
        telegram.join(binh, group),
        *telegram.migrate(small),
    ]
    telegram.delete(table)
    updates.append(telegram.tap_data(an, table, "anything"))
    assert updates[-1]["callback_query"]["message"]["date"] == 0
    for update in updates:
        check_type("Update", update)


def test_replies_match_the_schema(telegram, table, send, whisper, an, binh, group):
    html = '<a href="tg://user?id=1">An</a> <tg-time unix="5" format="r">soon</tg-time>'
    check_type("Message", result(send(html, parse_mode="HTML", reply_parameters={"message_id": table.id})))
    check_type("Message", result(whisper(an, protect_content=True, reply_markup=KEYBOARD)))
    check_type("User", result(telegram.call("getMe")))
    check_type("WebhookInfo", result(telegram.call("getWebhookInfo")))
    for person in (an, binh, telegram.person("Stranger")):
        member = telegram.call("getChatMember", {"chat_id": group.id, "user_id": person.id})
        check_type("ChatMember", result(member))
    for call in telegram.calls:
        check_call(call.method, call.params)
    assert METHODS.keys() - methods().keys() == {"setMySettings"}  # newer than the schema


@pytest.mark.parametrize(
    ("method", "params", "complaint"),
    [
        ("sendCards", {}, "not a Bot API method"),
        ("sendMessage", {"chat_id": 1}, "text is missing"),
        ("sendMessage", {"chat_id": True, "text": "x"}, "chat_id is not of type"),
        ("sendMessage", {"chat_id": 1, "text": "x", "receiver_user_id": 1}, "receiver_user_id is unknown"),
        ("editMessageText", {"reply_markup": {"inline_keyboard": [[{"text": 3}]]}}, r"\[0\].text is not"),
        ("getMyCommands", {"scope": {"type": "groups"}}, "scope.type is not"),
        ("getMyCommands", {"scope": {}}, "scope.type is missing"),
        ("sendMessage", {"chat_id": 1, "text": "x", "parse_mode": None}, "parse_mode is not of type"),
        ("sendMessage", {"chat_id": 1, "text": "x", "parse_mode": {}}, "parse_mode is not of type"),
        ("sendMessage", {"chat_id": 1, "text": "x", "message_thread_id": "2"}, "thread_id is not of type"),
        ("sendMessage", {"chat_id": 1, "text": "x", "ephemeral_message_parameters": {}}, "id is missing"),
        ("deleteEphemeralMessage", {"chat_id": 1, "message_id": 2}, "message_id is unknown"),
        ("sendPhoto", {"chat_id": 1, "photo": b"bytes"}, "photo is not a file"),
    ],
)
def test_the_schema_check_can_fail(method, params, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_call(method, params)
