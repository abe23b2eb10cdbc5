// One answer: a line in the list that opens to the whole grade. `cards.py` makes its data.

const SIGNS = { passed: "✓", failed: "✕", unscored: "–", found: "✓", missed: "✕", "not looked for": "–" };

const tagsOf = (answer, facet) => answer.tags.map((tag) => data.tags[tag]).filter((tag) => tag[0] === facet);
const nameOf = (answer, facet) => tagsOf(answer, facet)[0]?.[2];
const marked = (parts) => parts.map((part, place) => (place % 2 && part ? make("mark", {}, part) : part));
const sign = (state) => make(`span.sign.${state.split(" ")[0]}`, { ariaHidden: true }, SIGNS[state]);
const entry = (name, ...content) => [make("dt", {}, name), make("dd", {}, ...content)];

function checksTable(headers, rows) {
  const head = make("tr", {}, headers.map((header) => make("th", { scope: "col" }, header)));
  const body = rows.map((cells) => make("tr", {}, cells.map((cell) => make("td.text", {}, cell))));
  return make("div.scroll", {}, make("table.checks", {}, make("thead", {}, head), make("tbody", {}, body)));
}

function conceptsTable(answer, concepts, rubric) {
  // Terms extracted from the gold are not the rubric's concepts, and have no forms.
  const hasForms = rubric.length === concepts.length && rubric.every(([name], at) => name === concepts[at][0]);
  const rows = concepts.map(([name, isRequired, state], at) => [
    [name, !isRequired && make("small", {}, " (optional)")],
    [sign(state), state, answer.said?.[at] && [" as ", make("mark", {}, answer.said[at])]],
    ...(hasForms ? [make("span.faint", {}, rubric[at][1].join(" · "))] : []),
  ]);
  return checksTable(["Concept", "Result", ...(hasForms ? ["Forms in the rubric"] : [])], rows);
}

function fieldsTable(fields) {
  const rows = fields.map(([path, isRight, expected, got]) => [
    path,
    [sign(isRight ? "found" : "missed"), isRight ? "right" : "wrong"],
    make("code", {}, expected),
    make("code", {}, got),
  ]);
  return checksTable(["Value", "Result", "Expected", "Got"], rows);
}

function cardBody(answer) {
  const [verdict, signature, concepts] = data.outcomes[answer.outcome];
  const { question, gold, rubric } = data.settings[answer.setting];
  const raw = answer.answer && make("pre", {}, answer.answer);
  const [was, hadPassed, cause] = answer.before ?? [];
  return make("dl.grade", {},
    question && entry("Question", make("p.prose", {}, question)),
    (answer.text || raw) && entry("Answer",
      answer.text ? make("p.prose.searched", { dir: "auto" }, marked(answer.text)) : raw,
      answer.cut && make("p.note", {}, "Cut short here, but graded whole; -o FILE has all of it."),
      answer.text && raw && make("details.raw", {}, make("summary", {}, "As the agent wrote it"), raw),
    ),
    gold && entry("Gold", make("p.prose.faint", {}, gold)),
    entry("Grade",
      make("p", {}, verdict),
      concepts.length > 0 && conceptsTable(answer, concepts, rubric),
      answer.fields && fieldsTable(answer.fields),
    ),
    answer.forms && entry("Suggested", answer.forms.map((form) => make("span.chip", {}, form))),
    answer.flags && entry("Flags",
      answer.flags.map(([flag, evidence]) => make("p", {}, make("span.badge.alert", {}, flag), " ", evidence)),
      make("p", {}, `The guarded score is ${answer.guarded}.`),
    ),
    was && entry("Before", `${was}, ${hadPassed ? "passed" : "failed"}: ${cause}`),
    entry("From", make("span.faint", {}, answer.origin), signature && [" ", make("code", {}, signature)]),
  );
}

function card(answer, isOpen, onFilled) {
  const result = nameOf(answer, "show");
  const flags = (answer.flags ?? []).map(([flag]) => flag);
  const reasons = tagsOf(answer, "reason").map(([, , name]) => name);
  const preview = answer.text ? marked(answer.text) : answer.answer?.slice(0, 400);
  const details = make("details.answer", { open: isOpen }, make("summary", {},
    make("span.score", {}, make("b", {}, answer.shown), make("small", {}, sign(result), result)),
    make("span.about", {},
      make("b", {}, nameOf(answer, "run")),
      make("span.faint", {}, `scenario ${nameOf(answer, "scenario") || "unknown"}`),
      reasons.filter((name) => !flags.includes(name)).map((name) => make("span.badge", {}, name)),
      flags.map((name) => make("span.badge.alert", {}, `! ${name}`)),
      answer.before && make("span.badge", {}, `was ${answer.before[0]}`),
    ),
    make("span.preview", {}, preview || make("span.faint", {}, data.outcomes[answer.outcome][0])),
  ));
  if (isOpen) details.append(cardBody(answer));
  details.addEventListener("toggle", () => {
    if (details.children.length > 1) return;
    details.append(cardBody(answer));
    onFilled();
  });
  return details;
}
