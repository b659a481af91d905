// Where the money went.

const SERIES = 5;
const SPEND_NAMES = { project: projectName, model: (model) => model || "Model not recorded" };

// The costliest few with a colour each, and then the rest as one.
function seriesBy(rows, key) {
  const all = spendBy(rows, key), rest = all.slice(SERIES);
  const series = all.slice(0, SERIES).map(([value, usd], at) => ({ value, name: SPEND_NAMES[key](value), usd, tone: `series-${at}` }));
  return rest.length ? [...series, { name: plural(rest.length, `other ${key}`), usd: sum(rest, ([, usd]) => usd), tone: "none" }] : series;
}

function spendTable(key, series, total, isCharted) {
  const rows = series.map(({ value, name, usd, tone }) => h(
    "tr",
    h("th", { scope: "row" }, key === "project" && value !== undefined ? h("a", { href: linkTo({ project: value }) }, name) : name, bar(usd / total, isCharted ? tone : "none")),
    h("td", dollars(usd)),
    h("td.muted", percent(usd, total)),
  ));
  const foot = h("tfoot", h("tr", h("th", { scope: "row" }, "Total"), h("td", dollars(total)), h("td.muted", "100%")));
  return h("table.money", headRow(capital(key), "Spend", "Share"), h("tbody", rows), foot);
}

function spendSection({ spend, automated }) {
  const total = spend.usd, part = (usd) => `${dollars(usd)} (${percent(usd, total)})`;
  const remarks = [
    total && `${dollars(total)} in all, at list prices.`,
    spend.longContext && `${part(spend.longContext)} went to contexts above ${whole(rubric.longContext)} tokens.`,
    spend.rewritten && `${part(spend.rewritten)} went to rebuilding the prompt cache after a pause.`,
    automated.length && total && `${part(spendOf(automated).usd)} was for sessions that programs ran.`,
    spend.estimated >= 0.005 && `${part(spend.estimated)} is an estimate.`,
    spend.unpriced && `${whole(spend.unpriced)} tokens have no known price and are in no dollar figure. The prices setting gives them one.`,
  ];
  if (!total) return heading("Spend", spend.unpriced ? joined(remarks, " ") : "These sessions used no tokens of their own.");
  const rows = spend.rows.filter((row) => row.usd), by = chosen.by === "model" ? "model" : "project";
  const series = { project: seriesBy(rows, "project"), model: seriesBy(rows, "model") };
  const places = new Map(series[by].map(({ value }, at) => [value, at]));
  const tabs = Object.keys(series).map((key) => h("a", { id: `by-${key}`, href: linkTo({ by: key }), "aria-current": key === by }, `By ${key}`));
  return [
    heading("Spend", joined(remarks, " ")),
    h(
      "div.card",
      h("p.tabs", tabs),
      h("figure", spendChart(rows, series[by], (row) => places.get(row[by]) ?? SERIES, total)),
      h("div.pair.top", Object.entries(series).map(([key, own]) => spendTable(key, own, total, key === by))),
    ),
  ];
}
