// A session turn by turn, and what filled its context.

const LARGEST_ITEMS = 8;

// The scorer tells a failing check from a call that went wrong. This count has both, so it takes another word.
const unsuccessful = (calls, failures) => plural(calls, "tool call") + (failures ? `, ${whole(failures)} unsuccessful` : "");
const checksText = (checks, failed) => plural(checks, "check") + (failed ? `, ${whole(failed)} red` : "");

const tokensOf = (growth) => sum(Object.values(growth?.[0] ?? {}), (tokens) => tokens);

function growthText(growth) {
  if (!growth) return "nothing";
  const [cause, name, tokens] = growth[1];
  return `${short(tokensOf(growth))} tokens, the largest part (${short(tokens)}) from ${cause === "agent" ? rubric.causes.agent : name}`;
}

function timeline({ usd, growth, details: { turns } }) {
  const total = (key) => sum(turns, (turn) => turn[key] ?? 0), of = (key) => (turn) => turn[key] ?? 0;
  const peak = turns.reduce((most, turn) => Math.max(most, turn.context), 0), causes = Object.keys(rubric.causes);
  const byCause = causes.map((cause) => [cause, (turn) => growth[turn.number]?.[0][cause] ?? 0]);
  const green = (turn) => turn.checks - turn.checksFailed;
  const lanes = [
    ["Context", `up to ${short(peak)} tokens`, [["accent", of("context")]], (turn) => `${short(turn.context)} tokens`],
    growth && ["Added to it", "by cause, as below", byCause, (turn) => growthText(growth[turn.number])],
    ["Cost", dollars(usd), [["accent", of("usd")]], (turn) => dollars(turn.usd)],
    ["Edits", whole(total("edits")), [["accent", of("edits")]], (turn) => plural(turn.edits, "edit")],
    ["Checks", checksText(total("checks"), total("checksFailed")), [["low", of("checksFailed")], ["high", green]], (turn) => checksText(turn.checks, turn.checksFailed)],
    ["Unsuccessful", `${whole(total("failures"))} of ${plural(total("calls"), "call")}`, [["low", of("failures")]], (turn) => unsuccessful(turn.calls, turn.failures)],
  ];
  const rows = lanes.filter(Boolean).map(([name, figure, layers, describe]) =>
    [h("p", h("b", name), " ", h("small", figure)), turnChart(turns, layers, `${name} by turn: ${figure}`, describe)]);
  const remarks = [
    total("failures") && "Unsuccessful calls were refused or ended in an error. The metric of selection counts the checks and commits among them apart. A check that is piped can be red without an error.",
    !growth && "What each turn added is worked out only for the latest and the costliest sessions whose transcripts were read.",
  ];
  return h("div.card", h("div.timeline", rows, h("p.small", "Turn"), turnAxis(turns)), h("p.small", joined(remarks, " ")));
}

function filling({ pieces }) {
  const causes = accountOf(pieces), total = sum(causes, ({ usd }) => usd);
  const items = causes.flatMap((each) => each.items).filter((each) => !repeatsCause(each)).sort(costliestFirst).filter(({ item }, at) => at < LARGEST_ITEMS || item.key === chosen.item);
  // A lost cache costs money, and puts nothing into the context.
  const row = (name, cause, { tokens, usd }) =>
    h("tr", h("th", { scope: "row" }, name, bar(usd / total, cause)), h("td", tokens && cause !== "cache_lost" ? short(tokens) : "–"), h("td", dollars(usd)));
  const table = (name, rows) => h("table.money", headRow(name, "Tokens", "Cost"), h("tbody", rows));
  return total && h(
    "div.card",
    { id: "filled", tabindex: -1 },
    h("h4", "What filled the context"),
    h("p.small", "The tokens that each put in, and what they cost with every request that carried them."),
    table("Cause", causes.map((each) => row(capital(rubric.causes[each.cause]), each.cause, each))),
    items.length && table("Costliest items", items.map((each) => row([itemName(each.item), " ", h("span.small", timesText(each.times))], each.item.cause, each))),
  );
}
