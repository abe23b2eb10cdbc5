// The list of answers. Its filters live in the address, so links, reloading and Back all work.

const ANSWERS_PER_PAGE = 25;
const MOST_OPENED_AT_ONCE = 5;
const PREFIX = "#answers?";
const RANKS = new Map([["lowest", (one) => one.score ?? 2], ["highest", (one) => -(one.score ?? -1)]]);

const form = byId("filters");
const list = byId("list");
const tagNumbers = new Map(data.tags.map(([facet, key], number) => [`${facet}=${key}`, number]));
let filters = new URLSearchParams();
let patterns = [];
let found = [];
let lastLink = null;

const showAnswers = paged(byId("list-pager"), ANSWERS_PER_PAGE, (page, wasTurned) => {
  const isOpen = found.length <= MOST_OPENED_AT_ONCE;
  list.replaceChildren(...page.map((answer) => card(answer, isOpen, () => underline(list, patterns))));
  byId("expand").textContent = isOpen ? "Close all" : "Open all";
  byId("expand").hidden = !page.length;
  underline(list, patterns);
  if (wasTurned) list.querySelector("summary").focus();
});

function searchedTexts(answer) {
  answer.searched ??= [
    answer.text?.join(""), answer.answer, data.settings[answer.setting].question, answer.origin,
    nameOf(answer, "run"), nameOf(answer, "scenario"),
  ];
  return answer.searched;
}

/** A filter that no menu can show gets a button that removes it. */
function chip([facet, key]) {
  const name = data.tags[tagNumbers.get(`${facet}=${key}`)]?.[2] ?? key;
  const button = make("button.chip", { type: "button", title: "Remove this filter" }, `${facet}: ${name} ✕`);
  button.addEventListener("click", () => change(() => filters.delete(facet), byId("answers-title")));
  return button;
}

function applyFilters() {
  for (const field of form.elements) {
    const value = filters.get(field.name) ?? "";
    if (field.value !== value) field.value = value;
  }
  const facets = [...filters].filter(([facet]) => facet !== "q" && facet !== "order");
  const wanted = facets.map(([facet, key]) => tagNumbers.get(`${facet}=${key}`));
  patterns = searchPatterns(filters.get("q") ?? "");
  found = data.answers.filter((answer) => wanted.every((tag) => answer.tags.includes(tag)));
  if (patterns.length) found = found.filter((answer) => holdsAll(searchedTexts(answer), patterns));
  if (RANKS.has(filters.get("order"))) found = sortedBy(found, RANKS.get(filters.get("order")));
  const caveat = byId("left-out-note") ? " in this file; others were left out" : "";
  byId("found").textContent = `${grouped(found.length)} of ${counted(data.answers.length, "answer")}${caveat}`;
  const unseen = facets.filter(([facet, key]) => !key || form.elements.namedItem(facet)?.value !== key);
  byId("chips").replaceChildren(...unseen.map(chip));
  byId("clear").hidden = !filters.size;
  showAnswers(found);
}

function change(edit, nextFocus) {
  edit();
  applyFilters();
  nextFocus?.focus();
  history.replaceState(null, "", PREFIX + filters);
}

function followAddress() {
  const isFiltered = location.hash.startsWith(PREFIX);
  if (isFiltered) filters = new URLSearchParams(location.hash.slice(PREFIX.length));
  if (isFiltered || !list.children.length) applyFilters();
  if (history.state?.leftByLink) lastLink?.focus({ preventScroll: true });
  else if (isFiltered) {
    byId("answers-title").focus({ preventScroll: true });
    byId("answers").scrollIntoView();
  }
}

const collator = new Intl.Collator("en", { numeric: true });
for (const [facet, key, name] of data.tags.toSorted((one, other) => collator.compare(one[2], other[2]))) {
  if (key) form.elements.namedItem(facet)?.append(new Option(name, key));
}
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target: { name, value } }) => {
  change(() => (value ? filters.set(name, value) : filters.delete(name)));
});
byId("clear").addEventListener("click", () => change(() => (filters = new URLSearchParams()), form.elements.q));
byId("expand").addEventListener("click", ({ target }) => {
  const isOpen = target.textContent === "Open all";
  for (const details of list.children) details.open = isOpen;
  target.textContent = isOpen ? "Close all" : "Open all";
});
document.addEventListener("click", (event) => {
  const link = event.target.closest(`a[href^="${PREFIX}"]`);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  lastLink = link;
  history.replaceState({ leftByLink: true }, "");
  history.pushState(null, "", link.hash);
  followAddress();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("[type=search], select")) return;
  event.preventDefault();
  form.elements.q.focus();
});
addEventListener("popstate", followAddress);
followAddress();
