"""However a sheet was saved or typed, it gives what the clean one gives."""

import datetime

import pytest

from ..files import CLEAN, CLEAN_MATCHES, SHEETS, matches_in, problem_in, read, workbook

FORMS = {
    "clean": CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "pasted": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "Persian commas": CLEAN.replace(",", "،"),
    "Persian semicolons": CLEAN.replace(",", "؛"),
    "ragged rows": CLEAN.replace("40,", "40"),
    "a semicolon in a note": CLEAN.replace("South", "South,Note").replace("170", "170,late; rain"),
    "decimal commas": CLEAN.replace(",", ";").replace("12.5", "12,5").replace("1250", "1.250"),
    "thousands": CLEAN.replace("1250", '"1,250"'),
    "narrow spaces": CLEAN.replace("1250", "1\u202f250"),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": 'Our club, since 1998\nExported,2025-03-01\n\n"A long\nremark"\n' + CLEAN,
    "padding": ",,,,,\n" + "".join(f",{line},,\n,,,,\n" for line in CLEAN.splitlines()),
    "total": CLEAN + "Total 2025,155,1270,182.5\nAverage,77.5,423,91\n",
    "total with no label": CLEAN + ",155,1270,182.5\n",
    "headings repeated": CLEAN.replace("2025-02", "Date,North,East,South\n2025-02"),
    "dashes": CLEAN.replace("40,", "40,–").replace("03,,", "03,-,"),
    "accountant's minus": CLEAN.replace("-20", "(20)"),
    "true minus": CLEAN.replace("-20", "−20"),
    "Persian digits": CLEAN.translate(str.maketrans("0123456789.", "۰۱۲۳۴۵۶۷۸۹٫")),
    "units": CLEAN.replace("North,East", "North (pts),East score"),
    "merged dates": CLEAN.replace("2025-01-19,0", ",0"),
    "newest first": "\n".join([CLEAN.splitlines()[0], *CLEAN.splitlines()[:0:-1]]),
    "aligned": "Date        North  East  South\n2025-01-19  155    40    -\n"
    "2025-01-19  0      -20   170\n2025-02-03  -      1250  12.5\n",
    "German": "Nr.;Datum;North;East;South;Sieger;Bemerkung\n1;19.01.25;155;40;;North;\n"
    "2;19.01.25;0;-20;170;south;knapp\n3;3.2.25;;1250;12,5;E;\n",
    "unknown headings": "Sorsz,Nap,North,East,South,Össz,Fő\n1,2025-01-19,155,40,,195,2\n"
    "2,2025-01-19,0,-20,170,150,3\n3,2025-02-03,,1250,12.5,1262.5,2\n",
    "dates in three columns": "Year,Month,Day,North,East,South\n2025,Jan,19,155,40,\n"
    ",,19,0,-20,170\n,2,3,,1250,12.5\n",
    "right to left": "South,East,North,Date\n,40,155,2025-01-19\n170,-20,0,2025-01-19\n"
    "12.5,1250,,2025-02-03\n91,423,77.5,Average\n",
    "notes": "Date,North,East,South,Said\n2025-01-19,155,40,,total luck\n"
    ",0,-20,170,best game\n2025-02-03,,1250,12.5,\n",
    "standings at the side": "Date,North,East,South,,Player,Wins,North\n"
    "2025-01-19,155,40,,,North,1,7\n2025-01-19,0,-20,170,,East,1,\n2025-02-03,,1250,12.5,,,,\n",
    "new headings part-way": "Date,North,East\n2025-01-19,155,40\n\nDate,South,North,East\n"
    "2025-01-19,170,0,-20\n2025-02-03,12.5,,1250\n",
    "two rows of headings": "Date,North,,East,,South,\n,Score,Place,Score,Place,Score,Place\n"
    "2025-01-19,155,1,40,2,,\n2025-01-19,0,2,-20,3,170,1\n2025-02-03,,,1250,1,12.5,2\n",
    "players down the side": "Scores\n,19/01/2025,19/01/2025,03/02/2025,Total\n"
    "North,155,0,,155\nEast,40,-20,1250,1270\nSouth,,170,12.5,182.5\n",
    "summaries at the side": "Name,19/01/2025,19/01/2025,03/02/2025,Total,Average,Best\n"
    "North,155,0,,155,77.5,155\nEast,40,-20,1250,1270,423,1250\nSouth,,170,12.5,182.5,91,170\n",
    "serial dates along the top": "Player,45676,45676,45691\nNorth,155,0,\nEast,40,-20,1250\n"
    "South,,170,12.5\n",
    "a row a player": "Game,Date,Name,Points\n1,2025-01-19,North,155\n,,East,40\n"
    "2,2025-01-19, north,0\n2,19 Jan 2025,EAST,-20\n2,,South,170\n1,2025-02-03,East,1250\n"
    "1,2025-02-03,South.,12.5\n",
    "a row a player, unnumbered": "Date,Player,Score\n2025-01-19,North,155\n2025-01-19,East,40\n\n"
    "2025-01-19,South,170\n2025-01-19,North,0\n2025-01-19,East,-20\n2025-02-03,East,1250\n"
    "2025-02-03,South,12.5\n",
    "names beside scores": "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\n"
    "2025-01-19,North,155,East,40,,\n2025-01-19,South,170,North,0,East,-20\n"
    "2025-02-03,East,1250,South,12.5,,\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_a_sheet(form):
    assert matches_in(FORMS[form]) == CLEAN_MATCHES


@pytest.mark.parametrize("name", ["clean.xls", "clean.ods"])
def test_older_and_open_workbooks(name):
    assert matches_in((SHEETS / name).read_bytes()) == CLEAN_MATCHES


def test_a_workbook_with_its_table_away_from_the_corner_names_the_right_cell():
    rows = [[], [], [None, None, "Date", "North", "East"], [None, None, 45676, 155, "#REF!"]]
    assert "row 4, column E (East): “#REF!”" in str(problem_in(workbook(Scores=rows)))


@pytest.mark.parametrize(
    ("encoding", "heading", "names"),
    [
        ("utf-8-sig", "Date", ["Süd", "بازیکن یک"]),
        ("utf-16", "Date", ["Süd", "بازیکن یک"]),
        ("utf-16-be", "Date", ["Süd", "Côté"]),
        ("cp1252", "Date", ["Norteño", "Côté"]),
        ("mac_roman", "Date", ["Süd", "Côté"]),
        ("cp850", "Date", ["Süd", "Östlich"]),
        ("cp1251", "Date", ["Север", "Восток"]),
        ("cp1256", "Date", ["شمال", "بازیکن یک"]),
        ("cp1256", "تاریخ", ["شمال", "جنوب"]),
        ("cp932", "日付", ["北川", "東山"]),
    ],
)
def test_encodings(encoding, heading, names):
    text = f"{heading},{names[0]},{names[1]}\n2025-01-19,155,40\n"
    if encoding == "cp1256":
        text = text.replace("ی", "ي")
    assert matches_in(text.encode(encoding)) == [f"2025-01-19 {names[0]} 155 > {names[1]} 40"]


def test_a_guessed_encoding_is_said_and_can_be_overruled():
    content = "Date,Północ,East\n2025-01-19,155,40\n".encode("cp1250")
    assert any("Their alphabet was taken to be" in warning for warning in read(content).warnings)
    assert "Północ" in matches_in(content, encoding="cp1250")[0]


@pytest.mark.parametrize(
    "written",
    [
        "2025/3/19",
        "2025-03-19T19:30:00+01:00",
        "20250319",
        "19.3.2025",
        "19. 3. 25",
        "3/19/2025 7:30 PM",
        "19-Mar-25",
        "Wednesday, March 19th, 2025",
        "Mi. 19. März 2025",
        "19 de marzo de 2025",
        "19 марта 2025 г.",
        "2025年3月19日",
        "45735",
        "۱۴۰۳/۱۲/۲۹",
        "29/12/1403",
        "چهارشنبه ۲۹ اسفند ۱۴۰۳",
        "29 Esfand 1403",
        "۱۹ مارس ۲۰۲۵",
    ],
)
def test_spellings_of_a_date(written):
    reading = read(f"Date\tNorth\tEast\n{written}\t155\t40\n")
    assert reading.problem is None
    assert reading.found[0].record.date == datetime.date(2025, 3, 19)
