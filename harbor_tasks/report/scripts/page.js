// The theme switch, long tables that start folded, and wide ones that scroll.

const ROWS_WHEN_FOLDED = 12;

function setUpTheme(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  function draw(view) {
    const theme = (document.documentElement.dataset.theme = view.get("theme") ?? "");
    button.ariaPressed = theme ? theme === "dark" : system.matches;
  }
  button.addEventListener("click", () => change(button, { theme: button.ariaPressed === "true" ? "light" : "dark" }));
  system.addEventListener("change", () => draw(currentView()));
  drawnFrom(["theme"], draw);
}

function fold(table) {
  const rest = [...table.tBodies[0].rows].slice(ROWS_WHEN_FOLDED);
  if (rest.length <= 2) return;
  const { id } = table.closest("[id]");
  const button = make("button.unfold", { type: "button" });
  const unfolded = (view) => new Set(view.get("unfold")?.split(" "));
  button.addEventListener("click", () => {
    const ids = unfolded(currentView());
    const wasOpen = ids.delete(id);
    change(button, { unfold: [...ids, ...(wasOpen ? [] : [id])].join(" ") });
    if (wasOpen) button.scrollIntoView({ block: "nearest" });
  });
  drawnFrom(["unfold"], (view) => {
    const isOpen = unfolded(view).has(id);
    for (const row of rest) row.classList.toggle("folded", !isOpen);
    button.ariaExpanded = isOpen;
    button.textContent = isOpen ? "Show fewer" : `Show ${grouped(rest.length)} more`;
  });
  table.parentElement.after(button);
}

/** A table that is wider than its frame scrolls in it, and says so. */
function scrollIfWide(frame) {
  const table = frame.firstElementChild;
  const hint = make("p.hint", { hidden: true }, "Scroll sideways for more columns →");
  frame.before(hint);
  const observer = new ResizeObserver(() => requestAnimationFrame(() => {
    hint.hidden = !frame.classList.toggle("wide", table.offsetWidth > frame.offsetWidth + 1);
  }));
  for (const element of [frame, table]) observer.observe(element);
}

setUpTheme(byId("theme"));
document.querySelectorAll("table[data-folded]").forEach(fold);
document.querySelectorAll(".scroll").forEach(scrollIfWide);
