import codecs

import pytest

CLEAN = 'name,count,text\nFireball,3,"Deal 3, then\nsay ""boom"""\nWall,1,Blocks; holds\n'
CARDS = [
    ("Fireball", 3, {"name": "Fireball", "text": 'Deal 3, then\nsay "boom"'}),
    ("Wall", 1, {"name": "Wall", "text": "Blocks; holds"}),
]
FIREBALL = '"Deal 3, then\nsay ""boom"""'
SPELLINGS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons": f'name;count;text\nFireball;3;{FIREBALL}\nWall;1;"Blocks; holds"\n',
    "tabs": f"name\tcount\ttext\nFireball\t3\t{FIREBALL}\nWall\t1\tBlocks; holds",
    "declared separator": f"sep=|\nname|count|text\nFireball|3|{FIREBALL}\nWall|1|Blocks; holds\n",
    "title rows": "My game,,\nVersion,2,\n\n" + CLEAN,
    "blank lines": f",name,,count,text,\n,,,,,\n,Fireball,,3,{FIREBALL},\n\n,Wall,,,Blocks; holds\n",
    "stray spaces": f" name , count,text\xa0\n Fireball , 3 , {FIREBALL} \nWall\u3000,1, Blocks; holds \n",
    "letter case": CLEAN.replace("name,count,text", "Name,COUNT,Text"),
    "other count name": CLEAN.replace("count", "Qty"),
    "chinese count name": CLEAN.replace("count", "张数").replace(",3,", ",３,"),
    "decimal count": CLEAN.replace(",3,", ",3.0,"),
    "repeated headings": CLEAN.replace("Wall", "name,count,text\nWall"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "total": CLEAN + "Total,4,\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_an_untidy_file_gives_the_same_cards(load, spelling):
    assert load("deck.csv", SPELLINGS[spelling].encode()).cards == CARDS


@pytest.mark.parametrize(
    ("spelling", "said"),
    [("title rows", '"My game", "Version"'), ("other count name", '"Qty" is taken'), ("total", '"Total"')],
)
def test_what_is_left_out_or_guessed_is_said(load, spelling, said):
    assert said in load("deck.csv", SPELLINGS[spelling]).said


@pytest.mark.parametrize(
    ("name", "codec", "mark"),
    [
        ("火球🔥", "utf-8", b""),
        ("火球🔥", "utf-8", codecs.BOM_UTF8),
        ("火球🔥", "utf-16-le", codecs.BOM_UTF16_LE),
        ("火球🔥", "utf-16-be", codecs.BOM_UTF16_BE),
        ("火球🔥", "utf-16-le", b""),
        ("火球术，造成伤害", "gbk", b""),
        ("闪电", "gbk", b""),
        ("火球術，造成傷害", "big5", b""),
        ("閃電", "big5", b""),
        ("Café l’été", "cp1252", b""),
        ("Größe", "cp1252", b""),
        ("Ménage", "cp1252", b""),
        ("Señor Müller à l’hôtel", "cp1252", b""),
        ("Può dare più forza", "cp1252", b""),
        ("Zadaj obrażenia i weź żeton", "cp1250", b""),
        ("Dobierz kartę.", "cp1250", b""),
        ("Paimk kortelę iš kaladės", "cp1257", b""),
        ("שלוף קלף אחד", "cp1255", b""),
        ("اسحب بطاقة واحدة", "cp1256", b""),
        ("จั่วการ์ดหนึ่งใบ", "cp874", b""),
        ("Přidej dvě karty a třetí zahoď", "cp1250", b""),
        ("Erős hős és hűvös erdő", "cp1250", b""),
        ("Kılıç ve kalkan taşı", "cp1254", b""),
        ("Огненный шар и меч", "cp1251", b""),
        ("Τράβηξε μία κάρτα από τη στοίβα", "cp1253", b""),
        ("カードを一枚引く。", "shift_jis", b""),
        ("카드를 한 장 뽑는다", "cp949", b""),
    ],
)
def test_the_encoding_is_found(load, name, codec, mark):
    assert load("卡牌.csv", mark + f"name,cost\n{name},1\n".encode(codec)).cards[0][0] == name


@pytest.mark.parametrize(("name", "codec"), [("Огненный шар и меч", "koi8-r"), ("Τράβηξε κάρτα", "cp737")])
def test_another_encoding_gets_a_sample_until_it_is_named(load, name, codec):
    unnamed = load("deck.csv", f"name\n{name}\n".encode(codec))
    assert f'which gives "{unnamed.cards[0][0][:4]}' in unnamed.said
    named = load("deck.csv", encoding=codec)
    assert (named.cards[0][0], "read as" in named.said) == (name, False)


def test_the_whole_file_decides_the_encoding(load):
    text = "name,text\n" + "".join(f"A{n},{'Draw a card. ' * 80}\n" for n in range(250)) + "Café,Größe\n"
    assert load("deck.csv", text.encode()).cards[-1][0] == "Café"


def test_a_byte_order_mark_overrules_a_named_encoding(load):
    assert load("deck.csv", "name\n火球\n".encode("utf-8-sig"), encoding="gbk").cards[0][0] == "火球"


def test_the_end_mark_of_dos_is_dropped(load):
    assert [card[0] for card in load("deck.csv", b"name\r\nA\r\n\x1a").cards] == ["A"]


def test_an_accent_typed_apart_is_the_same_letter(load):
    assert load("deck.csv", "name\nCafe\u0301\n").cards[0][0] == "Caf\xe9"


def test_a_stray_byte_in_utf8_gets_a_warning_or_its_line(load):
    data = "name\n火球术造成三点伤害\n".encode() + b"caf\xe9\n"
    assert "warning[encoding]" in load("deck.csv", data).said
    assert load("deck.csv", data, encoding="utf-8").error.line == 3
    assert load("deck.csv", codecs.BOM_UTF8 + data).error.line == 3


@pytest.mark.parametrize("encoding", ["klingon", "hex", "punycode"])
def test_an_unknown_encoding_is_refused(load, encoding):
    assert f'no encoding "{encoding}"' in load("deck.csv", CLEAN, encoding=encoding).error.message


@pytest.mark.parametrize(
    ("text", "code", "line", "said"),
    [
        ("name,count,Count\nA,1,2\n", "duplicate-key", 1, "column B and column C"),
        ("名称，数量\n火球，3\n", "headings", 1, "plain comma"),
        ("name,text\nA,Draw 2, then discard\n", "no-heading", 2, 'row 2, column C: "then discard"'),
        ("name,text,\nA,Draw 2, then discard\n", "no-heading", 2, "double quotes"),
        ('name,text\nA,"Draw\nB,"Pass"\nC,x\n', "csv", 2, "never closed"),
        ('name,text,count\nA,"x\ny",1\nB,z,many\n', "copies", 4, 'row 3, column C: "many"'),
        ("name,count\nA,-1\n", "copies", 2, "whole number"),
        ("name,count\nA,2.5\n", "copies", 2, "whole number"),
        (f"name\nA\n{'B' * 60}\0\n", "encoding", 3, "U+0000"),
        ("name,cost\n", "no-cards", None, "add a card"),
    ],
)
def test_an_unclear_file_is_refused_with_cause_and_cure(load, text, code, line, said):
    error = load("deck.csv", text).error
    assert (error.code, error.file, error.line) == (code, "deck.csv", line)
    assert said in str(error)


@pytest.mark.parametrize(
    ("text", "fields", "lone", "in_a_game"),
    [
        (
            "name,text,Text\nA,b,c\n",
            {"name": "A", "text": "b", "text 2": "c"},
            "duplicate-key",
            "duplicate-key",
        ),
        (
            "Fireball,3,Hot\nWall,1,Cold\n",
            {"name": "Fireball", "b": "3", "c": "Hot"},
            "no-heading",
            "headings",
        ),
        ("A cat in a hat.\nA big red bus.\n", {"a": "A cat in a hat."}, "no-heading", None),
        ("name,,text\nA,x,y\n", {"name": "A", "text": "y"}, "no-heading", "no-heading"),
        ("ID,name\n7,A\n8,B\n7,C\n", {"id": "7", "name": "A"}, "id-column", "duplicate-id"),
    ],
)
def test_a_lone_file_prints_and_says_what_was_assumed(load, text, fields, lone, in_a_game):
    loaded = load("deck.csv", text)
    assert (loaded.cards[0][2], [found.code for found in loaded.report]) == (fields, [lone])
    assert load("game.yaml", "components: {deck: {cards: deck.csv}}").codes == [in_a_game] * bool(in_a_game)


def test_a_row_that_may_be_a_remark_is_kept_and_noted(load):
    loaded = load("deck.csv", "name,type,cost\nSpells,,\nA,x,1\nB,x,2\n")
    assert (len(loaded.cards), [(found.code, found.line) for found in loaded.report]) == (
        3,
        [("lone-cell", 2)],
    )


@pytest.mark.parametrize("text", ["Fireball,Hot\nWall,Cold\n", "Fireball,effect,3\nWall,unit,1\n"])
def test_headings_that_may_be_a_card_are_noted(load, text):
    assert '"Fireball" is taken for the headings' in load("deck.csv", text).said


def test_blank_is_one_copy_and_zero_is_none(load):
    assert [card[1] for card in load("deck.csv", "name,count\nA,\nB,0\nC,2\n").cards] == [1, 0, 2]


def test_a_single_column_keeps_its_commas(load):
    cards = load("deck.csv", 'text\nDraw 2, then pass\nWait; hope\n"Run," he said\n').cards
    assert [card[2]["text"] for card in cards] == ["Draw 2, then pass", "Wait; hope", '"Run," he said']


def test_an_expression_may_spell_a_heading_as_it_was_typed(load):
    deck = load("deck.csv", "Name,HP\nOrc,7\n").deck
    values = deck.values(deck.cards[0])
    assert (values["hp"], values["HP"], deck.field_names, deck.title_field) == (7, 7, ["name", "hp"], "name")


def test_json_keeps_numbers_as_typed(load):
    text = '[{"name": "A\\u00e9", "cost": 1.10, "tags": [1, true], "note": null, "n": NaN, "count": 2}]'
    assert load("deck.json", text).cards == [
        ("Aé", 2, {"name": "Aé", "cost": "1.10", "tags": ["1", "true"], "note": "", "n": ""})
    ]


@pytest.mark.parametrize(
    "mistake", ['"name": "C"', "'cost': 1", '"cost" 1', '"cost": "\\q"', '"cost": "\\ud800"']
)
def test_a_mistake_in_json_gets_its_line(load, mistake):
    assert load("deck.json", f'[\n{{"name": "A"}},\n{{"name": "B",\n{mistake}}}\n]').error.line == 4
