// The list of answers, and its filters. `listing.py` makes its data.

const ANSWERS_PER_PAGE = 25;
const MOST_OPENED_AT_ONCE = 5;
// These say how the list is shown. Any other name of the list's is a facet, which filters it.
const NOT_FACETS = ["q", "order", "page", "open"];
const ANSWER_RANKS = new Map([["lowest", (one) => one.score ?? 2], ["highest", (one) => -(one.score ?? -1)]]);

const form = byId("filters");
const list = byId("list");
const tagNumbers = new Map(tags.map(({ facet, key }, number) => [`${facet}=${key}`, number]));
const tagNumber = ([facet, key]) => tagNumbers.get(`${facet}=${key}`);
const isInList = (name) => !OUTSIDE_THE_LIST.includes(name);
const facetsOf = (view) => [...view].filter(([name]) => !NOT_FACETS.includes(name));
const termsOf = (view) => searchTerms(view.get("q") ?? "");
const pageOfAnswers = bindPager(byId("list-pager"), "page", ANSWERS_PER_PAGE, {
  dependOnIt: { open: "" },
  onTurned: () => list.querySelector("summary").focus(),
});

function searchedText(answer) {
  const scenario = scenarios[answer.scenario];
  answer.searched ??= searchable([
    answer.text?.join(""), unescaped(answer.answer ?? ""), scenario.question, answer.origin,
    nameOf(answer, "run"), nameOf(answer, "scenario"),
  ]);
  return answer.searched;
}

function answersIn(view) {
  const [wanted, terms] = [facetsOf(view).map(tagNumber), termsOf(view)];
  const found = answers.filter((answer) => (
    wanted.every((tag) => answer.tags.includes(tag)) && (!terms.length || holdsAll(searchedText(answer), terms))
  ));
  return ANSWER_RANKS.has(view.get("order")) ? sortedBy(found, ANSWER_RANKS.get(view.get("order"))) : found;
}

function removeFilters(names, nextFocus) {
  change(form, Object.fromEntries([...names, "page", "open"].map((name) => [name, ""])));
  nextFocus.focus();
}

/** A filter as a button that removes it. One that a field shows already is needed only on paper. */
function chip([facet, key]) {
  const name = tags[tagNumber([facet, key])]?.name ?? key;
  const isInField = key && form.elements.namedItem(facet)?.value === key;
  const label = [`${facet === "q" ? "search" : facet}: `, make("bdi", {}, name)];
  const button = make("button.chip", { type: "button", title: "Remove this filter" }, label);
  if (isInField) button.classList.add("printed");
  button.addEventListener("click", () => removeFilters([facet], byId("answers-title")));
  return oriented(button);
}

function drawList(view) {
  const found = answersIn(view);
  const filters = [...facetsOf(view), ...only(view, (name) => name === "q")];
  const caveat = byId("left-out-note") ? " in this file; others were left out" : "";
  byId("found").textContent = `${grouped(found.length)} of ${counted(answers.length, "answer")}${caveat}`;
  byId("chips").replaceChildren(...filters.map(chip));
  byId("clear").hidden = !filters.length;
  byId("none-found").hidden = found.length > 0 || !filters.length;
  byId("none-missed").hidden = !view.has("missed");
  byId("expand").hidden = !found.length;
  list.replaceChildren(...pageOfAnswers(found, view).map(card));
}

/** `open` holds the ids of what is unfolded. Without it, a few answers are all open, and many are all shut. */
function openIds(view) {
  if (view.has("open")) return view.get("open").split(" ");
  const isFew = list.children.length <= MOST_OPENED_AT_ONCE && byId("list-pager").hidden;
  return isFew ? [...list.children].map((details) => details.id) : [];
}

function drawOpenCards(view) {
  const ids = openIds(view);
  for (const details of list.children) {
    const isWanted = ids.includes(details.id) && details.children.length === 1;
    if (isWanted) details.append(cardBody(answers[details.id.replace("answer-", "") - 1]));
  }
  for (const details of list.querySelectorAll("details")) details.open = ids.includes(details.id);
  byId("expand").textContent = list.querySelector(".answer:not([open])") ? "Open all" : "Close all";
  underline(list, termsOf(view));
}

function setOpen(ids) {
  change(list, { open: ids.join(" ") || "none" });
}

function toggle(details) {
  const others = openIds(currentView()).filter((id) => id !== details.id && id !== "none");
  setOpen(details.open ? others : [...others, details.id]);
}

answers.forEach((answer, at) => (answer.number = at + 1));
const collator = new Intl.Collator("en", { numeric: true });
for (const { facet, key, name } of tags.toSorted((one, other) => collator.compare(one.name, other.name))) {
  if (key) form.elements.namedItem(facet)?.append(make("option", { value: key, dir: directionOf(name) }, name));
}
for (const field of form.elements) bindField(field, ["page", "open"]);
drawnFrom((name) => isInList(name) && name !== "open", drawList);
drawnFrom(isInList, drawOpenCards);

form.addEventListener("submit", (event) => event.preventDefault());
list.addEventListener("click", (event) => {
  const summary = event.target.closest("summary");
  if (!summary) return;
  event.preventDefault();
  toggle(summary.parentElement);
});
byId("expand").addEventListener("click", () => {
  setOpen(list.querySelector(".answer:not([open])") ? [...list.children].map((details) => details.id) : []);
});
byId("clear").addEventListener("click", () => {
  removeFilters([...currentView().keys()].filter(isInList), form.elements.q);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("[type=search]")) return;
  event.preventDefault();
  goTo({ place: "answers", view: currentView() }, event.target);
  form.elements.q.select();
  form.elements.q.focus();
});
