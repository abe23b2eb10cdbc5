// What the other scripts share. Text reaches the page only as text nodes, never as markup.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const grouped = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const answersLink = (facets) => `#answers?${new URLSearchParams(facets)}`;

/** make("td.figure", {title}, ...children). A child is a node, a text or a list; empty ones are skipped. */
function make(selector, properties, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(name), properties);
  if (classes.length) element.className = classes.join(" ");
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

/** Returns a function that takes a list, and has `draw` show it a page at a time. */
function paged(pager, size, draw) {
  const [previous, status, next] = pager.children;
  let items = [];
  let start = 0;
  function show(wasTurned) {
    const end = Math.min(start + size, items.length);
    pager.hidden = items.length <= size;
    // Not `disabled`, which would drop the keyboard's place.
    previous.ariaDisabled = start === 0;
    next.ariaDisabled = end === items.length;
    status.textContent = `${grouped(start + 1)} to ${grouped(end)} of ${grouped(items.length)}`;
    draw(items.slice(start, end), wasTurned);
  }
  for (const [button, step] of [[previous, -size], [next, size]]) {
    button.addEventListener("click", () => {
      if (button.ariaDisabled === "true") return;
      start += step;
      show(true);
    });
  }
  return (all) => {
    [items, start] = [all, 0];
    show(false);
  };
}
