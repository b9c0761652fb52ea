"""The words that score sheets use, in the languages that clubs are likely to write them in."""

import re
import unicodedata
from functools import lru_cache

from games.web.text import name_key

from .numbers import number_in

_WORD = re.compile(r"[A-Z]?[a-z]+(?=[A-Z])|(?i:[a-z]{2,}(?=scores?\b|points\b))|[^\W\d_]+|\d+|#")


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """Without case, accents, punctuation, or a remark in brackets."""
    letters = unicodedata.normalize("NFD", name_key(re.sub(r"(?<=.)[(\[].*", "", text[:80])))
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W\d_]+|\d+|#", unaccented))


def _words(text: str) -> frozenset[str]:
    return frozenset(plain(word.replace("-", " ")) for word in text.split())


# What a heading may speak of. Of several words in one heading, the earliest topic here counts.
_TOPICS = {
    "other": """location venue where host dealer time start end duration length minutes mins min
    seconds hours day weekday week month year season night evening event row index unnamed rounds
    hands turns moves margin diff difference spread check target stake stakes pot rating elo share
    rated details odds gain delta change bonus penalty seat colour color faction deck age handicap
    starting ort zeit dauer minuten woche monat jahr saison spieltag geber lugar hora semana minutos
    temporada lieu heure durée semaine année مکان ساعت زمان روز هفته ماه سال فصل مدت دقیقه""",
    "note": """note notes comment comments remark remarks memo notiz notizen bemerkung bemerkungen
    kommentar nota notas comentarios remarques commentaire opmerkingen примечание توضیحات
    یادداشت""",
    "date": """date dates played-on when timestamp datetime date-time datum spieldatum fecha data
    dato päivämäärä tarih дата تاریخ التاريخ תאריך ημερομηνία 日付 日期 날짜""",
    "summary": """average avg mean median count wins losses games matches highest lowest best worst
    maximum minimum durchschnitt schnitt siege promedio moyenne میانگین""",
    "total": """total totals subtotal sum cumulative running overall summe gesamt zwischensumme
    totales somme totaux totale totaal summa toplam итого всего сумма جمع مجموع المجموع 合計 合计
    합계""",
    "score": """score scores points pts goals sets punkte puntos puntuación punti punteggio pontos
    punten poäng poeng pisteet punkty puan очки счёт امتیاز النقاط 得点 分数 점수""",
    "place": """place rank position pos placing placement finish order ranking platz rang puesto
    posición classement posto plaats место رتبه مقام""",
    "result": "result results outcome ergebnis resultado résultat risultato uitslag نتیجه",
    "played": "played plays present attended gespielt jugó joué حاضر",
    "winner": """winner winners won win won-by champion sieger gewinner ganador ganadora gagnant
    vainqueur vincitore vencedor winnaar vinnare kazanan победитель برنده الفائز""",
    "loser": "loser losers runner-up verlierer perdedor perdant verliezer بازنده",
    "team": "team teams partner partners partnership pair mannschaft equipo pareja équipe تیم یار",
    "name": """player players name names member who opponent opponents spieler gegner jugador
    jugadores nombre joueur joueurs nom giocatore nome jogador speler naam spelare gracz игрок имя
    بازیکن بازیکنان نام اسم حریف اللاعب الاسم""",
    "round": "round hand deal runde ronda mano manche ronde rodada runda раунд دست دور",
    "sitting": "session table tisch mesa tavolo tafel جلسه میز",
    "match": """match game game-name game-type boardgame spiel partie partida partido juego jeu
    partita jogo spel potje игра партия بازی مسابقه""",
    "id": "id # no nr num number n° nº gameid matchid شماره ردیف",
}
_TOPIC = {word: topic for topic, text in _TOPICS.items() for word in _words(text)}
COUNTED = ("match", "round", "sitting", "id")
# What is nobody's result, though it may be part of a name.
ASIDES = ("other", "summary", "note", "date", *COUNTED)
_FILLERS = _words("of the per de del in is has did s final grand sub play کل")
DAY, MONTH, YEAR = map(
    _words, ["day tag día jour روز", "month monat mes mois ماه", "year jahr año année سال"]
)
GAMES = _words("carousel rummy rommé rami ramino رامی")
TIE = _words("d t tie tied draw drawn unentschieden remis empate égalité مساوی")
_ABSENT = _words("na n/a nan null none dnp absent abs غایب")
_YES, _NO = (
    _words("true yes y ja oui sí wahr vrai بله"),
    _words("false no n nein non falsch faux خیر"),
)
YES_OR_NO = _YES | _NO
_WON = _YES | _words("w win won winner x sieg victoria برد برنده")
_LOST = _NO | _words("l loss lose lost loser o derrota باخت بازنده")


@lru_cache(maxsize=8192)
def read_heading(heading: str) -> tuple[str, str]:
    """Its topic, and the rest of it: "score" and "North" for "NorthScore" or "Score (North)"."""
    parts = [(found, plain(found[0])) for found in _WORD.finditer(heading[:80])]
    topics = {_TOPIC[word] for _found, word in parts if word in _TOPIC}
    topic = _TOPIC.get(plain(heading)) or next((each for each in _TOPICS if each in topics), "")
    if "id" in topics and topic in ("name", "team"):
        return "other", ""
    rest = [
        found
        for found, word in parts
        # "Player 1" is somebody in "Player 1 score".
        if word not in _FILLERS and _TOPIC.get(word, "name") in ("name", "team")
    ]
    if not topic or not rest or (plain(heading) in _TOPIC and topic != "score"):
        return topic, "" if topic else heading
    return topic, heading[rest[0].start() : rest[-1].end()]


def topic_of(text: str) -> str:
    """Only where the text says nothing more than that, but for a number: "Game 3"."""
    topic, rest = read_heading(text)
    return topic if topic == "name" or len(rest) < 2 or rest.isdigit() else ""


def is_term(text: str) -> bool:
    return plain(text) in _TOPIC


def is_summary(text: str) -> bool:
    """True of "Total", and of "Total 2025" or "Season total"."""
    words = plain(text).split()
    ends = {_TOPIC.get(word) for word in words[:1] + words[-1:]}
    return len(words) <= 3 and bool(ends & {"summary", "total", "played"})


def is_dash(text: str) -> bool:
    return not text.strip("-‐‑–—−_.·/\\:ـ \u200b\u200e\u200f")


def is_absent(text: str) -> bool:
    return not text.startswith("#") and (plain(text) in _ABSENT or plain(text) == "away")


def is_nothing(cell: str | float) -> bool:
    return isinstance(cell, str) and (is_dash(cell) or is_absent(cell))


@lru_cache(maxsize=8192)
def mark_in(cell: str | float) -> bool | None:
    """True for a sign of winning or of a tie, False for one of losing, None for anything else."""
    if (number := number_in(cell)) is not None:
        return {1.0: True, 0.0: False}.get(number)
    sign, word = str(cell).rstrip("\ufe0f"), plain(str(cell))
    if sign in ("*", "✓", "✔", "✅", "★", "⭐", "🏆") or word in _WON or word in TIE:
        return True
    return False if sign in ("✗", "✘", "❌") or word in _LOST else None
