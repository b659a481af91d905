// The address holds all that the reader has chosen, so that reload, Back and a bookmark work.

const FILTERS = ["project", "period", "pattern", "q"];
const KEPT = [...FILTERS, "sort", "who", "by", "rows", "fixes"];

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
let chosen = readAddress();

// The present choices with these changes, and without the present place. An undefined value removes its key.
function linkTo(changes) {
  const all = { ...Object.fromEntries(KEPT.map((key) => [key, chosen[key]])), ...changes };
  return `#${new URLSearchParams(Object.entries(all).filter(([, value]) => value !== undefined))}`;
}

const DEFAULT_PERIOD = String(data.days ?? "all");

function periodChoices() {
  const days = [...new Set([7, 30, 90, 365, data.days ?? 30])].filter((count) => count <= (data.heldDays ?? Infinity));
  const recent = days.sort((a, b) => a - b).map((count) => [String(count), `Last ${plural(count, "day")}`]);
  if (data.heldDays) return recent;
  const months = new Map(listed.map((session) => [isoDay(session.day).slice(0, -3), session.day]));
  return [...recent, ["all", "All history"], ...[...months].map(([key, day]) => [key, dateFormats.month.format(day)])];
}

const PERIODS = new Map(periodChoices());

// Its bounds, the start of the period that it is compared with, and the names of both.
function periodOf(wanted) {
  const key = PERIODS.has(wanted) ? wanted : DEFAULT_PERIOD;
  if (key === "all") {
    const names = { name: "your whole history", later: "the later half of your sessions", earlier: "the earlier half" };
    return { key, since: -Infinity, until: Infinity, before: null, ...names };
  }
  if (key.includes("-")) {
    const start = new Date(startOfDay(`${key}-01`));
    const [before, since, until] = [-1, 0, 1].map((step) => new Date(start).setMonth(start.getMonth() + step));
    const name = PERIODS.get(key);
    return { key, since, until, before, name, later: name, earlier: dateFormats.month.format(before) };
  }
  const length = Number(key) * DAY, name = `the last ${plural(Number(key), "day")}`;
  const since = key === DEFAULT_PERIOD ? data.since : data.now - length;
  return { key, since, until: Infinity, before: since - length, name, later: name, earlier: "the period before" };
}

const searchWords = () => fold(chosen.q ?? "").split(/\s+/).filter(Boolean);

// The sessions that the filter lets through. A program's count toward spend alone.
function select() {
  const period = periodOf(chosen.period), words = searchWords(), { project, pattern } = chosen;
  const matching = data.sessions.filter(
    (session) =>
      session.ended >= (period.before ?? period.since) &&
      session.ended < period.until &&
      (project === undefined || session.home === project) &&
      (!pattern || session.patterns.some(({ name }) => name === pattern) || session.notes.some(({ title }) => title === pattern)) &&
      words.every((word) => session.searched.includes(word)),
  );
  const all = matching.filter((session) => session.listed && session.ended >= period.since);
  return {
    period,
    words,
    all,
    own: all.filter((session) => !session.automated),
    automated: all.filter((session) => session.automated),
    earlier: matching.filter((session) => session.ended < period.since && !session.automated),
    spend: spendOf(all),
  };
}
