// The page's state lives in the address alone: #place?name=value&name=value.
// A control or a link only writes an address, and every part of the page is drawn from it.

// These belong to the parts above the list of answers. Every other name belongs to the list.
const OUTSIDE_THE_LIST = ["theme", "unfold", "find", "sort", "sheet", "threshold"];
const RETRY_MILLISECONDS = 1000;

const parts = [];
let retry;

function parseAddress(hash) {
  const [, place, query] = hash.match(/^#?([^?]*)\??(.*)$/s);
  return { place, view: new URLSearchParams(query) };
}

const spelled = ({ place, view }) => `#${place}${view.size ? `?${view}` : ""}`;
const currentView = () => parseAddress(location.hash).view;
const answersLink = (filters) => spelled({ place: "answers", view: new URLSearchParams(filters) });
const only = (view, isWanted) => new URLSearchParams([...view].filter(([name]) => isWanted(name)));

/** Have `draw(view)` called at the start, and whenever a value changes whose name it `reads`. */
function drawnFrom(reads, draw) {
  parts.push({ reads: Array.isArray(reads) ? (name) => reads.includes(name) : reads, draw });
}

function drawPage(view) {
  for (const part of parts) {
    const own = only(view, part.reads);
    if (part.drawn === String(own)) continue;
    part.drawn = String(own);
    part.draw(own);
  }
}

function show(address, isNewStep) {
  drawPage(address.view);
  const write = () => {
    // A browser refuses to rewrite the address very often, as a dragged slider asks it to.
    clearTimeout(retry);
    retry = setTimeout(write, RETRY_MILLISECONDS);
    history[isNewStep ? "pushState" : "replaceState"]({}, "", spelled(address));
    if (location.hash === spelled(address)) clearTimeout(retry);
  };
  write();
}

/** Note in this step of the history which element it was left by, so that Back can return to it. */
function leaveBy(element) {
  const scope = element.parentElement?.closest("[id]");
  history.replaceState({ leftBy: scope && [scope.id, [...scope.querySelectorAll("*")].indexOf(element)] }, "");
}

function edited(view, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value) view.set(name, value);
    else view.delete(name);
  }
  return view;
}

/** Set values for a control; an empty one is removed. The first change in a section is a step for Back. */
function change(control, values) {
  const now = parseAddress(location.hash);
  const place = control.closest("section")?.id ?? now.place;
  if (place !== now.place) leaveBy(control);
  show({ place, view: edited(now.view, values) }, place !== now.place);
}

function focusPlace(place) {
  (byId(`${place}-title`) ?? byId(place))?.focus({ preventScroll: true });
}

function goTo(address, from) {
  leaveBy(from);
  show(address, true);
  focusPlace(address.place);
  byId(address.place)?.scrollIntoView();
}

/** Draw what the browser has arrived at. It restores the scrolling of a step that was shown before. */
function arrive() {
  clearTimeout(retry);
  const { place, view } = parseAddress(location.hash);
  drawPage(view);
  const [scope, index] = history.state?.leftBy ?? [];
  const leftBy = byId(scope)?.querySelectorAll("*")[index];
  if (leftBy) {
    const top = scrollY;
    leftBy.focus();
    scrollTo(0, top);
  } else focusPlace(place);
  if (history.state) return;
  byId(place)?.scrollIntoView();
  history.replaceState({}, "");
}

/** A field shows the value of its name. A change of it also removes the names that `dependOnIt`. */
function bindField(field, dependOnIt) {
  const cleared = Object.fromEntries(dependOnIt.map((name) => [name, ""]));
  field.addEventListener("input", () => change(field, { ...cleared, [field.name]: field.value }));
  drawnFrom([field.name], (view) => {
    const value = view.get(field.name) ?? "";
    if (field.value !== value) field.value = value;
    if (field.selectedIndex < 0) field.selectedIndex = 0;
    if (field.type === "search") field.dir = directionOf(value);
  });
}

/** Bind Previous and Next to a name. Returns a function that takes a list, and gives the page of it to show. */
function bindPager(pager, name, size, { dependOnIt = {}, onTurned }) {
  const [previous, status, next] = pager.children;
  for (const button of [previous, next]) {
    button.addEventListener("click", () => {
      if (button.ariaDisabled === "true") return;
      change(button, { ...dependOnIt, [name]: button.value === "1" ? "" : button.value });
      onTurned();
    });
  }
  return (items, view) => {
    const last = Math.ceil(items.length / size);
    const number = Math.max(1, Math.min(parseInt(view.get(name)) || 1, last));
    const [start, end] = [(number - 1) * size, Math.min(number * size, items.length)];
    pager.hidden = last <= 1;
    // Not `disabled`, which would drop the keyboard's place.
    Object.assign(previous, { value: number - 1, ariaDisabled: number === 1 });
    Object.assign(next, { value: number + 1, ariaDisabled: number === last });
    status.textContent = `${grouped(start + 1)} to ${grouped(end)} of ${grouped(items.length)}`;
    return items.slice(start, end);
  };
}

// A link keeps the view, except that one with filters starts the list of answers afresh.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { place, view } = parseAddress(link.hash);
  const kept = only(currentView(), (name) => !view.size || OUTSIDE_THE_LIST.includes(name));
  goTo({ place, view: new URLSearchParams([...view, ...kept]) }, link);
});
