"""Sentences that the tutor no longer says. Analyses stored by the first release hold them.

They stand here so that the catalogues keep their translations.
"""

from nardi.i18n import Message

FIRST_RELEASE = (
    Message(
        "The better play hits. Opposing checkers on the bar: {best} against {played}. Your lead"
        " in the race: {best_lead} pips against {played_lead}."
    ),
    Message("Rolls out of 36 that hit you: {played} after your play, {best} after the better one."),
    Message(
        "Checkers still in the opponent's home or on the bar: {played} after your play, {best} "
        "after the better one."
    ),
    Message("Checkers left on the head: {played} after your play, {best} after the better one."),
    Message(
        "Points in the opponent's way that the better play makes and yours does not: {points}."
    ),
    Message(
        "Points in the opponent's way that your play gives up and the better one keeps: {points}."
    ),
    Message(
        "Your longest block, in points in a row: {played} after your play, {best} after the "
        "better one."
    ),
    Message(
        "Checkers out of play on your points 1 and 2: {played} after your play, {best} after "
        "the better one."
    ),
    Message(
        "Rolls out of 36 that the opponent cannot play in full: {played} after your play, "
        "{best} after the better one."
    ),
    Message(
        "Numbers that you cannot play after your move, and could after the better one: {numbers}."
    ),
    Message("Checkers borne off: {played} after your play, {best} after the better one."),
    Message("Checkers not yet home: {played} after your play, {best} after the better one."),
    Message(
        "Pips needed to bring every checker home: {played} after your play, {best} after the "
        "better one."
    ),
    Message("Home points that your play leaves empty and the better one does not: {points}."),
    Message("The better play has more checkers on {best}, where yours has them on {played}."),
    Message("You win {played} of games, and could win {best}."),
    Message("Your risk of a gammon is {played}, and could be {best}."),
    Message("Your risk of a mars is {played}, and could be {best}."),
    Message("You win a gammon {played} of the time, and could {best}."),
    Message("You win a mars {played} of the time, and could {best}."),
    Message("You win {win} of games. You have {mine} pips to go, and the opponent {theirs}."),
    Message("Games worth double or more: you win {win} and lose {lose}."),
)
