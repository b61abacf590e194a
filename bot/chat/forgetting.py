"""Erases a person from the chat's own part of a stored item, when they ask to be forgotten."""

from dataclasses import replace

from bot.chat.podium import podium_of
from bot.chat.state import ChatState, Invitation, Subject
from bot.table.events import DealEnded, GameEnded, MatchFinished, Removed, SeatsReady
from bot.table.forgetting import final_without, without_person


def forget(chat: ChatState, person: int) -> None:
    """A result that still carries Rematch or Next deal is edited to match."""
    for notice in list(chat.notices):
        notice.readers = [reader for reader in notice.readers if reader.person != person]
        if subject := _without(notice.subject, person):
            notice.subject = subject
        else:
            chat.notices.remove(notice)
    if chat.picture:
        result = chat.live_result and chat.live_result.subject
        chat.picture = (
            podium_of(result, chat.table) if isinstance(result, DealEnded | MatchFinished) else None
        )


def _without(subject: Subject, person: int) -> Subject | None:
    """None if the notice is about nobody else."""
    match subject:
        case DealEnded(match=match):
            return replace(
                subject,
                match=replace(match, replaced=without_person(match.replaced, person)),
                seats=tuple(without_person(subject.seats, person)),
                evening=tuple(wins for wins in subject.evening if wins.id != person),
            )
        case MatchFinished():
            evening = tuple(wins for wins in subject.evening if wins.id != person)
            return replace(subject, final=final_without(subject.final, person), evening=evening)
        case GameEnded():
            return replace(subject, seats=tuple(without_person(subject.seats, person)))
        case Invitation() | SeatsReady():
            names = {other: name for other, name in subject.names.items() if other != person}
            return replace(subject, names=names) if names else None
        case Removed() if subject.person == person:
            return None
    return subject
