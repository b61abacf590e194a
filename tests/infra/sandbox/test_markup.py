import pytest

from infra.sandbox.errors import ApiError
from infra.sandbox.markup import parse_html


def test_offsets_count_utf16_units_of_the_trimmed_text():
    text, entities = parse_html("\n 🤖 <b>Mai <I>&lt;3</I> </b>")
    assert text == "🤖 Mai <3"
    assert entities == [
        {"type": "bold", "offset": 3, "length": 6},
        {"type": "italic", "offset": 7, "length": 2},
    ]


def test_only_telegrams_escapes_are_read():
    assert parse_html("&amp;lt; &#x27;&#9829;&quot; &nbsp; a & b > c")[0] == "&lt; '♥\" &nbsp; a & b > c"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<a href="https://t.me/?a=>&amp;b">x</a>', {"type": "text_link", "url": "https://t.me/?a=>&b"}),
        ("<blockquote expandable>x</blockquote>", {"type": "expandable_blockquote"}),
        ("<span class='tg-spoiler'>x</span>", {"type": "spoiler"}),
        (
            '<tg-time unix="60" format="wDT">x</tg-time>',
            {"type": "date_time", "unix_time": 60, "date_time_format": "wDT"},
        ),
    ],
)
def test_attributes(html, expected):
    assert parse_html(html) == ("x", [{**expected, "offset": 0, "length": 1}])


@pytest.mark.parametrize(
    ("html", "problem"),
    [
        ("♥<br>", 'Unsupported start tag "br" at byte offset 3'),
        ("a <3", "Unclosed start tag"),
        ("<b>x", 'end tag corresponding to start tag "b"'),
        ("x</b>", "Unexpected end tag"),
        ("<b><i>x</b></i>", 'expected "</i>", found "</b>"'),
        ("<span>x</span>", "must have class"),
        ('<tg-time unix="1.5">x</tg-time>', "Invalid date format"),
        ('<tg-time unix="1" format="rt">x</tg-time>', "Invalid date format"),
    ],
)
def test_bad_markup_is_refused(html, problem):
    with pytest.raises(ApiError, match=f"can't parse entities: .*{problem}"):
        parse_html(html)
