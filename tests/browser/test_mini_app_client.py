"""The phones' side of Telegram's Mini App protocol, with a page that only notes what it is told."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

LISTENER = """<script>
  const heard = {};
  const post = (eventType, eventData) => parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  onmessage = ({ data }) => {
    const { eventType, eventData } = JSON.parse(data);
    heard[eventType] = eventData ?? {};
  };
  post("web_app_ready");
</script>
<button style="margin: 300px 0 0 280px" onclick="this.textContent = innerWidth">Tap</button>"""


class App:
    def __init__(self, phone):
        phone.open_app_from_menu()
        self.frame = phone.app_frame()

    def post(self, event, **data):
        self.frame.evaluate("([event, data]) => post(event, data)", [f"web_app_{event}", data])

    def hears(self, event):
        self.frame.wait_for_function("(event) => heard[event]", arg=event, polling=20)
        return self.frame.evaluate("(event) => [heard[event], delete heard[event]][0]", event)


def stand_in_for_the_page(sandbox):
    sandbox.page.route(
        lambda url: urlsplit(url).path == "/app/",
        lambda route: route.fulfill(content_type="text/html", body=LISTENER),
    )


@pytest.mark.parametrize(
    ("sandbox", "chat", "parameter"),
    [((), "Card night", "tgWebAppStartParam"), (["--no-main-app"], "Thirteen", "startapp")],
    indirect=["sandbox"],
)
def test_open_table_leads_to_a_page_that_the_bot_answers(sandbox, chat, parameter):
    stand_in_for_the_page(sandbox)
    an, binh = sandbox.phones("An", "Binh")
    an.say("/thirteen")
    binh.open_app()
    table = binh.app_frame().evaluate(
        """async (parameter) => {
          const key = new URLSearchParams(location.search).get(parameter);
          const authorization = `tma ${new URLSearchParams(location.hash.slice(1)).get("tgWebAppData")}`;
          return (await fetch(`../api/table/${key}`, { headers: { authorization } })).json();
        }""",
        parameter,
    )
    assert (table["hand"], table["over"]) == ([], False)
    binh.close_app()
    binh.expect_chat(chat)


def test_a_phone_speaks_as_telegrams_client_does(sandbox):
    page = sandbox.page
    stand_in_for_the_page(sandbox)
    an, binh = sandbox.phones("An", "Binh")
    app, other = App(an), App(binh)

    address = urlsplit(app.frame.evaluate("location.href"))
    launch = {name: value for name, [value] in parse_qs(address.fragment).items()}
    assert address.netloc != urlsplit(page.url).netloc
    assert json.loads(parse_qs(launch["tgWebAppData"])["user"][0])["first_name"] == "An"
    assert json.loads(launch["tgWebAppThemeParams"])["bg_color"] == "#ffffff"

    app.post("request_viewport")
    viewport = app.hears("viewport_changed")
    assert app.frame.evaluate("[innerWidth, innerHeight]") == [360, viewport["height"]]
    page.set_viewport_size({"width": 1600, "height": 800})
    app.frame.wait_for_function(
        "(was) => heard.viewport_changed?.height === was - 100", arg=viewport["height"]
    )
    app.post("request_safe_area")
    assert app.hears("safe_area_changed") == {"top": 0, "bottom": 14, "left": 0, "right": 0}
    page.locator("#theme").click()
    assert app.hears("theme_changed")["theme_params"]["bg_color"] == "#1e2a36"

    app.post("trigger_haptic_feedback", type="notification", notification_type="success")
    app.post("trigger_haptic_feedback", type="impact", impact_style="heavy")
    app.post("set_header_color", color="#114433")
    expect(an.mini_app.locator(".app-bar")).to_have_css("background-color", "rgb(17, 68, 51)")
    app.post("setup_back_button", is_visible=True)
    an.press_back()
    assert app.hears("back_button_pressed") == {}
    assert (an.haptics(), binh.haptics()) == (["success", "heavy"], [])

    page.set_viewport_size({"width": 1280, "height": 720})  # which shrinks the phones
    an.app.get_by_role("button").click()
    expect(an.app.get_by_role("button")).to_have_text("360")

    an.minimise_app()
    assert app.hears("visibility_changed") == {"is_visible": False}
    an.say("/help")
    an.restore_app()
    assert app.hears("visibility_changed") == {"is_visible": True}
    an.close_app()
    other.post("open_tg_link", path_full="/ThirteenBot?start=help")
    expect(binh.messages.first).to_contain_text("/start")
    other.post("close")
    expect(page.locator(".mini-app")).to_have_count(0)
    an.switch_chat()
    an.screen.get_by_role("button", name="Commands").click()
    expect(an.screen.get_by_role("button", name="/help")).to_be_visible()
