// The scenario-by-run heat map. A cell is [column, mean, answers, whether guarded is well below].

const SCENARIOS_PER_PAGE = 40;
const MOST_RUNS_WITH_LEVEL_NAMES = 7;

const shade = (mean) => `shade.shade-${Math.ceil(5 * mean)}`;

function spread(row) {
  const means = row.cells.map((cell) => Number(cell[1]));
  return Math.max(...means) - Math.min(...means);
}

function heatCell(row, [runKey, runName], cell) {
  if (!cell) return make("td.blank", { title: "No scored answer" }, "-");
  const [, mean, answers, isGamed] = cell;
  const warning = isGamed ? ", guarded well below" : "";
  const title = `${runName} on ${row.name}: ${mean} over ${counted(answers, "answer")}${warning}`;
  const href = answersLink({ run: runKey, scenario: row.key });
  const link = make("a", { href, title, ariaLabel: title, tabIndex: -1 }, isGamed ? `! ${mean}` : mean);
  return make(`td.${shade(mean)}`, {}, link);
}

function heatRow(row, runs) {
  const cells = new Map(row.cells.map((cell) => [cell[0], cell]));
  const href = answersLink({ scenario: row.key, ...(row.scale && { scale: row.scale }) });
  const name = row.scale ? `${row.name} [scale ${row.scale}]` : row.name;
  return make("tr", {},
    make("th.text", { scope: "row" }, make("a", { href, tabIndex: -1 }, name)),
    make("td.question", { title: row.question }, row.question),
    make("td.faint", {}, row.gold || "-", row.isSuspect && make("span.badge.alert", {}, "suspect")),
    [row.passRate, row.mean, row.guarded].map((figure) => make("td.figure", {}, figure)),
    runs.map((run, column) => heatCell(row, run, cells.get(column))),
  );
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
  });
}

function setUpHeatMap(table, { runs, rows }) {
  const header = (kind, ...content) => make(`th.${kind}`, { scope: "col" }, content);
  const body = make("tbody", {});
  table.classList.toggle("crowded", runs.length > MOST_RUNS_WITH_LEVEL_NAMES);
  table.append(
    make("thead", {}, make("tr", {},
      header("text", "Scenario"), header("question", "Question"), header("faint", "Gold"),
      ["Pass", "Mean", "Guarded"].map((name) => header("figure", name)),
      runs.map(([, name]) => header("run", make("span", { title: name }, name))),
    )),
    body,
  );
  const show = paged(byId("heat-pager"), SCENARIOS_PER_PAGE, (page) => {
    body.replaceChildren(...page.map((row) => heatRow(row, runs)));
    if (page.length) body.querySelector("a").tabIndex = 0;
    else body.append(make("tr", {}, make("td.faint", { colSpan: runs.length + 6 }, "No scenario fits.")));
  });
  const ranks = { lowest: (row) => Number(row.mean), spread: (row) => -spread(row), id: () => 0 };
  function update() {
    const patterns = searchPatterns(byId("heat-find").value);
    const fitting = rows.filter((row) => holdsAll([row.name, row.question], patterns));
    show(sortedBy(fitting, ranks[byId("heat-order").value]));
  }
  byId("heat-find").addEventListener("input", update);
  byId("heat-order").addEventListener("input", update);
  const frame = table.parentElement;
  new ResizeObserver(() => {
    requestAnimationFrame(() => (byId("heat-hint").hidden = frame.scrollWidth <= frame.clientWidth));
  }).observe(frame);
  moveByArrows(table);
  update();
}

if (data.heatMap.rows.length) setUpHeatMap(byId("heat-map"), data.heatMap);
