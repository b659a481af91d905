// Finding words and phrases in the prompts.

// As much of an id as the terminal shows. Less of one would be found in ids by chance.
const SHORT_ID = 8;

const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const spaced = (words) => words.map(literal).join("\\s+");

// Each word, and each phrase in quotation marks. The last need not be closed, since it may still be being typed.
function termsOf(query) {
  const found = [...fold(query).matchAll(/["“”„]([^"“”„]*)["“”]?|[^\s"“”„]+/g)].map(([word, phrase]) => oneLine(phrase ?? word));
  return found.filter(Boolean).map((text) => {
    const source = spaced(text.split(" ")), pattern = new RegExp(source);
    return { text, source, isIn: text.includes(" ") ? (folded) => pattern.test(folded) : (folded) => folded.includes(text) };
  });
}

function isFound({ id, searched }, terms) {
  const [{ text }] = terms, isId = terms.length === 1 && (text.length >= SHORT_ID ? fold(id).startsWith(text) : fold(id) === text);
  return isId || terms.every(({ isIn }) => isIn(searched));
}

const anyOf = (terms) => new RegExp(terms.map(({ source }) => source).join("|"), "gi");
const rangesOf = (text, pattern) => [...text.matchAll(pattern)].map((found) => [found.index, found.index + found[0].length]);

// The text with each [start, end] marked.
function marked(text, ranges) {
  let done = 0;
  const pieces = ranges.map(([start, end]) => [text.slice(done, start), h("mark", text.slice(start, (done = end)))]);
  return [pieces, text.slice(done)];
}

// Where a quotation stands in its prompt, or null. Some were put on one line, or cut short with an ellipsis.
function locate(quote, text) {
  const exact = text.indexOf(quote);
  if (exact >= 0) return [exact, exact + quote.length];
  const words = quote.replace(/…$/, "").split(/\s+/).filter(Boolean);
  // Secrets are masked better now than when the oldest notes were written, so only a quotation's start may be left.
  for (let count = words.length; count; count >>= 1) {
    const [found] = rangesOf(text, new RegExp(spaced(words.slice(0, count)), "g"));
    if (found) return found;
  }
  return null;
}

// What a search could not look at, in the sessions that it did not find.
function unsearched(missed) {
  const gapped = sum(missed, ({ hasGap }) => hasGap), cut = sum(missed, ({ isCut }) => isCut);
  return [
    gapped && `Not searched: the middle of long prompts in ${plural(gapped, "other session")}, since Prism stores only their two ends.`,
    cut && `To keep this file small, prompts were shortened in ${plural(cut, "other session")}, and only their start is searched.`,
  ];
}
