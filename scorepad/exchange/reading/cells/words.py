"""The words that score sheets use, in the languages that clubs are likely to write them in."""

import re
import unicodedata
from functools import lru_cache

from games.web.text import name_key

from ..understood import Role


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """Without case, accents, punctuation, or a remark in brackets."""
    letters = unicodedata.normalize("NFD", name_key(re.sub(r"(?<=.)[(\[].*", "", text[:80])))
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W\d_]+|\d+|#", unaccented))


def _words(text: str) -> frozenset[str]:
    return frozenset(plain(word.strip()) for word in text.split(","))


DATE = _words(
    """date, dates, played on, date played, game date, match date, play date, when, timestamp,
    datetime, date time, datum, spieldatum, fecha, data, dato, päivämäärä, tarih, дата, تاریخ,
    التاريخ, תאריך, ημερομηνία, 日付, 日期, 날짜"""
)
MATCH = _words(
    """match, game, id, #, no, nr, num, number, n°, nº, match id, game id, play id, match no,
    game no, match #, game #, match number, game number, gameid, matchid, table, round, hand,
    deal, session, spiel, partie, runde, tisch, partida, partido, juego, mesa, manche,
    jeu, partita, jogo, spel, potje, игра, партия, بازی, مسابقه, شماره, شماره بازی, ردیف, دست,
    دور, میز, جلسه"""
)
ROUND = _words("round, hand, deal, runde, ronda, manche, دست, دور")
SITTING = _words("session, table, tisch, mesa, جلسه, میز")
LOSER = _words(
    "opponent, opponents, loser, losers, runner up, verlierer, perdedor, perdant, بازنده"
)
NAME = LOSER | _words(
    """player, players, name, names, player name, member, who, spieler, jugador, jugadores, nombre,
    joueur, joueurs, nom, giocatore, nome, jogador, speler, naam, игрок, имя, بازیکن, بازیکنان,
    نام, اسم, نام بازیکن, اللاعب, الاسم"""
)
SCORE = _words(
    """score, scores, points, pts, final score, total score, total points, result, punkte,
    ergebnis, puntos, puntuación, resultado, résultat, punti, punteggio, pontos, punten, poäng,
    очки, счёт, امتیاز, نتیجه, النقاط, 得点, 分数, 점수"""
)
PLACE = _words(
    """place, rank, position, pos, placing, finish, platz, rang, puesto, posición, classement,
    posto, plaats, место, رتبه, مقام"""
)
WINNER = _words(
    """winner, winners, won, win, won by, champion, sieger, gewinner, ganador, ganadora, gagnant,
    vainqueur, vincitore, vencedor, winnaar, победитель, برنده, الفائز"""
)
SUMMARY = _words(
    """total, totals, subtotal, sub total, grand total, sum, average, avg, mean, median, count,
    wins, losses, played, games, matches, games played, highest, lowest, best, worst, maximum,
    minimum, overall, summe, gesamt, zwischensumme, durchschnitt, schnitt, siege, totales,
    promedio, somme, totaux, moyenne, totale, totaal, summa, toplam, итого, всего, сумма, جمع,
    جمع کل, مجموع, میانگین, المجموع, 合計, 合计, 합계"""
)
OTHER = _words(
    """note, notes, comment, comments, remark, remarks, location, venue, where, host, dealer,
    time, start, end, duration, length, minutes, mins, day, weekday, week, month, year, season,
    night, evening, event, row, index, unnamed, rounds, hands, rounds won, turns, margin, diff,
    difference, spread, check, target, stake, stakes, pot, rating, elo, share, rated, details,
    player count, number of players, notiz, notizen, bemerkung, bemerkungen, kommentar, ort, zeit,
    dauer, woche, monat, jahr, saison, spieltag, notas, comentarios, lugar, hora, semana,
    temporada, remarques, lieu, heure, durée, semaine, année, opmerkingen, примечание, توضیحات,
    یادداشت, مکان, ساعت, زمان, روز, هفته, ماه, سال, فصل"""
)
TOTAL = _words("total, totals, subtotal, sub total, sum, summe, gesamt, جمع, مجموع")
DAY, MONTH, YEAR = map(
    _words,
    ["day, tag, día, jour, روز", "month, monat, mes, mois, ماه", "year, jahr, año, année, سال"],
)
TIE = _words("tie, tied, draw, drawn, none, unentschieden, empate, égalité, مساوی")

_ROLES = {
    Role.DATE: DATE,
    Role.NAME: NAME,
    Role.SCORE: SCORE,
    Role.PLACE: PLACE,
    Role.WINNER: WINNER,
    Role.MATCH: MATCH,
    Role.IGNORED: SUMMARY | OTHER,
}
_ABSENT = _words("na, n/a, nan, null, none, dnp, absent, abs, away, غایب")
_WON = _words("w, win, won, winner, true, yes, y, x, ja, oui, sí, wahr, vrai, برد, برنده, بله")
_LOST = _words("l, loss, lose, lost, false, no, n, o, nein, non, falsch, faux, باخت, بازنده, خیر")


def role_of(heading: str) -> Role | None:
    """What a heading says that its column holds; None if it may be somebody's name."""
    word = plain(heading)
    # "Score 2" is a score, and "Game 3" a match.
    stem = re.sub(r" (\d+|[a-e])$", "", word)
    return next((role for role, words in _ROLES.items() if word in words or stem in words), None)


def is_heading(text: str) -> bool:
    return role_of(text) is not None


def is_summary(text: str) -> bool:
    """True of "Total", and of "Total 2025" or "Season total"."""
    words = plain(text).split()
    return plain(text) in SUMMARY or (1 < len(words) <= 3 and bool({words[0], words[-1]} & SUMMARY))


def is_dash(text: str) -> bool:
    return not text.strip("-‐‑–—−_.·/\\:ـ \u200b\u200e\u200f")


def is_absent(text: str) -> bool:
    return not text.startswith("#") and plain(text) in _ABSENT


def mark_of(text: str) -> bool | None:
    """True for a sign of winning, False for one of losing, None for anything else."""
    sign = text.rstrip("\ufe0f")
    if sign in ("1", "*", "✓", "✔", "✅", "★", "⭐", "🏆") or plain(text) in _WON:
        return True
    return False if sign in ("0", "✗", "✘", "❌") or plain(text) in _LOST else None
