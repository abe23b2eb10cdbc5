// Right-to-left text. A text runs the way that most of its words do: the browser's own rule goes by the
// first letter, which turns round an Arabic sentence that opens with a tag such as F-301.

const RTL_SCRIPTS = "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}";
const RTL = new RegExp(`[${RTL_SCRIPTS}]`, "u");
const QUOTED = /"(?:[^"\\\n]|\\.)*"/gu;
// Inside left-to-right text: a quotation, or a stretch from one right-to-left letter to the last.
const INSERT = new RegExp(`(${QUOTED.source}|${RTL.source}[^"\\n]*${RTL.source})`, "u");

/** Tags and quotations have no say, so JSON runs left to right whatever its strings hold. */
function directionOf(text) {
  const words = text.replace(QUOTED, "").split(/\s+/).filter((word) => /\p{L}/u.test(word));
  const rightToLeft = words.filter((word) => RTL.test(word)).length;
  const leftToRight = words.filter((word) => !RTL.test(word) && /\p{Ll}|\p{Lo}/u.test(word)).length;
  return rightToLeft && rightToLeft >= leftToRight ? "rtl" : "ltr";
}

/** Left-to-right text as nodes, with each insert that holds right-to-left letters set apart. */
function withInserts(text) {
  return text.split(INSERT).flatMap((piece, at) => {
    if (at % 2 === 0 || !RTL.test(piece)) return piece;
    const [, quote, inside] = piece.match(/^("?)(.*)\1$/s);
    const dir = directionOf(inside);
    return [quote, make("bdi", { dir }, quote && dir === "ltr" ? withInserts(inside) : inside), quote];
  });
}

/** Give each text under `root` its direction. A user's text must have an element to itself, but for marks. */
function oriented(root) {
  for (const node of textNodes(root).filter((node) => RTL.test(node.data))) {
    const host = node.parentElement.closest(":not(mark)");
    host.dir ||= directionOf(host.textContent);
    if (host.dir === "ltr") node.replaceWith(...withInserts(node.data));
  }
  return root;
}

oriented(document.querySelector("main"));
