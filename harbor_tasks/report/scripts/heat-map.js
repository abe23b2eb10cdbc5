// The scenario-by-run heat map. `heat_map.py` makes its data.

const SCENARIOS_PER_PAGE = 50;
const MOST_RUNS_ACROSS_PAPER = 12;
const SCENARIO_RANKS = new Map([
  ["spread", (row) => -spread(row.cells.filter(Boolean).map((cell) => Number(cell.mean)))],
  ["id", () => 0],
]);

const spread = (values) => Math.max(...values) - Math.min(...values);

function heatCell(row, run) {
  const cell = row.cells[run.column];
  if (!cell) return make("td.blank", { title: "No scored answer" }, "-");
  const warning = cell.isGamed ? ", guarded well below" : "";
  const title = `${run.name} on ${row.name}: ${cell.mean} over ${counted(cell.answers, "answer")}${warning}`;
  const href = answersLink({ run: run.key, scenario: row.key });
  const link = make("a", { href, title, ariaLabel: title, tabIndex: -1 }, cell.isGamed && "! ", cell.mean);
  return make(`td.shade.shade-${Math.ceil(5 * cell.mean)}`, {}, link);
}

function heatRow(row, runs) {
  const href = answersLink({ scenario: row.key, ...(row.scale && { scale: row.scale }) });
  const name = row.scale ? `${row.name} [scale ${row.scale}]` : row.name;
  return make("tr", {},
    make("th.text", { scope: "row" }, make("a", { href, tabIndex: -1 }, name)),
    make("td.question", { title: row.question }, row.question),
    make("td.gold", {}, row.gold || "-", row.isSuspect && make("span.badge.alert", {}, "suspect")),
    make("td.figure.minor", {}, row.passRate),
    make("td.figure", {}, row.mean),
    make("td.figure.minor", {}, row.guarded),
    runs.map((run) => heatCell(row, run)),
  );
}

function heatHead(runs) {
  const header = (kind, ...content) => make(`th.${kind}`, { scope: "col" }, content);
  // A name may break after any separator. The words that set it apart are at the odd places.
  const words = (text) => text.split(/([-/_:=,])/).flatMap((piece, at) => [piece, at % 2 && make("wbr", {})]);
  const heading = (run) => run.heading.map((text, at) => make(at % 2 ? "b" : "span", {}, words(text)));
  return make("thead", {}, make("tr", {},
    header("text", "Scenario"), header("question", "Question"), header("gold", "Gold"),
    header("figure.minor", "Pass"), header("figure", "Mean"), header("figure.minor", "Guarded"),
    runs.map((run) => header("run", make("div", { title: run.name }, heading(run)))),
  ));
}

/** Paper neither scrolls nor turns pages: it gets every row, and as many tables as the runs need. */
function printedTables(rows, runs) {
  const size = Math.ceil(runs.length / Math.ceil(runs.length / MOST_RUNS_ACROSS_PAPER));
  const tables = [];
  for (let start = 0; start < runs.length; start += size) {
    const some = runs.slice(start, start + size);
    const question = (row) => make("tr", {}, make("td.asked", { colSpan: some.length + 5 }, row.question));
    const bodies = rows.map((row) => make("tbody", {}, heatRow(row, some), row.question && question(row)));
    tables.push(oriented(make("table.heat", {}, heatHead(some), bodies)));
  }
  return tables;
}

/** The table is one stop for the Tab key; the arrows move within it. */
function moveByArrows(table) {
  const linksIn = (cells) => cells.map((cell) => cell.querySelector("a")).filter(Boolean);
  table.addEventListener("focusin", ({ target }) => {
    table.querySelector('a[tabindex="0"]').tabIndex = -1;
    target.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey) return;
    const cell = event.target.closest("td, th");
    const across = linksIn([...cell.parentElement.cells]);
    const down = linksIn([...table.tBodies[0].rows].map((row) => row.cells[cell.cellIndex]));
    const [x, y] = [across.indexOf(event.target), down.indexOf(event.target)];
    const moves = {
      ArrowLeft: across[x - 1], ArrowRight: across[x + 1], Home: across[0], End: across.at(-1),
      ArrowUp: down[y - 1], ArrowDown: down[y + 1],
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    moves[event.key]?.focus();
    table.closest(".wide")?.scrollIntoView({ block: "nearest" });
  });
}

function setUpHeatMap(table, { runs, rows }) {
  const body = make("tbody", {});
  table.append(oriented(heatHead(runs)), body);
  // What the arrow keys move to must not come to rest under the header.
  new ResizeObserver(() => table.style.setProperty("--head", `${table.tHead.offsetHeight}px`)).observe(table);
  table.style.setProperty("--share", `${46 / runs.length}vw`);
  moveByArrows(table);

  function fitting(view) {
    const terms = searchTerms(view.get("find") ?? "");
    const found = rows.filter((row) => holdsAll((row.searched ??= searchable([row.name, row.question])), terms));
    return sortedBy(found, SCENARIO_RANKS.get(view.get("sort")) ?? ((row) => Number(row.mean)));
  }
  for (const id of ["heat-find", "heat-order"]) bindField(byId(id), ["sheet"]);
  const pageOf = bindPager(byId("heat-pager"), "sheet", SCENARIOS_PER_PAGE, {
    onTurned: () => body.querySelector("a").focus(),
  });
  drawnFrom(["find", "sort", "sheet"], (view) => {
    const found = fitting(view);
    body.replaceChildren(...pageOf(found, view).map((row) => oriented(heatRow(row, runs))));
    if (found.length) body.querySelector("a").tabIndex = 0;
    byId("heat-found").hidden = found.length === rows.length;
    const query = oriented(make("b", {}, view.get("find")));
    byId("heat-found").replaceChildren(`${grouped(found.length)} of ${counted(rows.length, "scenario")} fit `, query);
  });

  const longestName = Math.max(...runs.map((run) => run.name.length));
  byId("heat-printed").style.setProperty("--longest-name", `${longestName + 1}ch`);
  const drawOnPaper = () => byId("heat-printed").replaceChildren(...printedTables(fitting(currentView()), runs));
  addEventListener("beforeprint", drawOnPaper);
  matchMedia("print").addEventListener("change", ({ matches }) => matches && drawOnPaper());
  addEventListener("afterprint", () => byId("heat-printed").replaceChildren());
}

if (data.heatMap.rows.length) setUpHeatMap(byId("heat-map"), data.heatMap);
