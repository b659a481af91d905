// Where the money went: by cause, over time, by project and by model, and before each usage limit.

const SERIES = 5, LIMITS = 3, MORE_LIMITS = 20;
const SPEND_NAMES = { project: projectName, model: (model) => model || "Model not recorded" };

// The costliest few with a colour each, and then the rest as one.
function seriesBy(rows, key) {
  const all = [...groups(rows, (row) => row[key])].map(([value, own]) => ({ value, usd: sum(own, ({ usd }) => usd) })).sort(costliestFirst);
  const series = all.slice(0, SERIES).map((each, at) => ({ ...each, name: SPEND_NAMES[key](each.value), tone: `series-${at}` })), rest = all.slice(SERIES);
  return rest.length ? [...series, { name: plural(rest.length, `other ${key}`), usd: sum(rest, ({ usd }) => usd), tone: "none" }] : series;
}

function overTime(rows, total, limits, period) {
  const by = chosen.by === "model" ? "model" : "project", series = seriesBy(rows, by);
  const places = new Map(series.map(({ value }, at) => [value, at]));
  const tabs = Object.keys(SPEND_NAMES).map((key) => h("a", { id: `by-${key}`, href: linkTo({ by: key }), "aria-current": key === by }, `By ${key}`));
  return [
    h("p.tabs", tabs),
    h("figure", spendChart(rows, series, (row) => places.get(row[by]) ?? SERIES, limits, period)),
    h("ul.series", series.map(({ name, usd, tone }) => h("li.line", shareCells(name, usd, total, tone)))),
  ];
}

function limitRow({ title, text, spenders }, id) {
  const links = spenders.map(([session, usd]) =>
    h("p.small.opening", `${dollars(usd)} `, h("a.cite", { href: linkTo({ session, at: "filled" }), dir: "auto" }, sessionById.get(session).title)));
  return h("li.row", { id, tabindex: -1 }, h("div", h("h4", title), h("p", withCode(text))), h("div", links));
}

function spendSection({ costs, pieces, limits, period, sessions }) {
  const [total, estimated, unpriced] = ["usd", "estimated", "unpriced"].map((key) => sum(costs, (row) => row[key]));
  const remarks = [
    total && `${dollars(total)} for the requests that ${sessions(new Set(pieces.map(({ session }) => session)).size)} made in ${period.name}.`,
    total && "Whatever enters the context is paid for again by every request that carries it, and each figure includes that.",
    estimated >= 0.005 && `${dollars(estimated)} of the total is an estimate.`,
    unpriced && withCode(`The price of ${whole(unpriced)} tokens is not known, so they are in no figure: the \`prices\` setting gives their model one.`),
  ];
  const hit = [
    h("h3", `A usage limit was hit ${timesText(limits.length)}`),
    h("p.small", "A limit counts every project, so these figures do too. Other machines and claude.ai are missing, and a plan does not go by list prices."),
  ];
  return (total || unpriced || limits.length) && [
    heading("Spend", joined(remarks, " ")),
    total && h(
      "div.columns",
      h("div.card", { id: "account", tabindex: -1 }, h("ul", accountOf(pieces).map((each) => causeRow(each, total)))),
      h("div.card", overTime(costs.filter(({ usd }) => usd), total, limits, period)),
    ),
    limits.length && h("div.card", { id: "limits", tabindex: -1 }, hit, paged("limits", limits, LIMITS, MORE_LIMITS, limitRow)),
  ];
}
