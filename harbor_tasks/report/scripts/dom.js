// What the other scripts share. Text reaches the page only as text nodes, never as markup.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const grouped = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** make("td.figure", {title}, ...children). A child is a node, a text or a list; empty ones are skipped. */
function make(selector, properties, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(name), properties);
  if (classes.length) element.className = classes.join(" ");
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

function textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

function sortedBy(items, rank) {
  const ranked = items.map((item) => [rank(item), item]);
  return ranked.sort((first, second) => first[0] - second[0]).map(([, item]) => item);
}
