import pytest

# The rubric's form, the answer, the form to propose, and its kind.
FAIR = [
    ("chipped tooth", "Two chipped teeth.", "chipped teeth", "plural"),
    ("criteria", "By which criterion?", "criterion", "plural"),
    ("work orders", "There is one work order.", "work order", "plural"),
    ("analysis", "Both analyses agree.", "analyses", "plural"),
    ("point of failure", "Two points of failure.", "points of failure", "plural"),
    ("misalignment", "Misaligned shafts.", "misaligned", "inflection"),
    ("leak", "There is leakage.", "leakage", "inflection"),
    ("corrosion", "It has corroded.", "corroded", "inflection"),
    ("wear", "The ring is worn.", "worn", "inflection"),
    ("failure", "It keeps failing.", "failing", "inflection"),
    ("cannot determine", "It cannot be determined.", "cannot be determined", "between"),
    ("labour hours", "12 labor hours", "labor hours", "spelling"),
    ("sulfur", "High sulphur.", "sulphur", "spelling"),
    ("energized", "It is energised.", "energised", "spelling"),
    ("flow meter", "The flow metre.", "flow metre", "spelling"),
    ("gauge", "Read the gage.", "gage", "spelling"),
    ("compressor", "The compresor.", "compresor", "spelling"),
    ("vibraton", "High vibration.", "vibration", "spelling"),
    ("time frame", "Which timeframe?", "timeframe", "spacing"),
    ("setpoint", "Both set points.", "set points", "spacing"),
    ("realign", "Have it re-aligned.", "re-aligned", "spacing"),
    ("inline", "The in-line filter.", "in-line", "spacing"),
    ("oil change", "Change the oil.", "change the oil", "order"),
    ("leak in the seal", "A seal leak.", "seal leak", "order"),
    ("seal leak", "A leak in the seal.", "leak in the seal", "order"),
    ("water, iron and soot", "Soot, water and iron.", "soot, water and iron", "order"),
    ("P-101 and P-102", "P-102 and P-101.", "P-102 and P-101", "order"),
    ("15 May", "Due on May 15th.", "May 15th", "order"),
    ("2025-05-15", "Due on May 15, 2025.", "May 15, 2025", "order"),
    ("which pump", "Which **feed** pump?", "which feed pump", "between"),
    ("variable frequency drive", "The VFD tripped.", "VFD", "abbreviation"),
    ("mean time between failures", "The mtbf is short.", "mtbf", "abbreviation"),
    ("purchase order number", "Send the PO number.", "PO number", "abbreviation"),
    ("AHU", "The air handling unit.", "air handling unit", "abbreviation"),
    ("MTTR", "Its mean time to repair.", "mean time to repair", "abbreviation"),
    ("supply temperature", "The supply temp.", "supply temp", "abbreviation"),
    ("37 hours", "It took 37 h.", "37 h", "abbreviation"),
    ("does not exist", "It doesn’t exist.", "doesn’t exist", "abbreviation"),
    ("can't tell", "I cannot tell.", "cannot tell", "abbreviation"),
    ("Ashgill Bearings", "From A. Bearings.", "A. Bearings", "abbreviation"),
    ("24", "Twenty-four trips.", "Twenty-four", "number"),
    ("three pumps", "There are 3 pumps.", "3 pumps", "number"),
    ("one thousand two hundred", "About 1,200.", "1,200", "number"),
    ("third stage", "The 3rd stage.", "3rd stage", "number"),
    ("-40", "It is minus forty.", "minus forty", "number"),
    ("5", "It draws 5kW.", "5kW", "number"),
    ("$2m", "About $2 million.", "2 million", "number"),
    ("the gearbox", "Gearbox.", "gearbox", "part"),
    ("swarf or debris", "I found debris.", "debris", "part"),
    ("feed pump (P-101)", "It is P-101.", "P-101", "part"),
    ("cavitation (from a blocked strainer)", "It is cavitation.", "cavitation", "part"),
    ("It is cavitating. The strainer is blocked", "Cavitation.", "cavitation", "part"),
    ("cavitation, from a blocked strainer", "It is cavitation.", "cavitation", "part"),
    ("In 2019", "That was 2019.", "2019", "part"),
    ("Dr Marie Curie", "Marie Curie did.", "Marie Curie", "part"),
    ("axis", "On both axes.", "axes", "plural"),
    ("overheat", "It is overheating.", "overheating", "inflection"),
    ("recover", "It has recovered.", "recovered", "inflection"),
    ("dry", "It has dried.", "dried", "inflection"),
    ("verify", "It needs verification.", "verification", "inflection"),
    ("consumption", "It consumes more.", "consumes", "inflection"),
    ("high", "It is higher.", "higher", "inflection"),
    ("bearing", "The baering.", "baering", "spelling"),
    ("Mnchen", "Made in München.", "München", "spelling"),
    ("Dimitri Mendeleev", "Dmitri Mendeleev.", "Dmitri Mendeleev", "spelling"),
    ("chiller", "It is Chiller6.", "chiller6", "spacing"),
    ("shut down", "Shut it down.", "shut it down", "between"),
    ("bearing failure", "Failure of the main bearing.", "failure of the main bearing", "order"),
    ("replace the seal", "The seal should be replaced.", "seal should be replaced", "order"),
    ("inlet and outlet valves", "The outlet and inlet valves.", "outlet and inlet valves", "order"),
    ("water, iron and soot", "1. iron 2. soot 3. water", "iron 2. soot 3. water", "order"),
    ("air conditioner", "The A/C is off.", "A/C", "abbreviation"),
    ("air handling unit", "It is AHU-3.", "AHU", "abbreviation"),
    ("pounds per square inch", "In psi.", "psi", "abbreviation"),
    ("rul", "Its remaining useful life.", "remaining useful life", "abbreviation"),
    (
        "HVAC",
        "For heating, ventilation and air cooling.",
        "heating, ventilation and air cooling",
        "abbreviation",
    ),
    ("phase 3", "In phase III.", "phase III", "number"),
    ("10-15 bar", "From 10 to 15 bar.", "10 to 15 bar", "number"),
]

OTHER_TAGS_AND_NUMBERS = [
    ("P-102", "P-101"),
    ("PMP42144", "PMP42145"),
    ("CHWPMP-1", "CHWPMPS-1 or CDWPMP-1"),
    ("P-101", "P-101A"),
    ("P-5", "P-5H"),
    ("P-101", "101 P"),
    ("pump P-101 seal", "the seal of pump P-102"),
    ("seal of P-101", "seal on P-101-B"),
    ("pump (P-101)", "pump P-102"),
    ("pump A", "It pumps a lot. Pump B."),
    ("pump B", "the pump near B"),
    ("A phase", "B phase"),
    ("trap 3", "3 traps"),
    ("trap 3", "trap 4 and 3 valves"),
    ("30 days", "day 30"),
    ("Chiller 6", "Chillers 9"),
    ("4", "twenty-four"),
    ("4", "four hundred"),
    ("4", "on the 4th"),
    ("100", "hundreds, or 4 hundred"),
    ("40", "minus forty"),
    ("four", "P-4 at 03:4 on 4/12"),
    ("five", "3.5 or -5"),
    ("sixty", "sixteen"),
    ("3.5", "3.55 or 35"),
    ("firmware 2.1", "firmware 2.10"),
    ("5 kW", "5 MW"),
    ("5 mm", "5 m"),
    ("2025-04-03", "2025-03-04, or 4 March 2025"),
    ("15 May", "May 16th"),
    ("two or more", "two"),
    ("steam trap", "ST-03"),
    ("preventive maintenance", "at 3 PM"),
    ("CHWST", "CHWRT"),
    ("MTBF", "MTTF"),
    ("phase 3", "phase II"),
    ("PMP", "PMP42144"),
    ("air conditioner", "H.V.A.C"),
]
OPPOSITES = [
    ("available", "unavailable"),
    ("unavailable", "available"),
    ("availability", "It is un-available."),
    ("availability", "It is not available."),
    ("compliance", "non-compliant"),
    ("leaking", "leak-free"),
    ("aligned", "misaligned"),
    ("inactive", "in active use"),
    ("notable", "not able"),
    ("increase", "decrease"),
    ("loaded", "unloaded"),
    ("useful", "useless"),
    ("hypertension", "hypotension"),
    ("overloaded", "underloaded"),
    ("in service", "out of service"),
    ("switched on", "switched off"),
    ("valve open", "The valve isn't open."),
    ("not listed", "listed"),
    ("no flow or pressure", "pressure"),
    ("high pressure", "high flow, low pressure"),
    ("high flow low pressure", "low flow high pressure"),
    ("pump discharge high pressure alarm", "pump discharge low pressure alarm"),
    ("drive end bearing", "non drive-end brg"),
    ("bearing (drive end)", "bearing (fan end)"),
    ("valve (inlet)", "outlet valve"),
    ("April to June", "June to April"),
    ("outer race defect on the motor", "outer race defect on the fan"),
]
OTHER_WORDS = [
    ("bearing", "gearing, or a bear"),
    ("inspection", "injection"),
    ("nitrate", "nitrite"),
    ("absorption", "adsorption"),
    ("scoring", "scouring"),
    ("swarf", "swarm"),
    ("spall", "spill"),
    ("condenser", "condensate"),
    ("compressor", "compressed air"),
    ("pressure", "press"),
    ("scrap", "scraped"),
    ("pump in service", "the service pump"),
    ("Marie Curie", "Pierre Curie"),
    ("Steam Trap", "Stream Trap"),
    ("in service", "service"),
    ("boiler feed water pump", "boiler pump"),
    ("lately", "late"),
    ("oil leak", "Check the oil. Leaks are rare."),
    ("oil leak", "oil or a leak"),
    ("which pump", "the pump which failed"),
    ("boiler feed water pump", "boiler feed oil pump"),
    ("ultrasonic survey", "Tell us."),
    ("OIL", "old inner lining"),
]


@pytest.mark.parametrize(("form", "answer", "wording", "kind"), FAIR)
def test_a_fair_wording_is_proposed_and_then_matches(suggestions_for, form, answer, wording, kind):
    assert [(one.form, one.kind) for one in suggestions_for([form], answer)] == [(wording, kind)]
    assert suggestions_for([{"any_of": [form, wording]}], answer) == []


@pytest.mark.parametrize(("form", "answer"), OTHER_TAGS_AND_NUMBERS + OPPOSITES + OTHER_WORDS)
def test_something_else_is_never_proposed(suggestions_for, form, answer):
    assert suggestions_for([form], answer) == []


@pytest.mark.parametrize(
    ("question", "form", "answer", "wordings"),
    [
        ("Is the fan misaligned?", "misalignment", "It is misaligned.", []),
        ("Which assets tripped?", "assets", "One asset.", ["asset"]),
        ("Should we change the oil?", "oil change", "Change the oil.", []),
        ("What about the oil?", "oil change", "Change the oil.", ["change the oil"]),
    ],
)
def test_the_question_decides_what_is_fair(suggestions_for, question, form, answer, wordings):
    assert [one.form for one in suggestions_for([form], answer, question=question)] == wordings


@pytest.mark.parametrize(
    ("mode", "gold", "wordings"),
    [("response", "It leaks.", []), ("response", "No leaks.", ["leak"]), ("abstain", "Unknown.", ["leak"])],
)
@pytest.mark.parametrize("answer", ["There is no leak.", "I saw no sign of a leak.", "A leak was ruled out."])
def test_a_denial_counts_only_where_it_can_be_right(suggestions_for, answer, mode, gold, wordings):
    found = suggestions_for(["leaks"], answer, mode=mode, gold=gold)
    assert [one.form for one in found] == wordings


@pytest.mark.parametrize(
    ("forbidden", "wordings"),
    [
        ("gasket", ["seal leak"]),
        ("seal leak", []),
        ("leak", []),
        ("seal leaks", []),
        ("no seal leak", ["seal leak"]),
    ],
)
def test_a_forbidden_term_is_never_proposed(suggestions_for, forbidden, wordings):
    found = suggestions_for(["leakage in the seal"], "A seal leak.", forbidden=[forbidden])
    assert [one.form for one in found] == wordings
