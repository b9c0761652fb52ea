"""Typed hands and what they mean. The server and the browser are both held to these."""

READ = [
    ("0", 0, ""),
    (" 17 ", 17, ""),
    ("007", 7, ""),
    ("۱۲", 12, ""),
    ("٣٤", 34, ""),
    ("\u200f۵\u200e", 5, ""),
    ("K 7 2 JK", 44, "K 7 2 JK"),
    ("  k   7\u00a02 jk ", 44, "K 7 2 JK"),
    ("k ۷ ٢", 19, "K 7 2"),
    ("7 2", 9, "7 2"),
    ("a", 1, "A"),
    ("j k", 20, "J K"),
    ("t, 10، q+3", 33, "10 10 Q 3"),
    ("kh 7♠\ufe0f td", 27, "KH 7S 10D"),
    ("آس", 1, "A"),
    ("شاه شاه،۷ سرباز+جوکر", 62, "K K 7 J JK"),
    ("بی\u200cبی بی بی بيبي اس", 31, "Q Q Q A"),
]

UNREADABLE = [
    ("", "0 for the player who went out"),
    ("  ", "0 for the player who went out"),
    ("-3", "less than 0"),
    ("−۳", "less than 0"),
    ("3.5", "whole number"),
    ("۳٫۵", "whole number"),
    ("1 2", "“1” is not a card"),
    ("K 12", "“12” is not a card"),
    ("1e3", "“1e3” is not a card"),
    ("7²", "“7²” is not a card"),
    ("JK=7H", "“JK=7H” is not a card"),
    ("شاهین", "“شاهین” is not a card"),
    ("<b>", "“<b>” is not a card"),
]

# The hands in seat order, the seat whose entry is refused, and the cause.
IMPOSSIBLE = [
    ("0,0,3", 1, "Only the one player who went out"),
    ("0,366", 1, "from 0 to 365, not 366"),
    ("0,3,731", 2, "from 0 to 730, not 731"),
    ("0,400,331", 1, "more than all the cards: 730"),
    ("JK,JK 2", 1, "too many of JK: the game has only 1"),
    ("JK,JK,jk", 2, "too many of JK: the game has only 2"),
    ("K K KH,K KS", 1, "too many of K: the game has only 4"),
    ("7H 7H,0,7H 2", 2, "too many of 7H: the game has only 2"),
]
