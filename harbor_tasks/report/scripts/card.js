// One answer: a line in the list that opens to the whole grade. `cards.py` makes its data.

const { answers, tags, explanations, scenarios } = data.list;
const SIGNS = { passed: "✓", failed: "✕" };
const PREVIEW_LENGTH = 400;

const tagsOf = (answer, facet) => answer.tags.map((tag) => tags[tag]).filter((tag) => tag.facet === facet);
const nameOf = (answer, facet) => tagsOf(answer, facet)[0]?.name;
const sign = (state) => make(`span.sign.${state}`, { ariaHidden: true }, SIGNS[state] ?? "–");
const entry = (name, ...content) => [make("dt", {}, name), make("dd", {}, ...content)];
const marked = (text, at) => (at % 2 && text ? make("mark", {}, text) : text);

/** JSON may spell any character as \u2019. It is read back, unless it would steer the text. */
function unescaped(text) {
  return text.replace(/\\\\|\\ud[89ab]\w\w\\u[\da-f]{4}|\\u[\da-f]{4}/gi, (escape) => {
    const character = String.fromCharCode(...escape.split(/\\u/i).slice(1).map((code) => parseInt(code, 16)));
    return /^[^\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]$/u.test(character) ? character : escape;
  });
}

/** What an answer says, with the matches at the odd places. */
const partsOf = (answer) => answer.text ?? (answer.answer ? [unescaped(answer.answer)] : []);

/** Each line is an element, so that each can have its own direction. */
function prose(selector, parts) {
  const lines = [make("span", {})];
  parts.forEach((part, at) => {
    for (const piece of part.split(/(?<=\n)/)) {
      lines.at(-1).append(marked(piece, at));
      if (piece.endsWith("\n")) lines.push(make("span", {}));
    }
  });
  return make(`${selector}.prose`, {}, lines);
}

function checksTable(checks, rubric) {
  const hasForms = checks.some((check) => rubric[check.concept]);
  const headers = ["Looked for", "Result", ...(hasForms ? ["Forms in the rubric"] : [])];
  const forms = (check) => (rubric[check.concept] ?? []).flatMap((form, at) => [at && " · ", make("bdi", {}, form)]);
  const rows = checks.map((check) => make("tr", {},
    make("td.text", {}, check.label),
    make("td.text", {}, sign(check.state), make("span", {}, check.result)),
    hasForms && make("td.text.faint", {}, forms(check)),
  ));
  const head = make("tr", {}, headers.map((header) => make("th", { scope: "col" }, header)));
  return make("table.checks", {}, make("thead", {}, head), make("tbody", {}, rows));
}

function cardBody(answer) {
  const { reason, signature, checks } = explanations[answer.explanation];
  const { question, gold, forms } = scenarios[answer.scenario];
  const parts = partsOf(answer);
  const isRewritten = answer.answer && answer.answer !== parts.join("");
  return oriented(make("dl.grade", {},
    question && entry("Question", prose("p", [question])),
    parts.length > 0 && entry("Answer",
      prose("p.said", parts),
      answer.isCut && make("p.note", {}, "Cut short here, but graded whole; -o FILE has all of it."),
      isRewritten && make("details.raw", { id: `raw-${answer.number}` },
        make("summary", {}, "As the agent wrote it"), prose("pre", [answer.answer]),
      ),
    ),
    gold && entry("Gold", prose("p.faint", [unescaped(gold)])),
    entry("Grade", make("p", {}, reason), checks.length > 0 && checksTable(checks, forms)),
    answer.verdict && entry("Verdict",
      make("p", {}, answer.verdict.sentence),
      answer.verdict.note && prose("p.faint", [answer.verdict.note]),
    ),
    answer.suggested && entry("Suggested", answer.suggested.map((form) => make("span.chip", {}, form))),
    answer.flags && entry("Flags",
      answer.flags.map(([flag, evidence]) => (
        make("p", {}, make("span.badge.alert", {}, flag), " ", make("span", {}, evidence))
      )),
      make("p", {}, `The guarded score is ${answer.guarded}.`),
    ),
    answer.before && entry("Before", answer.before.sentence),
    entry("From", make("span.faint", {}, answer.origin), signature && [" ", make("code", {}, signature)]),
  ));
}

/** The line alone. Its body is added when it is first opened. */
function card(answer) {
  const result = nameOf(answer, "show");
  const flags = (answer.flags ?? []).map(([flag]) => flag);
  const reasons = tagsOf(answer, "reason").map((tag) => tag.name);
  const preview = answer.text?.map(marked) ?? partsOf(answer)[0]?.slice(0, PREVIEW_LENGTH);
  return oriented(make("details.answer", { id: `answer-${answer.number}` }, make("summary", {},
    make("span.score", {}, make("b", {}, answer.shown), make("small", {}, sign(result), result)),
    make("span.about", {},
      make("b", {}, nameOf(answer, "run")),
      make("span.faint", {}, "scenario ", make("bdi", {}, nameOf(answer, "scenario") || "unknown")),
      reasons.filter((name) => !flags.includes(name)).map((name) => make("span.badge", {}, name)),
      flags.map((name) => make("span.badge.alert", {}, `! ${name}`)),
      answer.before && make("span.badge", {}, `was ${answer.before.was}`),
      answer.verdict && make(answer.verdict.agrees ? "span.badge" : "span.badge.alert", {}, answer.verdict.badge),
    ),
    make("span.preview", {}, preview || make("span.faint", {}, explanations[answer.explanation].reason)),
  )));
}
