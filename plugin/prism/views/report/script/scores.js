// The scores of a selection, by metric and over time.

const MOST_DOTS = 600, MOST_POINTS = 27;

function trendInWords({ shifts: { composite }, before, after }, { period, sessions }) {
  const { change, clear } = composite, isHalves = period.before === null, need = rubric.toCompare;
  if (change === null && isHalves) return `A trend takes ${2 * need} scored sessions, and this rests on ${sessions(before.length + after.length)}.`;
  if (change === null) {
    const [name, { length }] = after.length < need ? [period.name, after] : [period.earlier, before];
    return `Nothing to compare: that takes ${need} sessions on each side, and ${name} had ${sessions(length)}.`;
  }
  const [later, earlier] = isHalves
    ? [`the later ${sessions(after.length)}`, `the earlier ${whole(before.length)}`]
    : [`${sessions(after.length)} in ${period.name}`, `${whole(before.length)} in ${period.earlier}`];
  const verdict = !clear ? "No clear change" : change > 0 ? "Better" : "Worse";
  return `${verdict}: ${score(composite.after.value)} for ${later}, against ${score(composite.before.value)} for ${earlier}.`;
}

function shiftsTable(shifts) {
  const names = [["composite", "Score"], ...rubric.dimensions.map(({ code, name }) => [code, name])];
  const rows = names.map(([key, name]) => {
    const { before, after, change, clear } = shifts[key];
    const said = change === null ? "too few" : clear ? h(`b.${change > 0 ? "high" : "low"}`, `${change > 0 ? "▲" : "▼"} ${signed(change)}`) : signed(change);
    const sides = [before, after].map((mean) => h("td", score(mean.value), " ", h("small", plural(mean.sessions, "session"))));
    return h("tr", h("th", { scope: "row" }, name), sides, h("td.muted", said));
  });
  return h("table.shifts", headRow("Dimension", "Before", "Now", "Change"), h("tbody", rows));
}

// A mean is drawn only where it rests on enough sessions to be compared, and by their number. No line joins them.
function trendChart({ before, after, shifts: { composite } }) {
  const sessions = [...after, ...before], time = timeAxis(sessions.map(({ day }) => day), MOST_POINTS), compares = composite.change !== null;
  const points = [...groups(sessions, ({ day }) => time.stepOf(day))].filter(([, own]) => own.length >= rubric.toCompare).map(([start, own]) => (
    { at: sum(own, ({ ended }) => ended) / own.length, ...meanOf(own, "composite"), name: time.name(start) }
  ));
  const sides = compares ? [[before, composite.before], [after, composite.after]] : [];
  const levels = sides.map(([own, { value }]) => ({ from: own.at(-1).ended, to: own[0].ended, value })), dots = sessions.length <= MOST_DOTS ? sessions : [];
  const caption = [
    dots.length && "A faint dot is one session.",
    points.length && `A ring is the mean of a ${time.unit.name} with ${rubric.toCompare} sessions or more, and its area their number.`,
    compares && "The two lines are the means that are compared.",
  ];
  return h("figure", scoreChart(time, points, levels, dots), h("figcaption", joined(caption, " ")));
}

function trendSection(selection) {
  const { period, scored, terms } = selection, trend = trendOf(selection), compares = trend.shifts.composite.change !== null;
  // The file lacks the words by which the sessions of the period before would be found.
  if ((terms.length || chosen.pattern) && period.before < (data.heldSince ?? -Infinity)) return null;
  const canHalve = !compares && period.key !== "all" && PERIODS.has("all") && scored.length >= 2 * rubric.toCompare;
  return [
    heading("Trend"),
    h("p.answer", trendInWords(trend, selection)),
    canHalve && h("p", h("a.cite", { href: filterLink({ period: "all", at: "trend" }) }, `Compare the two halves of all ${selection.sessions(scored.length)}`)),
    compares && h("div.card.pair.leaning", trendChart(trend), h("div", shiftsTable(trend.shifts), h("p.small", "A change has an arrow only where the scatter between sessions does not explain it."))),
  ];
}

function scoresSection({ own, all, sessions }) {
  const { value } = meanOf(own, "composite"), byModel = sum(own, (session) => session.byModel), unscored = sum(all, (each) => !each.scores && !each.automated);
  const scores = Object.fromEntries(rubric.dimensions.map(({ code }) => [code, meanOf(own, code).value]));
  const row = (key, ...label) => {
    const { value, sessions } = meanOf(own, key);
    return h("tr", h("th", { scope: "row" }, label), h("td", h(`b.${band(value)}`, { "data-score": key }, score(value)), bar(value / 10, band(value))), h("td.muted", whole(sessions)));
  };
  const parts = rubric.dimensions.map(({ code, name, metrics }) =>
    h("tbody", row(code, name), metrics.map((metric) => row(metric, named(metric), " ", h("small", rubric.meanings[metric])))));
  const lead = [
    [h(`b.${band(value)}`, { "data-score": "composite" }, score(value)), ` of 10, ${level(value)}, is the mean of ${sessions(own.length)}.`],
    unscored && `It leaves out ${whole(unscored)} with no score yet.`,
    !byModel ? "Scored by Prism's own rules." : byModel < own.length ? `A model scored ${whole(byModel)}, and Prism's own rules the rest.` : "Scored by a model.",
    "A metric counts only in the sessions that gave it something to judge.",
  ];
  return [
    heading("Scores", joined(lead, " ")),
    h(
      "div.card.pair.trailing",
      radarChart(scores, "A radar of the five dimensions, whose scores are in the table"),
      h("table.metrics", headRow("Metric", "Mean", "Sessions"), parts),
    ),
  ];
}

function drawTeam({ team, own, periods }) {
  const label = "A radar of the team's five dimensions, whose scores are in the table";
  fill(byId("team-radar"), radarChart(team.dimensions, label, own.dimensions), h("figcaption", "The dashed line is yours."));
  const spans = periods.map((period) => [startOfDay(period.first_day), startOfDay(period.last_day)]);
  const points = periods.map(({ first_day, last_day, sessions, composite }, at) => (
    { at: (spans[at][0] + spans[at][1]) / 2, value: composite, sessions, name: `${first_day} to ${last_day}` }
  ));
  fill(byId("team-trend"), scoreChart(timeAxis(spans.flat()), points), h("figcaption", "The team's mean score. A ring's area is its number of sessions."));
}
