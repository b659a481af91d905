// Building the page. Every string becomes a text node or an attribute's value, and none is ever parsed as markup.

const byId = (id) => document.getElementById(id);

// Children may be nested in arrays. An empty one (null, false, 0, "") is left out, so `count && child` reads well.
function append(element, children) {
  for (const child of children) {
    if (Array.isArray(child)) append(element, child);
    else if (child) element.append(typeof child === "string" ? printable(child) : child);
  }
}

function build(element, classes, parts) {
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== false) element.setAttribute(name, typeof value === "string" ? printable(value) : value);
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  append(element, parts);
  return element;
}

// h("p.small", {dir: "auto"}, "text", child). The attributes may be left out.
function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, parts);
}

function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

function fill(element, ...children) {
  const drawn = new DocumentFragment();
  append(drawn, children);
  element.replaceChildren(drawn);
  element.hidden = !element.firstChild;
}

const heading = (title, lead) => [h("h2", { tabindex: -1 }, title), lead && h("p.muted", lead)];
const joined = (parts, between = " · ") => parts.filter(Boolean).map((part, at) => [at && between, part]);
const scoreCell = (value) => h(`span.cell.${band(value)}`, h("b", score(value)));
const headRow = (...names) => h("thead", h("tr", names.map((name) => h("th", { scope: "col" }, name))));

const bar = (share, tone) =>
  svg(`svg.bar.${tone}`, { "aria-hidden": true }, svg("rect", { width: `${100 * (share || 0)}%`, height: "100%", rx: 3 }));

// Prism's own sentences put names between backticks.
const withCode = (text) => text.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? h("code", piece) : piece));

const copyable = (text, what) =>
  h("div.say", h("code", { dir: "auto" }, text), h("button.copy", { type: "button", "aria-label": `Copy ${what}` }, "Copy"));

async function copy(button) {
  const code = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// The first so many of a list, and a link to more. `key` is the address's, and a row's id is that with its number.
function paged(key, all, least, step, row) {
  const count = Math.max(least, Math.floor(Number(chosen[key])) || 0);
  const more = { href: linkTo({ [key]: count + step }), "data-next": `${key}-${count}`, id: `more-${key}` };
  return [
    h("ul", all.slice(0, count).map((each, at) => row(each, `${key}-${at}`))),
    all.length > count && h("a.more", more, `Show more (${whole(all.length - count)} left)`),
  ];
}

// A quotation, and the link to the turn that it is from. `why` tells the opened session which words to mark.
function quotation({ session, turn, quote, why, fact, isOpen = false }) {
  const place = isOpen ? `Turn ${turn}` : `${projectName(session.home)}, ${session.date}, turn ${turn}`;
  const link = h("a.cite", { href: linkTo({ session: session.id, turn, why }) }, place);
  return h("figure", quote && h("blockquote", { dir: "auto" }, quote), h("figcaption", fact && [fact, " "], link));
}
