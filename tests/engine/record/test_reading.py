import re
from random import Random

import pytest

from engine.record import RecordError, decode, read, write
from tests.engine.record.samples import forged, lines_of, refusal, text_of, with_line

RECORD = read(text_of("ramee/ramee"))
TEXT = write(RECORD, names=["Zoë", "Nguyễn"])
LATER_DEAL = lines_of("thirteen/classic-later-deal")
SEATS = next(number for number, line in enumerate(LATER_DEAL, 1) if line.startswith("seats"))
"""The number of the first line after the rules."""


def with_suits(symbols, after=""):
    return re.sub(r"(?<=[\dJQKA])[SCDH]\b", lambda suit: symbols["SCDH".index(suit[0])] + after, TEXT)


RETYPED = {
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "line separators": TEXT.replace("\n", "\u2028"),
    "blank lines": "\n" + TEXT.replace("\n", "\n\n"),
    "no last line end": TEXT.rstrip(),
    "two byte-order marks": f"\ufeff\ufeff{TEXT}",
    "spaces around": TEXT.replace("\n", " \t\n  "),
    "no-break spaces": TEXT.replace(" ", "\u00a0\u202f"),
    "direction marks": TEXT.replace("\n", "\u200e\n\u200b"),
    "comments": TEXT.replace("\n", " # so\n"),
    "upper case": TEXT.upper(),
    "lower case": TEXT.lower(),
    "suits": with_suits("♠♣♦♥"),
    "hollow suits and commas": with_suits("♤♧♢♡", ","),
    "emoji suits": with_suits("♠♣♦♥", "\ufe0f"),
    "text suits": with_suits("♠♣♦♥", "\ufe0e"),
    "full-width digits": TEXT.translate(str.maketrans("0123456789", "０１２３４５６７８９")),
    "minus signs": TEXT.replace("-", "−"),
}


@pytest.mark.parametrize("how", RETYPED)
def test_it_reads_the_same_however_it_is_typed(how):
    assert RETYPED[how] != TEXT
    assert read(decode(RETYPED[how].encode())) == RECORD


@pytest.mark.parametrize("start", ["", "\ufeff", "\r\n", "#Ā\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_it_reads_the_same_in_any_unicode_encoding(encoding, start):
    assert read(decode((start + RETYPED["emoji suits"]).encode(encoding))) == RECORD


def test_a_code_page_spoils_only_the_names():
    assert read(decode(TEXT.encode("cp1252", errors="replace"))) == RECORD


def test_line_numbers_count_comments_and_blank_lines_as_an_editor_does():
    with pytest.raises(RecordError, match=r"^line 7: "):
        read(TEXT.replace("game ramee", "game snap").replace("\n", "\r\n\r"))


@pytest.mark.parametrize(
    ("number", "line", "problem"),
    [
        (1, "Dear Sir", "this is not a record"),
        (1, "thirteen record 3", "reads versions 1 and 2 of the format, not '3'"),
        (2, "game snap", "'snap' is not one of thirteen"),
        (2, "game thirteen", "the mark that should end this line"),
        (2, "game \x1b[2J", "U+001B has no place"),
        (3, "preset far north", "'far north' is not a preset's name"),
        (3, "seats 3", "expected preset"),
        (5, "rule seats (2; 8)", "seats is set twice"),
        (SEATS, "seats 9", "'9' is not one of 2, 3"),
        (SEATS + 1, "first 3", "'3' is not one of 0, 1, 2"),
        (SEATS + 2, "last_winner -1", "'-1' is not one of 0, 1, 2, none"),
        (SEATS + 3, "seal 5ea1", "a seal is 64 hex digits"),
        (SEATS + 4, "seed xyz", "a seed is pairs of hex digits"),
        (SEATS + 5, "taps 1:2", "'1:2' is not a tap's id"),
        (SEATS + 6, "hand 1 3S", "expected hand 0"),
        (SEATS + 9, "0 pass", "not your turn"),
        (SEATS + 9, "7 pass", "'7' is not one of 0, 1, 2"),
        (SEATS + 9, "2 pass", "leader cannot pass"),
        (SEATS + 9, "2 play 1S", "is not a card"),
        (SEATS + 9, "2 dance", "is not a move"),
        (SEATS + 9, "scores 0 0 0", "the deal is not over: expected a move by seat 2"),
    ],
)
def test_an_error_names_its_line(number, line, problem):
    error = refusal(with_line(LATER_DEAL, number - 1, line))
    assert str(error).startswith(f"line {number}: ")
    assert problem in str(error)


@pytest.mark.parametrize(
    ("number", "line", "problem"),
    [
        (4, "rule jokers on", "'jokers' is not an option"),
        (4, "rule seats 4", "seats cannot be 4"),
        (4, "rule seats (2; 80)", "seats cannot be"),
        (8, "rule bomb_ladder 1", "bomb_ladder cannot be 1"),
        (9, "rule instant_hands four 2s", "instant_hands cannot be 'four 2s'"),
        (9, "rule instant_hands (five 2s)", "instant_hands cannot be"),
        (SEATS - 3, "rule target soon", "target cannot be 'soon'"),
        (SEATS - 3, "rule target " + "9" * 30, "target cannot be"),
    ],
)
def test_an_unsound_rule_is_named_at_its_line_whatever_its_mark(number, line, problem):
    error = refusal(forged(with_line(LATER_DEAL, number - 1, line)))
    assert (error.line, problem in str(error)) == (number, True)


def test_an_error_quotes_only_a_little_of_a_long_line():
    message = str(refusal(with_line(lines_of("ramee/ramee"), 1, "game " + "x" * 100_000)))
    assert len(message) < 250
    assert message.endswith("is not one of thirteen, ramee, house")


@pytest.mark.parametrize("stray", ["\u0301\u0316", "\u0f73", "\ufdfa"])
def test_a_line_of_strays_is_refused_as_written_without_being_sorted_or_expanded(stray):
    error = refusal(["thirteen record " + stray * 10_000])
    assert str(error) == f"line 1: the character U+{ord(stray[0]):04X} has no place in a record"


JUNK = ["", "-1", "0", "7", "9" * 5000, "1e3", "٣", "²", "none", "on", "[", "[]", "#", "JK", "DEVIL", "10♥"]
JUNK += ["\0", "\x1b[2J", "\x9b", "\u202e", "\ud800", "İ", "\r", "lay", "draw", "rule", "checksum"]


def mangled(lines, random):
    index = random.randrange(len(lines) if random.random() < 0.5 else 30)
    words = lines[index].split(" ")
    place = random.randrange(len(words))
    word = random.choice([random.choice(JUNK), random.choice(random.choice(lines).split(" "))])
    words[place : place + random.randrange(3)] = [word]
    return with_line(lines, index, " ".join(words))


@pytest.mark.parametrize("name", ["thirteen/classic", "ramee/ramee-wrong-declaration", "house/five-players"])
def test_a_fuzzed_record_is_read_the_same_or_refused_clearly(name):
    random, lines, record = Random(name), lines_of(name), read(text_of(name))
    refused = 0
    for _ in range(300):
        try:
            assert read("\n".join(mangled(lines, random))) == record
        except RecordError as error:
            assert re.fullmatch(r"line \d+: [ -~]{5,210}", str(error))
            refused += 1
    assert refused > 250


@pytest.mark.parametrize("name", ["thirteen/classic", "ramee/ramee-wrong-declaration", "house/five-players"])
def test_fuzz_with_its_marks_forged_is_a_sound_record_or_refused_clearly(name):
    random, lines = Random(f"forged {name}"), lines_of(name)
    refused = 0
    for _ in range(150):
        encodable = [line.replace("\ud800", "?") for line in mangled(lines, random)]
        try:
            record = read("\n".join(forged(encodable)))
        except RecordError as error:
            assert re.fullmatch(r"line \d+: [ -~]{5,210}", str(error))
            refused += 1
        else:
            assert read(write(record)) == record
    assert refused > 75
