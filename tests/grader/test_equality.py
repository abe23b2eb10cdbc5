import pytest

from grader.answers.equality import as_number, comparable, difference, equal

# (gold, answer). These also hold the other way round, and in sets.
EQUAL = [
    *[("yes", got) for got in ("**Yes**.", "**Yes.**", "*yes*", "__Yes__", "`yes`", "“Yes”.", '"Yes."')],
    *[("yes", got) for got in (r"\text{yes}", r"$\textbf{Yes}$", r"\(\text{Yes}\)", "***yes***")],
    *[("P-101", got) for got in ("P\u2011101", "P\u2010101", "P–101", "P—101", "p-101.")],
    *[("Chiller 6", got) for got in ("Chiller\u00a06", "Chiller\u202f6", "Chiller **6**")],
    *[("B", got) for got in ("(B)", "[b]", "**(B)**.", "(**B**)", r"$\text{(B)}$")],
    *[("36", got) for got in ("$36", "36%", "36 %", "€ 36", "36€", r"\$36", r"36\%", "$36$", r"$\$36$")],
    *[("36", got) for got in ("36.", "**36**", "+36", "$36.00", "$$36$$", "$ 36 $", "₹36")],
    *[("-4", got) for got in ("–4", "−4", "—4", "\u20114", "-$4", "$-4", "−€4", "$-4$")],
    *[("1200", got) for got in ("1{,}200", r"1,\!200", r"\(1{,}200\)", "1.2e3")],
    *[(None, got) for got in ("none", "null", "None.", "NULL")],
    ("café", "cafe\u0301"),
    ("a\nb", "a\r\nb"),
    ("a, b; c", "a ,b;c"),
    ("12.5%", "12.50%"),
    ("4b", "4B"),
    (True, "**True**"),
    ("3 million", "3 Million."),
    ([], []),
]
WITH_A_UNIT = [
    *[("36", got) for got in ("36 hours", "36h", "36 km/h", "36 °C", "36°", "36 m²", "36kW", "36 M", "36m")],
    *[("36", got) for got in (r"36\text{ hours}", r"36^\circ", "$36 each", "36 m3")],
    ("36", r"36 \text{ hours}"),
    ("$36", "36 dollars"),
    ("36%", "36 percent"),
]
UNEQUAL = [
    *[("3", got) for got in ("3 million", "3 Thousand", "3k", "3M", "3B", "3bn", "$3m", "3 billion dollars")],
    *[("3", got) for got in ("Chiller 3", "3 or 4", "3 work orders", "3½", "3²", "3/1", "3+", "–3", "3π")],
    ("$36", "€36"),
    ("$36", "36%"),
    ("$36", "36 euros"),
    ("5 hours", "5 days"),
    ("5 hours", "5"),
    ("-4", "--4"),
    ("12,345", "12, 345"),
    ("0.5", "1/2"),
    ("0.36", "36%"),
    ("a b", "a  b"),
    ("a, b", "b, a"),
    ("2020-06-01", "2020/06/01"),
    ("init.py", "__init__.py"),
    ("234", "2*3*4"),
    ("A", "A*"),
    ("AB", "(AB)"),
    ("5 and 6", "$5 and $6"),
    (".", ""),
    (None, ""),
    (None, "0"),
    (True, "1"),
    ([], "[]"),
]


@pytest.mark.parametrize(("gold", "got"), EQUAL)
def test_equal_values(gold, got):
    assert equal(gold, got)
    assert equal(got, gold)
    assert {comparable(gold)} == {comparable(got)}


@pytest.mark.parametrize(("gold", "got"), WITH_A_UNIT)
def test_only_an_answer_outside_a_set_may_add_a_unit(gold, got):
    assert equal(gold, got)
    assert not equal(got, gold)
    assert comparable(gold) != comparable(got)


@pytest.mark.parametrize(("gold", "got"), UNEQUAL)
def test_unequal_values(gold, got):
    assert not equal(gold, got)


@pytest.mark.parametrize(
    ("value", "number"),
    [("62.5%", 62.5), ("**–$1,200**.", -1200), ("5 hours", 5)]
    + [(value, None) for value in ("3k", "P-5", "1e999", "NaN", "", True, None, ["1"])],
)
def test_the_number_in_a_scalar(value, number):
    assert as_number(value) == number


@pytest.mark.parametrize(
    ("gold", "got", "off_by"),
    [
        ("$36", "38", 2),
        ("5", "4 hours", -1),
        ("$36", "€37", None),
        ("5 hours", "6 days", None),
        ("6", "P-6", None),
    ],
)
def test_only_numbers_of_one_kind_have_a_difference(gold, got, off_by):
    assert difference(gold, got) == off_by
