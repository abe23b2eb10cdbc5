// Searching and sorting.

/** A pattern for each word or "quoted phrase". It matches its own characters, in any case. */
function searchPatterns(query) {
  const terms = [...query.matchAll(/["“”]([^"“”]*)["“”]?|\S+/g)].map((term) => (term[1] ?? term[0]).trim());
  const literal = (term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  return terms.filter(Boolean).map((term) => new RegExp(literal(term), "giu"));
}

function holdsAll(texts, patterns) {
  return patterns.every((pattern) => texts.some((text) => text && text.search(pattern) >= 0));
}

function sortedBy(items, rank) {
  const ranked = items.map((item) => [rank(item), item]);
  return ranked.sort((first, second) => first[0] - second[0]).map(([, item]) => item);
}

/** Underline what was searched for, apart from the marks on the concepts. */
function underline(root, patterns) {
  if (!CSS.highlights) return;
  const hits = new Highlight();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (patterns.length && walker.nextNode() && hits.size < 2000) {
    const node = walker.currentNode;
    for (const { 0: hit, index } of patterns.flatMap((pattern) => [...node.data.matchAll(pattern)])) {
      const ends = { startOffset: index, endOffset: index + hit.length };
      hits.add(new StaticRange({ startContainer: node, endContainer: node, ...ends }));
    }
  }
  CSS.highlights.set("search", hits);
}
