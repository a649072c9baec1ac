import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnpgen.text.markup import TextSpan, markup_mistakes, parse
from pnpgen.text.styles import SpanStyle


def read(text):
    return parse(text, lambda name: name in ("coin", "金币"))


@pytest.mark.parametrize(
    "text",
    [
        "{{x}}",
        "<Boss>",
        "2*3*4",
        "a_b_c",
        "10:30:45",
        "2**3**4",
        "a * b * c",
        "*",
        "**",
        "5* hotel, 4* inn",
        "攻击*2，防御*3",
        "*one\ntwo*",
        "Note:this:that",
        "效果:抽牌:结束",
        "https://example.org/a:b:",
        "C:\\new",
        "****",
        "Roll (d6+2)*3 and score wood*(2+ore).",
        "Roll (d6+2)*3 for each card marked Rare*.",
        "Score (gold+1)*(sets)*(2).",
        "Score (a+b)*wood if Rare*.",
        "得分=（力量+1）*（等级）*2",
        "marked (*) or (*)",
        '"*" and "*"',
        "[*] “*” （*） 「*」 '*'",
    ],
)
def test_prints_as_typed(text):
    assert read(text) == [TextSpan(text)]


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("**Re**roll", [("Re", True), ("roll",)]),
        ("2:cion:3", [("2",), ("cion", False, False, True), ("3",)]),
        ("a **b** c", [("a ",), ("b", True), (" c",)]),
        ("*b*.", [("b", False, True), (".",)]),
        ("***b***", [("b", True, True)]),
        ("**a *b***", [("a ", True), ("b", True, True)]),
        ("获得**两点**伤害", [("获得",), ("两点", True), ("伤害",)]),
        ("**探测：**1 位", [("探测：", True), ("1 位",)]),
        ("抽2**张**", [("抽2",), ("张", True)]),
        ("**Cost:**3", [("Cost:", True), ("3",)]),
        ("2:coin::coin:", [("2",), ("coin", False, False, True), ("coin", False, False, True)]),
        ("得:金币:一枚", [("得",), ("金币", False, False, True), ("一枚",)]),
        ("a :cion: b", [("a ",), ("cion", False, False, True), (" b",)]),
        (r"\*a\* \:coin:", [("*a* :coin:",)]),
        ("a<br>b\r\nc\n", [("a\nb\nc",)]),
    ],
)
def test_markup(text, spans):
    assert read(text) == [TextSpan(*stretch) for stretch in spans]


@given(st.text("ab 字2，*:_{}<\n", max_size=30))
def test_nothing_but_marks_is_ever_lost(text):
    back = "".join(f":{part.text}:" if part.icon else part.text for part in read(text))
    assert back.replace("*", "") == text.strip("\n").replace("*", "")


@given(st.text("ab 字2，*:coin", max_size=30))
def test_escaped_text_prints_as_typed(text):
    escaped = text.replace("*", r"\*").replace(":", r"\:")
    assert read(escaped) == ([TextSpan(text)] if text else [])


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("**Bold", "**"),
        ("**Note: **two", "**"),
        ("得1：金币：。", "：金币："),
        ("Gain :coin now", ":coin"),
        ("<b>x", "<b>"),
        (r"\* <P>a</P>", "</P>"),
        ('<img src="a.png">', '<img src="a.png">'),
        (":cion(3):", ":cion(3):"),
        ("Press <A> or <target>, not &lt;span&gt;", None),
        (r"One.\nTwo", r"\n"),
        *(
            (text, None)
            for text in ("2**3", "<Boss>", r"C:\new", "费用：金币两枚", "Cost:coin", r"\**a", "****")
        ),
    ],
)
def test_markup_gone_wrong_is_noticed(text, slip):
    found = [
        problem.message
        for problem in markup_mistakes(text, read(text), lambda name: name in ("coin", "金币"))
    ]
    assert found[:1] == ([f'"{slip}" prints as typed'] if slip else [])


STYLES = {"k": SpanStyle(bold=True, scale=2.0), "r": SpanStyle(underline=True, scale=0.5)}
UNDERLINED = SpanStyle(underline=True)


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("<B>a</B><em>b</em>", [TextSpan("a", bold=True), TextSpan("b", italic=True)]),
        ("<b>a\n**b** c</b>", [TextSpan("a\nb c", bold=True)]),
        (
            "<u>a<b>b</u>c</b>",
            [TextSpan("a", style=UNDERLINED), TextSpan("b", True, style=UNDERLINED), TextSpan("c", True)],
        ),
        ("a<BR />b &amp; &lt;b&gt; &#42;c&#x2A;", [TextSpan("a\nb & <b> *c*")]),
        ("R&D; &copy &nothing; &#7; &#0; &#xyz; &#99999999999;", None),
        ("<i> </b> <b class=x>", None),
        (":coin(+3)::coin:", [TextSpan("coin", icon=True, number="+3"), TextSpan("coin", icon=True)]),
        ("Cost :mana(3): or :coin(many):", None),
    ],
)
def test_html_and_numbered_icons(text, spans):
    assert read(text) == (spans or [TextSpan(text)])


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        (
            "[a [b]{k}]{r}",
            [TextSpan("a ", style=STYLES["r"]), TextSpan("b", style=SpanStyle(bold=True, underline=True))],
        ),
        ("[[Tap] a\nb]{k}", [TextSpan("[Tap] a\nb", style=STYLES["k"])]),
        (r"[a\]]{k} \[b]\{k\} ] [", [TextSpan("a]", style=STYLES["k"]), TextSpan(" [b]{k} ] [")]),
        ("**[a]{r}**", [TextSpan("a", bold=True, style=STYLES["r"])]),
    ],
)
def test_named_styles(text, spans):
    assert parse(text, lambda name: False, STYLES) == spans


@given(
    st.lists(st.sampled_from([*"a *[]<>&\\:\n", "<u>", "</u>", "<sup>", "</sup>", "**"]), max_size=20).map(
        "".join
    )
)
def test_marks_in_any_order_lose_no_letter(text):
    spans = (
        parse(f"[{text.replace(']', '')} ]{{k}}", lambda name: False, STYLES)
        if "\\[" not in text
        else read(text)
    )
    assert "".join(span.text for span in spans).count("a") == text.count("a")


@pytest.mark.parametrize(
    ("text", "italic", "is_doubted"),
    [
        ("*Example: Ada scores (3+1)*2 points.*", "Example: Ada scores (3+1)*2 points.", False),
        ("*Score wood*(2+ore) or 2*(d6).*", "Score wood*(2+ore) or 2*(d6).", False),
        ("*例：（3+1）*2分。*", "例：（3+1）*2分。", False),
        ('(*once*) "*twice*" *(or not)*', "oncetwice(or not)", False),
        ("Draw 2 *card*(s); X = *your* gold + 1", "cardyour", False),
        ("你可以*立即*抽牌", "立即", False),
        ("你可以*立即*抽牌，攻击+1", "立即", False),
        ("你可以*立即*抽*两张*牌", "立即两张", False),
        ("*本回合*攻击+1", "本回合", False),
        ("（可选）获得*2点*伤害", "2点", False),
        ("X=3\n你可以*立即*抽牌", "立即", False),
        ("得分=力量*等级*人数", "等级", True),
        ("获得力量*2+等级*人数分", "2+等级", True),
        ("力量*等级*人数*2", "等级", True),
        (r"\* 得分＝力量*等级*人数", "等级", True),
        ("*Example: wood*(ore) points.*", "Example: wood", True),
        ("*例：得到力量*2分。*", "2分。", True),
    ],
)
def test_italics_hold_their_signs_and_those_that_may_be_products_are_noticed(text, italic, is_doubted):
    spans = read(text)
    assert "".join(span.text for span in spans if span.italic) == italic
    hints = [problem.hint for problem in markup_mistakes(text, spans, lambda name: False)]
    assert [r"\*" in hint for hint in hints] == [True] * is_doubted
