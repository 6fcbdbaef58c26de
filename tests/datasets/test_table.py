import csv
import gzip
import io
import re
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

import lecture_lib as ll

CLEAN = "town,length,count,label\nZürich,1.5,3,a\nCafé,2.25,40,b\nOslo,,5,a\nNone,10.0,6,b\n"
EXPECTED = pd.DataFrame(
    {
        "town": ["Zürich", "Café", "Oslo", "None"],
        "length": [1.5, 2.25, np.nan, 10],
        "count": [3, 40, 5, 6],
        "label": ["a", "b", "a", "b"],
    }
)
ROWS = [list(EXPECTED), *EXPECTED.astype(object).where(EXPECTED.notna(), None).to_numpy().tolist()]


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


FORMS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "windows, with a title": "Survey\r\n\r\n" + CLEAN.replace("\n", "\r\n"),
    "dos": CLEAN.replace("\n", "\r\n") + "\x1a",
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "gzip": gzip.compress(CLEAN.encode()),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " , "),
    "quotes after spaces": CLEAN.replace(",", ", ").replace(" a\n", ' "a"\n'),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas below the header": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "a quoted tab beyond the last column": CLEAN.replace(",", "\t").replace("40\tb", '40\tb\t"\t"'),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n", 2) + ",,,\n  \n",
    "title": "Survey, 2020\n\n" + CLEAN,
    "title with commas": "Towns, lengths, 2020\n" + CLEAN,
    "comments with commas": "# Survey, of towns, by length, 2020\n# by A, B, C, D\n" + CLEAN,
    "many comments": "# Gauge 7, depth in m\n#\n" * 400 + CLEAN.replace(",", ";"),
    "many lines of title": "As measured in May\n" * 45 + "\n" + CLEAN,
    "xlsx with many lines of title": workbook(data=[["As measured in May"]] * 45 + ROWS),
    "padded title": '"Survey\nof towns",,,\n' + CLEAN,
    "a row of dashes": CLEAN.replace("Oslo", "-,-,-,-\nOslo"),
    "quoted names after a byte-order mark": CLEAN.replace("town", '"town"').encode("utf-8-sig"),
    "title as wide as the table": "Survey of towns, Europe, spring, 2020\n" + CLEAN,
    "two such titles": "Survey of towns, Europe, spring, 2020\nBy A, B, C, D\n" + CLEAN,
    "single spaces": CLEAN.replace(",,", ",NA,").replace(",", " "),
    "aligned": "Survey\n" + EXPECTED.to_string(index=False),
    "R's write.csv": EXPECTED.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).replace('""', "NA"),
    "SPSS": CLEAN.replace(",,", ", ,").encode("utf-8-sig"),
    "notes below an empty row": CLEAN + ",,,\nLengths in km,,,\nAs measured in May, by us\n",
    "source directly below": CLEAN + "Source: Smith, 2020\n",
    "a note that goes on": CLEAN + "Source: Smith\nAs measured in May\n",
    "a note that goes on, as a spreadsheet saves it": CLEAN + "Source: Smith,,,\nAs measured in May,,,\n",
    "xlsx with a footnote that goes on": workbook(data=[*ROWS, ["* estimated"], ["from the last census"]]),
    "joined files with byte-order marks": "\ufeff"
    + CLEAN.replace("Oslo", "\ufefftown,length,count,label\nOslo"),
    "header repeated on a new page": CLEAN.replace("Oslo", "town,length,count,label\nOslo"),
    "xlsx with a note": workbook(data=[*ROWS, [], ["Lengths in km"]]),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "NA": CLEAN.replace(",,", ",NA,"),
    "question mark": CLEAN.replace(",,", ",?,"),
    "xlsx": workbook(data=ROWS, spare=[]),
    "xlsx with a title and a margin": workbook(data=[["Survey"], [], *([None, *row] for row in ROWS), []]),
}


@pytest.mark.parametrize("form", FORMS)
def test_reads_like_the_clean_file(saved, form):
    pd.testing.assert_frame_equal(ll.read_table(saved(FORMS[form])), EXPECTED)


@pytest.mark.parametrize("name", ["play_tennis", "spam_subjects", "penguins", "house_votes", "wdbc", "golub"])
def test_agrees_with_pandas_on_clean_files(name):
    path = getattr(ll.datasets, name)().path
    theirs = pd.read_csv(path, keep_default_na=False, na_values=[""])
    assert ll.read_table(path).equals(theirs)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wind,play\nNone,yes\nWeak,yes\nStrong,no\n", ["None", "Weak", "Strong"]),
        ("length;label\n1,5;a\n2,25;b\n", [1.5, 2.25]),
        ("land,y\nNA,a\nZA,b\n", ["NA", "ZA"]),
        ('x,y\n"1,234.50",a\n7,b\n', [1234.5, 7]),
        ('x,y\n"1,234",a\n"12,34,567",b\n', [1234, 1234567]),
        ("x;y\n1.234,5;a\n1\u00a0000;b\n", [1234.5, 1000]),
        ("x;z\n1.250;0,5\n3.000;1\n", [1250, 3000]),
        ("x\tz\n1.250\t0,5\n3.000\t1\n", [1250, 3000]),
        ("x;z\n1.250;0.5\n3.000;1\n", [1.25, 3]),
        ("x,y\n$12,a\n-$3.5,b\n($4),a\n5,b\n", [12, -3.5, -4, 5]),
        ("x;y\n12,5 €;a\n−3 €;b\n", [12.5, -3]),
        ("x,y\n45%,a\n0,b\n2.5 %,b\n", [0.45, 0, 0.025]),
        ("x;y\n12,5 zł;a\n1 200 zł;b\n", [12.5, 1200]),
        ("x,y\n45 m²,a\n3 m²,b\n", [45, 3]),
        ("x,y\nRs. 120,a\nRs. 45,b\n", [120, 45]),
        ("x,y\n4K,a\n8K,b\n", ["4K", "8K"]),
        ("x,y\nant,no\ncat,yes\ndog,no\ncat,yes\ndog,no\n", ["ant", "cat", "dog", "cat", "dog"]),
        ("to,body,spam\nAnn,see you,ham\nBo,win now,spam\n", ["Ann", "Bo"]),
        ("id,name,smoker\nP1,Ann,smoker\nP2,Bo,never\n", ["P1", "P2"]),
        ("x,y\n39 mm,a\n40.5 mm,b\n", [39, 40.5]),
        ("x,y\n0,a\n1,b\n2,a\n3+,b\n3+,a\n", ["0", "1", "2", "3+", "3+"]),
        ("x,y\n01.02.2024,a\n2024-02-03,b\n", ["01.02.2024", "2024-02-03"]),
        ("Exported,today\nBy,me\n\nx,y\n1,a\n2,b\n3,a\n4,b\n", [1, 2, 3, 4]),
        ("x\n1.5\n2\n", [1.5, 2]),
        ("x,y\n-,+\n-,-\n+,+\n", ["-", "-", "+"]),
        ("a,b,c\n0,1,2\n1,1,0\n2,2,1\n", [0, 1, 2]),
        ("ward,y\nXX,a\n01,b\n02,a\n01,b\nXX,a\n", ["XX", "01", "02", "01", "XX"]),
        ("x,y\n0.00000000000000000000123,a\n1,b\n", [1.23e-21, 1]),
        (
            "By,Ann\nSite,Leeds\n\nanimal,likes\ncat,yes\ndog,no\nant,no\nbee,yes\n",
            ["cat", "dog", "ant", "bee"],
        ),
        ("People, by land, yearly\nland,2019,2020\nA,1.5,2\nB,2.5,3\n", ["A", "B"]),
        ("# of legs,y\n2,a\n4,b\n6,a\n", [2, 4, 6]),
        ("x,y\nMüller,a\nŠkoda – “new”,b\n".encode("cp1252"), ["Müller", "Škoda – “new”"]),
        ("x,y\n€5 off,a\nno,b\n", ["€5 off", "no"]),
        ("x,y\n日本,a\nМир,b\n".encode("utf-16"), ["日本", "Мир"]),
        ("Survey, 2020\nx,y\n0,a\n1,b\n0,a\n1,b\n", [0, 1, 0, 1]),
        ("Votes, by party\nx,y\n" + "yea,left\nnay,right\n" * 4, ["yea", "nay"] * 4),
        ("x, y\nAda,1\nBob,2\nCy,3\n", ["Ada", "Bob", "Cy"]),
        ("name\nAda Byron\nAlan Turing\n", ["Ada Byron", "Alan Turing"]),
        ("x y\n1,5 a\n2,25 b\n", [1.5, 2.25]),
        ("zip,y\n02134,a\n90210,b\n", ["02134", "90210"]),
        ("zip,y\n" + "90210,a\n" * 99 + "02134,b\n", ["90210"] * 99 + ["02134"]),
        ('code,"name, full"\nKR,"Korea, South"\nNA,Namibia\n', ["KR", "NA"]),
        ("month,y\n01,a\n12,b\n", [1, 12]),
        ("id,y\n9007199254740993,a\n1,b\n", [9007199254740993, 1]),
        ("id,y\n99999999999999999999999,a\n1,b\n", ["99999999999999999999999", "1"]),
        ("x,y\n10²,a\n10³,b\n", ["10²", "10³"]),
        ('x,y\n"one\n\ntwo",1\n5" nail,2\n', ["one\n\ntwo", '5" nail']),
        ('x,y\r\n"one\r\ntwo",1\r\nthree,2\r\n', ["one\ntwo", "three"]),
        ("x,y\nwin now,a\n#sale today,\nsee you,\n", ["win now", "#sale today", "see you"]),
        ("x,y\n*sigh* not again,\nsee you,\n", ["*sigh* not again", "see you"]),
        ("x,y\nwin now,a\nNote: call me,\nsee you,\n", ["win now", "Note: call me", "see you"]),
        ("x,y\n#1 fan,a\nNote: call me,b\n", ["#1 fan", "Note: call me"]),
        ("x,y\n\nNew York,a\n\nOslo,b\n\nSan José,\n", ["New York", "Oslo", "San José"]),
        ("x,y\nTotal,1\nPart,2\nTotal,3\n", ["Total", "Part", "Total"]),
        ("x,y\n日本,a\nМир,b\n", ["日本", "Мир"]),
    ],
)
def test_first_column(saved, text, expected):
    assert ll.read_table(saved(text)).iloc[:, 0].tolist() == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1.5,2,a\n2.5,3,b\n3.5,1,a\n", "no header row"),
        ("y,n,left\nn,y,right\ny,n,left\n", "no header row"),
        ("P1,Ann,no\nP2,Bo,yes\nP3,Cy,no\nP4,Di,yes\n", "no header row"),
        ("NA,Ann,no\n2,Bo,yes\n3,Cy,no\n4,Di,yes\n", "no header row"),
        ("x,y\n", "no rows of data"),
        ("x;y\n1.250;a\n3.000;b\n", "'1.250' in row 2 .* decimal mark"),
        ("x\ty\n1,250\ta\n3,000\tb\n", "decimal='.'"),
        ("x;y\n1,5;a\n2.5;b\n", "'2.5' in row 3"),
        ("x,y\n$1,a\n€2,b\n", "one unit"),
        ("x,y\n45%,a\n0.5,b\n", "one unit"),
        ("x,y\n1,a\n\n2,b\nabout 3,a\n4,b\n", "'about 3' in row 5"),
        ("x,z,y\n1,2,a\n3,b\n4,5,a\n", "Row 3 .* has 2 cells, not 3"),
        ("x,z,y\n1,2,a\n3,1,5,b\n4,5,a\n", "Row 3 .* has 4 cells, not 3"),
        ("x,z,y\n1,2,7\n3,1,5,8\n4,9\n", "Row 3 .* has 4 cells, not 3"),
        ('x,z,y\n1,2,a\n3,"u,v"\n4,5,a\n', "Row 3 .* has 2 cells, not 3"),
        ('x,y\n1,a\n2,"b\n3,a\n', "unclosed quote"),
        ("y,x\na,1\nb,2\nTotal,3\n", "Row 4 .* totals"),
        ("y,x,z\na,1,u\nb,2,v\nAverage,1.5,\n\nSource: us\n", "Row 4 .* totals"),
        ('x,y\n1,"a\n2,b\n3,"c\n4,d\n', "Row 2 .* unclosed quote"),
        ("Survey,final\nx,y\n0,a\n1,b\n0,a\n1,b\n", "both look like a header.*header_row=2"),
        ("Votes,final\nx,y\n" + "yea,left\nnay,right\n" * 9, "both look like a header"),
        (
            "Mail,final\ntext,y\n" + "".join(f"{'a' * k},{'uv'[k % 2]}\n" for k in range(1, 60)),
            "header_row=2",
        ),
        ("Pets,class 4b\nanimal,likes\ncat,yes\ndog,no\nfish,no\nant,yes\n", "header_row=2"),
        ("".join(f"key {k},{'v' * k}\n" for k in range(1, 51)) + CLEAN, "Row 51 .*header_row=51"),
        ("x,z,w\nabout 1,5,2\n2,3,2\n3,1,4\n4,1,1\n", "'about 1' in row 2"),
        ('x,z\n"1,2",1.500\n"2,3",2.250\n', "'1.500' in row 2"),
        ("x,y\n950,a\n1.2 kg,b\n", "'1.2 kg' in row 3 .* one unit"),
        ('x,z\n"1,2",1.5\n"2,3",2\n', "'1,2' in row 2"),
        ("x,y\n1e999,a\n2,b\n", "'1e999' in row 2 .* too large"),
        ("x,z\nmm,g\n1,2\n3,4\n", r"skip_rows=\[2\]"),
        ("0,1,a\n1,0,b\n1,1,a\n0,0,b\n", "no header row"),
        ("x,y\n" + "".join(f"{k}.5,a\n{'pqrst'[k % 5]},b\n" for k in range(20)), "'p' in row 3"),
        ("Survey,final\nBy,us\nx,y\n0,a\n1,b\n0,a\n", "header_row=3"),
        ("x,y\n" + "0,a\n1,b\n" * 5 + "l,a\n", "'l' in row 12"),
        (
            "x,y\n" + "".join(f"${k},a\n" for k in range(30)) + "ask,b\ntbd,b\nfree,b\nsold,b\n",
            "'ask' in row 32",
        ),
        ("a b c\n1 2 3\n4   6\n7 8 9\n", "Row 3 .* has 2 cells, not 3"),
        (CLEAN.encode("utf-16-le"), "encoding='utf-16-le'"),
        ('[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', "JSON"),
        ("a," * 100_001 + "\n1\n", "limit of 100,000 columns"),
        (b"\xd0\xcf\x11\xe0 and so on", "not a readable xlsx, xls"),
        (b"PK\x03\x04 and so on", "is damaged"),
        (workbook(one=ROWS, two=ROWS), "several sheets: 'one', 'two'"),
        (
            workbook(one=[["x", "double", "label"], [1, "=A2*2", "a"], [3, "=A3*2", "b"]]),
            "B2 .* uncalculated",
        ),
        (workbook(one=[{"XFD": 1}] + [[1]] * 2000), "limit of 20,000,000 cells"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_what_is_ambiguous_or_wrong_is_named(saved, content, message):
    with pytest.raises(ValueError, match=message):
        ll.read_table(saved(content))


def test_options_settle_what_is_ambiguous(saved):
    assert ll.read_table(saved("1,a\n2,b\n"), header=False).to_dict("list") == {
        "column_1": [1, 2],
        "column_2": ["a", "b"],
    }
    assert list(ll.read_table(saved("2019,2020\n1,2\n"), header_row=1)) == ["2019", "2020"]
    assert ll.read_table(saved("x;y\n1.250;a\n"), decimal=".").x[0] == 1.25
    assert ll.read_table(saved("x;y\n1.250;a\n"), decimal=",").x[0] == 1250
    assert ll.read_table(saved("zip,y\n007,a\n"), text=["zip"]).zip[0] == "007"
    for sheet in ("two", 1):
        assert ll.read_table(saved(workbook(one=[["note"]], two=ROWS)), sheet=sheet).equals(EXPECTED)


def test_another_encoding_can_be_named(saved):
    path = saved("town,x\nŁódź,1\n".encode("cp1250"))
    assert ll.read_table(path, encoding="cp1250").town[0] == "Łódź"
    for wrong in ("utf-8", "no such"):
        with pytest.raises(ValueError, match="cannot be read with encoding"):
            ll.read_table(path, encoding=wrong)


def test_utf_16_with_no_byte_order_mark_can_be_named(saved):
    assert ll.read_table(saved(CLEAN.encode("utf-16-be")), encoding="utf-16-be").equals(EXPECTED)


def test_r_write_table(saved):
    table = ll.read_table(saved('"town" "kg"\n"1" "New York" 1.5\n"2" NA NA\n"5" "Oslo" 2\n'))
    assert table.fillna({"town": "gap", "kg": -1}).to_dict("list") == {
        "column_1": [1, 2, 5],
        "town": ["New York", "gap", "Oslo"],
        "kg": [1.5, -1, 2],
    }


def test_a_long_number_beside_a_gap_keeps_its_digits(saved):
    assert ll.read_table(saved("id,y\n9007199254740993,a\n,b\n")).id[0] == "9007199254740993"


def test_a_gap_among_very_long_numbers_is_a_gap(saved):
    table = ll.read_table(saved(f"id,y\n{'9' * 22},a\n,b\n{'9' * 17},a\n"))
    assert table.id.isna().tolist() == [False, True, False]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_gap_at_the_start_of_the_first_row_stays_in_its_column(saved, end):
    table = ll.read_table(saved("x,y,z\n,1,2\n3,4,5\n".replace("\n", end)))
    assert table.fillna(0).to_numpy().tolist() == [[0, 1, 2], [3, 4, 5]]


def test_a_long_row_is_found_where_pandas_starts_a_new_block(saved):
    with pytest.raises(ValueError, match=r"Row 262146 .* has 3 cells"):
        ll.read_table(saved("x,y\n" + "1,2\n" * 2**18 + "1,2,3\n1\n1,2\n"))


def test_a_cell_may_hold_a_long_document(saved):
    limit = csv.field_size_limit()
    assert len(ll.read_table(saved(f'text,y\n"{"word " * 50_000}",1\n\nshort,2\n')).text[0]) == 249_999
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize(
    ("first", "later", "expected"),
    [
        (["TRUE", "FALSE"], "TRUE", [True, False, True]),
        (["TRUE", "NA"], "FALSE", [True, "gap", False]),
        (["NA", ""], "1.50", ["gap", "gap", 1.5]),
        (["XX", "YY"], "01", ["XX", "YY", "01"]),
    ],
)
def test_a_long_file_keeps_the_types_of_a_short_one(saved, first, later, expected):
    start = "".join(f"{first[k % 2]},{k}.5\n" for k in range(100)) + f"{later},1\n"
    for n_more in (1, 2**19):
        table = ll.read_table(
            saved("x,y\n" + start.replace("2.5", "NA", 1) + f"{later},123456.75\n" * n_more)
        )
        assert ["gap" if pd.isna(cell) else cell for cell in table.x.iloc[[0, 1, -1]]] == expected


def test_a_late_cell_decides_for_its_whole_column(saved):
    early, late = "1.50,90210,true,1,NA,1\n" * 2**17, "big,02134,7,NA,EU,1.5\n" * 2
    table = (
        ll.read_table(saved("size,zip,flag,n,land,x\n" + early + late))
        .iloc[[0, -1]]
        .astype(object)
        .fillna("gap")
    )
    assert table.iloc[0].tolist() == ["1.50", "90210", "true", 1, "gap", 1]
    assert table.iloc[-1].tolist() == ["big", "02134", "7", "gap", "EU", 1.5]
    assert ll.read_table(saved("x,y\n" + "north-north-east,1\nb,1\n" * 2**18 + ",2\n")).x.count() == 2**19
    with pytest.raises(ValueError, match=r"'2\.5' in row 202"):
        ll.read_table(saved("x;z\n" + "1,250;1\n" * 200 + "2;2.5\n"))


@pytest.mark.parametrize(
    "cells",
    [
        ["50-", "55-"],
        ["2", "2-"],
        ["12", "12 A"],
        ["$12K", "$4.5K"],
        ["3 million", "4 million"],
        ["(1)", "(2)"],
        ["20s", "30s"],
        ["$1", "Free", "Free"],
        ["01", "02", "XX"],
        ["TRUE", "FALSE", "unknown"],
        ["AA", "Aa", "--"],
    ],
)
def test_a_cell_never_becomes_another_number(saved, cells):
    table = ll.read_table(saved("x,z\n" + "".join(f"{cell},1.5\n" for cell in cells)))
    assert table.x.tolist() == cells


def test_a_quote_in_a_file_without_quoting_is_a_character(saved):
    messages = ['"Great film', "bad", '"Hi" she said', 'really"', "fine"]
    lines = "".join(f"{'ab'[k % 2]}\t{message}\n" for k, message in enumerate(messages))
    assert ll.read_table(saved(lines), header=False).column_2.tolist() == messages
    for quoting in (False, csv.QUOTE_NONE):
        path = saved(lines.replace("\t", ":"))
        assert ll.read_table(path, header=False, sep=":", quoting=quoting).column_2.tolist() == messages
    assert ll.read_table(saved('y\tx\n1\t"one\ntwo"\n2\tthree\n')).x.tolist() == ["one\ntwo", "three"]


@pytest.mark.parametrize("width", [1, 2, 60])
@pytest.mark.parametrize("labels", [[0, 1, 1, 0, 1], list("abbab")])
def test_columns_that_pandas_numbered(saved, width, labels):
    frame = pd.DataFrame(np.arange(5 * width).reshape(5, width) / 4).assign(label=labels)
    assert ll.read_table(saved(frame.to_csv(index=False))).equals(frame.rename(columns=str))


def test_na_is_missing_in_text_only_where_numbers_use_it(saved):
    assert ll.read_table(saved("land,x\nNA,1\nEU,\n")).land.tolist() == ["NA", "EU"]
    path = saved("land,x\nNA,1\nEU,NA\nNone,None\n")
    assert ll.read_table(path).land.fillna("gap").tolist() == ["gap", "EU", "None"]
    assert ll.read_table(path, text=["land"]).land.tolist() == ["NA", "EU", "None"]
    assert ll.read_table(saved('"land","x"\n"NA",1\n"EU",NA\n')).land.tolist() == ["NA", "EU"]


def test_booleans_with_gaps(saved):
    table = ll.read_table(saved("flag,x\nTRUE,NA\nNA,1\nFALSE,2\n"))
    assert table.flag.dropna().to_dict() == {0: True, 2: False}
    late = ll.read_table(saved("flag,x\n" + "TRUE,1\n" * 50 + "NA,2\nFALSE,NA\n"))
    assert late.flag.dropna().tolist() == [True] * 50 + [False]


def test_rows_can_be_skipped_and_keep_their_numbers(saved):
    content = "Survey\n" + CLEAN.replace("Zürich", ",km,people,\nZürich") + "Total,13.75,54,\n,,,\n"
    assert ll.read_table(saved(content), skip_rows=[3, -1]).equals(EXPECTED)
    with pytest.raises(ValueError, match=r"Row 8 .* skip_rows=\[8\]"):
        ll.read_table(saved(content), skip_rows=[3])
    for wrong in ([0], [9], 3, ["3"]):
        with pytest.raises(ValueError, match="skip_rows must list"):
            ll.read_table(saved(content), skip_rows=wrong)


def test_a_row_with_no_value_is_dropped(saved):
    assert len(ll.read_table(saved("-,-\n1,\n,2\n"), header=False)) == 2
    assert ll.read_table(saved("x,y\n1,a\nNA,NA\n-,-\n2,b\n")).to_dict("list") == {
        "x": [1, 2],
        "y": ["a", "b"],
    }


@pytest.mark.parametrize(
    "mark", ["?", "NA", "n/a", "<NA>", "NaN", "null", "\\N", "#DIV/0!", "-", "–", "—", " "]
)
@pytest.mark.parametrize("row", ["{0},{0}", '"{0}","{0}"', ",{0}"])
def test_a_row_of_any_mark_is_dropped(saved, mark, row):
    assert ll.read_table(saved(f"x,y\n1,a\n{row.format(mark)}\n2,b\n")).x.tolist() == [1, 2]


def test_joined_files_may_quote_their_headers_differently(saved):
    content = "x,y\n" + "u,a\nv,b\n" * 30 + '"x","y"\n"u","b"\n'
    assert set(ll.read_table(saved(content)).x) == {"u", "v"}


def test_text_changes_no_rows(saved):
    path = saved("x,y\n1,a\nNA,NA\n-,-\n2,b\n")
    assert ll.read_table(path, text=["x", "y"]).to_dict("list") == {"x": ["1", "2"], "y": ["a", "b"]}


def test_arff(saved):
    head = "% Towns\n@RELATION towns\n@attribute town {Zürich,Café,Oslo,None}\n@attribute length real\n"
    head += "@attribute count integer\n@attribute label {a,b}\n@data\n"
    body = CLEAN.split("\n", 1)[1].replace(",,", ",?,")
    pd.testing.assert_frame_equal(ll.read_table(saved(head + body)), EXPECTED.astype({"count": float}))
    for wrong in ("Oslo,1\n", "Bern,1,2,a\n", "{0 Oslo, 3 a}\n"):
        with pytest.raises(ValueError, match="ARFF file cannot be read"):
            ll.read_table(saved(head + wrong))


def test_an_ods_workbook(saved):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ("".join(map(cell.format, line.split(","))) for line in CLEAN.splitlines())
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with ZipFile(file := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="data">{body}</table:table>')
    assert ll.read_table(saved(file.getvalue())).equals(EXPECTED)


def test_an_old_workbook():
    assert ll.read_table(Path(__file__).with_name("towns.xls")).equals(EXPECTED)


def test_a_cell_merged_down_a_column_holds_for_each_row(saved):
    book, file = Workbook(), io.BytesIO()
    for row in [["Survey"], ["kind", "kg"], ["a", 1], [None, 2], ["b", 3], [None, 4], [None, 5]]:
        book.active.append(row)
    for cells in ("A1:B1", "A3:A4", "A5:A6", "F1:F90"):
        book.active.merge_cells(cells)
    book.save(file)
    assert ll.read_table(saved(file.getvalue())).kind.fillna("gap").tolist() == ["a", "a", "b", "b", "gap"]


def with_formula(stored, calculated):
    """A workbook whose cell B2 is `stored`, and which says whether its formulas have been calculated."""
    source, file = ZipFile(io.BytesIO(workbook(one=[["x", "f"], [1, "=A2-1"], [2, 5]]))), io.BytesIO()
    with ZipFile(file, "w") as copy:
        for name in source.namelist():
            xml = re.sub('<c r="B2".*?</c>', stored, source.read(name).decode())
            copy.writestr(name, xml.replace('fullCalcOnLoad="1"', "") if calculated else xml)
    return file.getvalue()


def test_a_formula_counts_only_if_it_was_calculated(saved):
    zero = '<c r="B2"><f>A2-1</f><v>0</v></c>'
    assert ll.read_table(saved(with_formula(zero, calculated=True))).f.tolist() == [0, 5]
    blank = with_formula('<c r="B2" t="str"><f>""</f><v></v></c>', calculated=True)
    assert ll.read_table(saved(blank)).f.isna().tolist() == [True, False]
    for stored, calculated in [(zero, False), ('<c r="B2"><f t="shared" si="0"/></c>', True)]:
        with pytest.raises(ValueError, match=r"B2 .* uncalculated"):
            ll.read_table(saved(with_formula(stored, calculated)))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.floats(-1e9, 1e9), min_size=2, max_size=30), st.sampled_from(["{:,.2f}", "${:.2f}"]))
def test_written_numbers_have_their_values(saved, values, style):
    english = [style.format(value) for value in values]
    german = [cell.translate(str.maketrans(".,", ",.")) for cell in english]
    for cells in (english, german):
        table = ll.read_table(saved("x;y\n" + "".join(f"{cell};a\n" for cell in cells)))
        assert table.x.tolist() == [round(value, 2) for value in values]


def test_a_number_in_a_workbook_is_never_taken_for_thousands(saved):
    path = saved(workbook(one=[["x", "z"], [1.234, "0,5"], [2.345, "1,5"]]))
    with pytest.raises(ValueError, match="'0,5' in row 2"):
        ll.read_table(path)
    assert ll.read_table(path, decimal=",").to_dict("list") == {"x": [1.234, 2.345], "z": [0.5, 1.5]}


PIECES = [
    *(bytes([byte]) for byte in b'1,,;\t\n\n\r". a%$-e\0\xe9'),
    b"9" * 400,
    b"inf",
    b"NA",
    b"True",
    b"1,5",
]
STARTS = st.sampled_from([b"", b"x,y\n", b"x;y\n1;", b"\xff\xfe", b"PK\x03\x04", b"\x1f\x8b"])


@settings(derandomize=True, deadline=None, max_examples=400)
@given(STARTS, st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map(b"".join), st.booleans())
def test_any_bytes_give_a_table_or_a_value_error(saved, start, content, header):
    with suppress(ValueError):
        table = ll.read_table(saved(start + content), header=header)
        assert len(table) > 0 and table.columns.is_unique


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(4, len(FORMS["xlsx"]) - 1), st.binary(max_size=3))
def test_a_damaged_workbook_gives_a_table_or_a_value_error(saved, at, damage):
    with suppress(ValueError):
        assert ll.read_table(saved(FORMS["xlsx"][:at] + damage + FORMS["xlsx"][at + 1 :])).equals(EXPECTED)
