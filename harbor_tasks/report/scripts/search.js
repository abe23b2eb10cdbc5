// Searching. A query and a text are compared as they would be typed: in any case, and without typography.

const MOST_UNDERLINED = 2000;
const TYPED_AS = [
  // Invisible characters, accents, Hebrew and Arabic vowel signs, and the Arabic stretching stroke.
  [/[\p{Default_Ignorable_Code_Point}\u0300-\u036f\u0640]|(?=\p{Mn})[\u0591-\u06ff]/gu, ""],
  [/[\p{Dash}\u2043]/gu, "-"],
  [/\u2044/g, "/"],
  [/\s+/g, " "],
];
const SINGLE_QUOTES = /[`´ʹʻʼ‘’‚‛′‹›׳]/g;
const DOUBLE_QUOTES = /[«»ʺ“”„‟″״＂]/g;

const plainQuotes = (text) => text.replace(SINGLE_QUOTES, "'").replace(DOUBLE_QUOTES, '"');

function folded(text) {
  const plain = plainQuotes(text).normalize("NFKD").toLowerCase().toUpperCase();
  return TYPED_AS.reduce((result, [variants, typed]) => result.replace(variants, typed), plain);
}

/** Each word or "quoted phrase" of a query, folded. */
function searchTerms(query) {
  const terms = [...folded(query).matchAll(/"([^"]*)"?|\S+/g)];
  return terms.map((term) => (term[1] ?? term[0]).trim()).filter(Boolean);
}

/** Several texts as one to search in. No term holds a line feed, so none is found across two. */
const searchable = (texts) => texts.filter(Boolean).map(folded).join("\n");
const holdsAll = (text, terms) => terms.every((term) => text.includes(term));

/** The start and end in `text` of each place where a term is found. */
function* hitsIn(text, terms) {
  let plain = "";
  const sources = [];
  for (const source of text.matchAll(/\s+|./gsu)) {
    plain += folded(source[0]);
    while (sources.length < plain.length) sources.push(source);
  }
  for (const term of terms) {
    for (let at = plain.indexOf(term); at >= 0; at = plain.indexOf(term, at + term.length)) {
      const last = sources[at + term.length - 1];
      yield [sources[at].index, last.index + last[0].length];
    }
  }
}

/** Underline what was searched for, apart from the marks on the concepts. */
function underline(root, terms) {
  if (!CSS.highlights) return;
  const hits = new Highlight();
  for (const node of terms.length ? textNodes(root) : []) {
    const plain = folded(node.data);
    if (hits.size > MOST_UNDERLINED || !terms.some((term) => plain.includes(term))) continue;
    for (const [startOffset, endOffset] of hitsIn(node.data, terms)) {
      hits.add(new StaticRange({ startContainer: node, endContainer: node, startOffset, endOffset }));
    }
  }
  CSS.highlights.set("search", hits);
}
