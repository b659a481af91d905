// The account of spend, from cause to item to session.

const ITEMS = 10, MORE_ITEMS = 30, LARGE_SHARE = 0.05;

// The causes of what these pieces cost, each with its items, the costliest first.
function accountOf(pieces) {
  const isIn = new Uint8Array(data.pieces.length), found = [];
  for (const { place } of pieces) isIn[place] = 1;
  for (const item of data.items) {
    let usd = 0, times = 0, tokens = 0, isSeen = false;
    for (let at = 0; at < item.pieces.length; at++) {
      if (!isIn[item.pieces[at]]) continue;
      isSeen = true;
      usd += item.usd[at];
      times += item.times[at];
      tokens += item.tokens[at];
    }
    if (isSeen) found.push({ item, usd, times, tokens, isIn });
  }
  const causes = [...groups(found, ({ item }) => item.cause)].map(([cause, items]) => (
    { cause, items, usd: sum(items, ({ usd }) => usd), tokens: sum(items, ({ tokens }) => tokens) }
  ));
  return causes.sort(costliestFirst);
}

function spendersOf({ item, isIn }) {
  const places = [...item.pieces.keys()].filter((at) => isIn[item.pieces[at]]);
  return [...groups(places, (at) => data.pieces[item.pieces[at]].session)]
    .map(([session, own]) => ({ session, usd: sum(own, (at) => item.usd[at]), times: sum(own, (at) => item.times[at]) }))
    .sort(costliestFirst);
}

const repeatsCause = ({ item: { cause, name } }) => cause === "agent" || name === rubric.causes[cause];
const itemName = ({ cause, name }) => (cause === "files" || cause === "commands" ? h("code", name) : cause === "cache_lost" ? `lost ${name}` : name);
const timesText = (times) => times && (["", "once", "twice"][times] ?? `${whole(times)} times`);

const shareCells = (name, usd, total, tone) => [h("span", name, bar(usd / total, tone)), h("b", dollars(usd)), h("span.muted", percent(usd, total))];
const innerRow = (attributes, name, about, usd) => h("a.line", attributes, h("span.about", name, " ", h("small", joined(about))), h("b", dollars(usd)));

function spenderRow({ session, usd, times }, id) {
  const about = [session.date, projectName(session.home), timesText(times)];
  return h("li", innerRow({ id, href: linkTo({ session: session.id, at: "filled" }) }, h("span.opening", { dir: "auto" }, session.title), about, usd));
}

const spenderList = (spenders) => paged("spenders", spenders, ITEMS, MORE_ITEMS, spenderRow);

function itemRow(found, id) {
  const { item, usd, times } = found, spenders = spendersOf(found), isOpen = chosen.item === item.key;
  const about = [item.project && chosen.project === undefined && projectName(item.project), timesText(times), plural(spenders.length, "session")];
  const href = linkTo({ item: isOpen ? undefined : item.key, spenders: undefined });
  return h("li", innerRow({ id, href, "aria-expanded": String(isOpen) }, h("span", itemName(item)), about, usd), isOpen && h("div.inner", spenderList(spenders)));
}

function remediesOf(cause) {
  const found = data.remedies[cause].filter(([, fix]) => !fix || isInProject(fix));
  if (!found.length) return cause === "start" ? ["To trim it: ", h("code", "prism analyze")] : "No remedy found";
  // They were found for the summary, whatever has been chosen since.
  return [FILTERS.some((key) => chosen[key]) ? "Overall, less with: " : "Less with: ", joined(found.map(([words, fix]) => (fix ? h("a", { href: linkTo({ at: `fix-${fix}` }) }, withCode(words)) : words)), "; ")];
}

function causeRow({ cause, usd, items }, total) {
  const isOpen = chosen.cause === cause, href = linkTo({ ...without(["item", "items", "spenders"]), cause: isOpen ? undefined : cause });
  const opened = () => {
    // An item that the address names is shown, however far down it comes.
    const least = Math.max(ITEMS, items.sort(costliestFirst).findIndex(({ item }) => item.key === chosen.item) + 1);
    return items.every(repeatsCause) ? spenderList(spendersOf(items[0])) : paged("items", items, least, MORE_ITEMS, itemRow);
  };
  return h(
    "li",
    h("a.line", { id: `cause-${cause}`, href, "aria-expanded": String(isOpen) }, shareCells(capital(rubric.causes[cause]), usd, total, cause)),
    (isOpen || usd >= LARGE_SHARE * total) && h("p.small.remedy", remediesOf(cause)),
    isOpen && h("div.inner", opened()),
  );
}
