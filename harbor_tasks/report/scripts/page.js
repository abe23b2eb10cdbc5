// The theme switch, and long tables that start folded.

const ROWS_WHEN_FOLDED = 10;

function setUpTheme(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const update = () => (button.ariaPressed = isDark());
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    update();
  });
  system.addEventListener("change", update);
  update();
}

function fold(table) {
  const rows = [...table.tBodies[0].rows];
  if (rows.length <= ROWS_WHEN_FOLDED + 2) return;
  const button = make("button.unfold", { type: "button" });
  function setOpen(isOpen) {
    for (const row of rows.slice(ROWS_WHEN_FOLDED)) row.hidden = !isOpen;
    button.ariaExpanded = isOpen;
    button.textContent = isOpen ? "Show fewer" : `Show ${grouped(rows.length - ROWS_WHEN_FOLDED)} more`;
  }
  button.addEventListener("click", () => {
    const wasOpen = button.ariaExpanded === "true";
    setOpen(!wasOpen);
    if (wasOpen) button.scrollIntoView({ block: "nearest" });
  });
  setOpen(false);
  table.parentElement.after(button);
}

setUpTheme(byId("theme"));
document.querySelectorAll("table[data-folded]").forEach(fold);
