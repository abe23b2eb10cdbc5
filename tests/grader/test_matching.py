import pytest

from grader import grade
from grader.text.matching import Form
from grader.text.words import Words

# (form, text, the stretch of the text that matches)
MATCHES = [
    ("work order", "Open WORK_--  orders?", "WORK_--  orders"),
    ("box", "two boxes", "boxes"),
    ("1960", "the 1960s", "1960s"),
    ("straße", "die STRASSE", "STRASSE"),
    ("strasse", "ß ß Straße!", "Straße"),
    ("cafe", "ﬁne cafe\u0301 here", "cafe\u0301"),
    ("Lodz", "in Łódź.", "Łódź"),
    ("istanbul", "İstanbul", "İstanbul"),
    ("pump", "the Pump™ is on", "Pump"),
    ("pump", "⚠️pump", "pump"),
    ("pump", "ｐｕｍｐ", "ｐｕｍｐ"),
    ("pump", "请检查pump温度", "pump"),
    ("水泵", "请检查水泵温度", "水泵"),
    ("ポンプ", "ﾎﾟﾝﾌﾟの温度", "ﾎﾟﾝﾌﾟ"),
    ("ปั๊ม", "ตรวจปั๊มน้ำ", "ปั๊ม"),
    ("पंप", "कौन सा पंप?", "पंप"),
    ("펌프", "어느 펌프 입니까", "펌프"),
    ("-5", "it fell to −5 °C", "−5"),
    ("−5", "low (-5)", "-5"),
    ("5", "- 5", "5"),
    ("5", "P-5", "5"),
    ("5", "P‑5", "5"),
    ("5", "水泵-5", "5"),
    ("5", "No.5", "5"),
    ("5", "wait...5", "5"),
    ("3", "3½", "3"),
    ("3.5", "It is 3.5.", "3.5"),
    ("1,000", "about 1000 rpm", "1000"),
    ("1234567.5 kg", "é 1,234,567.5 kg left", "1,234,567.5 kg"),
    ("1000", "$1,000.", "1,000"),
    ("2000", "1,2000", "2000"),
    ("100", "in 2024,100 failed", "100"),
    ("5 kW", "a 5kW fan", "5kW"),
    ("1000 kW", "a 1,000kW fan", "1,000kW"),
    ("5kW", "a 5 kW fan", "5 kW"),
    ("P-101A", "p101-a trips", "p101-a"),
    ("pump P101", "Pump P 101", "Pump P 101"),
    ("line 2 battery", "line2 batteries", "line2 batteries"),
    ("can't", "I can’t", "can’t"),
    ("37", "for 37.00 hours", "37.00"),
    ("37.0", "for 37.", "37"),
    ("3.50", "3.5 bar", "3.5"),
    ("3.5 bar", "at 3.500 bar", "3.500 bar"),
    ("3.5 kW", "a 3.50kW fan", "3.50kW"),
    ("1200", "$1,200.00 in all", "1,200.00"),
    ("-0.5", "é -0.50", "-0.50"),
    ("-999", "it reads –999", "–999"),
    ("20", "10%-20%", "20"),
    ("20", "10%–20%", "20"),
    ("20", "10°–20°", "20"),
    ("20", "10 – 20", "20"),
    ("5", "水泵–5", "5"),
    ("2025-05-15", "at 2025-05-15T08:00Z", "2025-05-15"),
    ("2025-05-15 08:00", "2025‑05‑15T08:00", "2025‑05‑15T08:00"),
    ("Cyrus", "It was Cyrus¹².", "Cyrus"),
    ("Cyrus the Great", "Cyrus¹ the Great²", "Cyrus¹ the Great"),
    ("gasket", "two gaskets⁴", "gaskets"),
    ("m2", "40 m² by Cyrus¹", "m²"),
    ("m²", "40 m2", "m2"),
    ("4", "4. That is the count.", "4"),
    ("4", "1. Count.\n2. It is 4.", "4"),
    ("4.5", "4.5 bar\n5.5 bar", "4.5"),
]
MISSES = [
    ("5", "-5"),
    ("5", "−5"),
    ("5", "5.5"),
    ("5", "a gap of .5 mm"),
    ("5", "5kW"),
    ("-5", "5"),
    ("-5", "4-5"),
    ("37", "37.05"),
    ("37", "370"),
    ("10.0.0.1", "10.0.0.10"),
    ("1.1.2", "1.10.2"),
    ("999", "it reads –999"),
    ("-20", "10%-20%"),
    ("-20", "10–20"),
    ("2025-05-1", "2025-05-15T08:00"),
    ("15", "15T8"),
    ("1", "Cyrus¹"),
    ("1", "Cyrus.¹"),
    ("2", "Cyrus¹,²"),
    ("m²", "40 m"),
    ("m2", "40 m³"),
    ("CO", "CO₂"),
    ("4", "3. Sum.\n4. Divide."),
    ("4", "Steps:\r\n  4) Divide.\r\n  5) Round."),
    ("1", "**1.** Sum.\n\n**2.** Divide."),
    ("1", "1,000"),
    ("1000", "1,0000"),
    ("12", "1,2"),
    ("PMP42144", "PMP-421445"),
    ("PMP42144", "XPMP-42144"),
    ("P-101", "P-101A"),
    ("P-101", "P-101.5"),
    ("time range", "timerange"),
    ("time range", "time and range"),
    ("relay", "relaies"),
    ("box", "boxs"),
    ("мой", "мои"),
    ("कल", "काल"),
    ("か", "が"),
    ("น", "น้"),
]


@pytest.mark.parametrize(("form", "text", "said"), MATCHES)
def test_a_form_matches(form, text, said):
    start, end = Form(form).find(Words(text), True)
    assert text[start:end] == said
    assert [start, end] in Form(form).spans(Words(text), True)


@pytest.mark.parametrize(("form", "text"), MISSES)
def test_a_form_does_not_match(form, text):
    assert Form(form).find(Words(text), True) is None
    assert not list(Form(form).spans(Words(text), True))


def test_a_number_under_the_key_is_text(scenario_of):
    scenario = scenario_of('{"response": "3.50"}', {"required_terms": ["3.50"]})
    assert [grade(scenario, f'{{"response": {number}}}').score for number in ("3.50", "3.5", "35")] == [
        1,
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("gold", "terms"),
    [
        ("Is “the big one” or ‘a spare’ meant by 'AHU'?", ["big one", "spare"]),
        ("The pumps' log isn't about 'the crew's van'.", ["crew's van"]),
        ("CH-02 and AB-CD, not P-1 or xAB12", ["CH-02"]),
        ("Yes, the 'pump' date is in 'the'.", ["pump", "date", "yes"]),
        ("No", []),
        ("Nothing is updated", []),
    ],
)
def test_extracted_terms(gold, terms, scenario_of):
    result = grade(scenario_of(f'{{"response": "{gold}"}}'), '{"response": ""}')
    assert [check.name for check in result.checks] == terms
    assert (result.rule, str(result.signature)) == ("extracted", "recall|pass:0.5|v2")
