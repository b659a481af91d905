// Charts in SVG. Across they are measured in percent and down in pixels, so that they stretch and their text does not.

const PLOT = { top: 12, bottom: 172, height: 200 };
const MOST_STEPS = 62;

const stepBy = (change) => (moment) => change(new Date(moment));
const UNITS = [
  { name: "day", days: 1, start: (day) => day, next: stepBy((date) => date.setDate(date.getDate() + 1)) },
  {
    name: "week",
    days: 7,
    start: stepBy((date) => date.setDate(date.getDate() - ((date.getDay() + 6) % 7))),
    next: stepBy((date) => date.setDate(date.getDate() + 7)),
  },
  { name: "month", days: 30, start: stepBy((date) => date.setDate(1)), next: stepBy((date) => date.setMonth(date.getMonth() + 1)) },
];

// An axis of time that holds these days, in the smallest unit that cuts it into at most `most` steps.
function timeAxis(days, most = MOST_STEPS) {
  const distinct = [...new Set(days)], first = Math.min(...distinct), last = Math.max(...distinct);
  const unit = UNITS.find(({ days }) => (last - first) / DAY / days < most) ?? UNITS.at(-1);
  const starts = new Map(distinct.map((day) => [day, unit.start(day)]));
  const to = unit.next(starts.get(last)), from = Math.min(starts.get(first), new Date(to - 7 * DAY).setHours(0));
  const x = (moment) => (100 * (moment - from)) / (to - from);
  // A label stands under the middle of the day or the month that it names.
  const [labelled, format] = unit.name === "month" || to - from > 150 * DAY ? [UNITS.at(-1), dateFormats.month] : [UNITS[0], dateFormats.day];
  const middles = [];
  for (let start = labelled.start(from); start < to; start = labelled.next(start)) middles.push((start + labelled.next(start)) / 2);
  const gap = Math.ceil(middles.length / 4);
  const ticks = middles.filter((middle, at) => at % gap === gap >> 1 && middle > from && middle < to).map((middle) => [
    svg("line.grid", { x1: `${x(middle)}%`, x2: `${x(middle)}%`, y1: PLOT.bottom, y2: PLOT.bottom + 5 }),
    svg("text", { x: `${x(middle)}%`, y: PLOT.bottom + 25 }, format.format(middle)),
  ]);
  const name = (start) => ({ day: isoDay(start), week: `Week of ${isoDay(start)}`, month: dateFormats.month.format(start) })[unit.name];
  return { unit, x, ticks, name, stepOf: (day) => starts.get(day), range: [...new Set([first, last].map(isoDay))].join(" to ") };
}

function valueAxis(low, high, step, format) {
  const y = (value) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (value - low)) / (high - low);
  const rules = Array.from({ length: Math.round((high - low) / step) + 1 }, (_, at) => low + at * step).map((value) => [
    svg("line.grid", { x1: 0, x2: "100%", y1: y(value), y2: y(value) }),
    svg("text.end", { x: -8, y: y(value) + 4 }, format(value)),
  ]);
  return { y, rules };
}

const plot = (label, ...marks) =>
  h("div.plot", svg("svg", { width: "100%", height: PLOT.height, role: "img", "aria-label": label }, marks));

// `series` are {name, tone}, and `seriesOf` gives a row's place among them.
function spendChart(rows, series, seriesOf, limits, period) {
  const time = timeAxis([...rows.map((row) => row.day), ...limits.map(({ day }) => startOfDay(day))]);
  const name = (start) => time.name(start) + (start < period.since || time.unit.next(start) > period.until ? ", in part" : "");
  const steps = [...groups(rows, (row) => time.stepOf(row.day))].map(([start, own]) => {
    const parts = series.map(() => 0);
    for (const row of own) parts[seriesOf(row)] += row.usd;
    return { start, parts, usd: sum(parts, (usd) => usd) };
  });
  const peak = steps.reduce((a, b) => (b.usd > a.usd ? b : a));
  const power = 10 ** Math.floor(Math.log10(Math.max(peak.usd / 4, 0.01)));
  const step = [1, 2, 5, 10].map((times) => times * power).find((size) => 4 * size >= peak.usd);
  const { y, rules } = valueAxis(0, Math.ceil(peak.usd / step) * step, step, (usd) => (step < 1 ? dollars(usd) : `$${short(usd)}`));
  const columns = steps.map(({ start, parts, usd }) => {
    const left = time.x(start), width = time.x(time.unit.next(start)) - left;
    let below = 0;
    const across = { x: `${(left + width * 0.12).toFixed(2)}%`, width: `${(width * 0.76).toFixed(2)}%` };
    const lines = parts.map((part, at) => (part ? `\n${series[at].name}: ${dollars(part)}` : ""));
    return svg(
      "g",
      svg("title", `${name(start)}: ${dollars(usd)}${lines.join("")}`),
      parts.map((part, at) => part && svg(`rect.${series[at].tone}`, { ...across, height: y(0) - y(part), y: y((below += part)) })),
    );
  });
  const marks = [...groups(limits, ({ day }) => time.stepOf(startOfDay(day)))].map(([start, own]) => svg(
    "text.limit",
    { x: `${time.x((start + time.unit.next(start)) / 2)}%`, y: PLOT.bottom + 11 },
    "▲",
    svg("title", own.map(({ title }) => title).join("\n")),
  ));
  const caption = `By ${time.unit.name}, ${time.range}. Highest: ${dollars(peak.usd)} (${name(peak.start)}).${marks.length ? " ▲ marks a usage limit." : ""}`;
  return [plot(caption, rules, time.ticks, columns, marks), h("figcaption", caption)];
}

// `points` are {at, value, sessions, name}, `levels` are {from, to, value}, and `dots` are single sessions.
function scoreChart(time, points, levels = [], dots = []) {
  // At least three points of score, so that noise does not look like a change.
  const values = [...[...points, ...levels].map(({ value }) => value), ...dots.map(({ composite }) => composite)];
  const low = Math.max(0, Math.min(Math.floor(Math.min(...values)), Math.ceil(Math.max(...values)) - 3));
  const high = Math.max(low + 3, Math.ceil(Math.max(...values))), most = Math.max(20, ...points.map(({ sessions }) => sessions));
  const { y, rules } = valueAxis(low, high, 1, String), x = (moment) => `${time.x(moment)}%`;
  return plot(
    `The mean score, ${time.range}: ${(levels.length ? levels : points).map(({ value }) => score(value)).join(", ")}`,
    rules,
    time.ticks,
    dots.map(({ ended, composite }) => svg("circle.dot", { cx: x(ended), cy: y(composite), r: 2 })),
    levels.map(({ from, to, value }) => svg("line.level", { x1: x(from), x2: x(to), y1: y(value), y2: y(value) })),
    points.map(({ at, value, sessions, name }) =>
      svg("circle.ring", { cx: x(at), cy: y(value), r: 12 * Math.sqrt(sessions / most) }, svg("title", `${name}: ${score(value)} in ${plural(sessions, "session")}`))),
  );
}

function radarChart(scores, label, behind = null) {
  const spoke = (at, value) => {
    const angle = (2 * Math.PI * at) / rubric.dimensions.length;
    return [10 * value * Math.sin(angle), -10 * value * Math.cos(angle)];
  };
  // A dimension with nothing to judge has no corner: one at the centre would read as a score of 0.
  const corners = (valueOf) => rubric.dimensions.flatMap(({ code }, at) => (valueOf(code) === null ? [] : [spoke(at, valueOf(code))]));
  const shape = (name, valueOf) => svg(`polygon.${name}`, { points: corners(valueOf).join(" ") });
  const names = rubric.dimensions.map(({ code, name }, at) => {
    const [x, y] = spoke(at, [13, 14.2, 13.6, 13.6, 14.2][at]), [first, ...rest] = name.split(" ");
    const lines = [svg("tspan", { x, dy: 14 }, rest.join(" ")), " ", svg("tspan.value", { x, dy: 15 }, score(scores[code]))];
    return svg("text", { x, y: y - 8 }, `${first} `, lines);
  });
  return svg(
    "svg.radar",
    { viewBox: "-170 -152 340 292", role: "img", "aria-label": label },
    [2.5, 5, 7.5, 10].map((value) => shape("grid", () => value)),
    corners(() => 10).map(([x2, y2]) => svg("line.grid", { x2, y2 })),
    behind && shape("behind", (code) => behind[code]),
    shape("shape", (code) => scores[code]),
    corners((code) => scores[code]).map(([cx, cy]) => svg("circle.point", { cx, cy, r: 3.5 })),
    names,
  );
}

// A column for each turn. `layers` are [tone, valueOf], stacked from the bottom.
function turnChart(turns, layers, label, describe) {
  const heightOf = (turn) => sum(layers, ([, valueOf]) => valueOf(turn)), peak = turns.reduce((most, turn) => Math.max(most, heightOf(turn)), 0);
  const columns = turns.map((turn, at) => {
    const scale = Math.max(1 / peak, 0.06 / heightOf(turn));
    let y = 1;
    const parts = layers.map(([tone, valueOf]) => valueOf(turn) && svg(`rect.${tone}`, { x: at + 0.12, width: 0.76, height: scale * valueOf(turn), y: (y -= scale * valueOf(turn)) }));
    return svg("g", { "data-turn": turn.number }, svg("title", `Turn ${turn.number}: ${describe(turn)}`), svg("rect.lane", { x: at, width: 1, height: 1 }), parts);
  });
  const box = { viewBox: `0 0 ${turnSlots(turns)} 1`, preserveAspectRatio: "none", role: "img", "aria-label": label };
  return svg(layers.length > 2 ? "svg.lanes.tall" : "svg.lanes", box, columns);
}

const turnSlots = (turns) => Math.max(turns.length, 8);

function turnAxis(turns) {
  const gap = Math.ceil(turns.length / 8), x = (at) => `${(100 * (at + 0.5)) / turnSlots(turns)}%`;
  const numbers = turns.map((turn, at) => at % gap === 0 && svg("text", { x: x(at), y: 14 }, String(turn.number)));
  return svg("svg", { width: "100%", height: 18, "aria-hidden": true }, numbers);
}
