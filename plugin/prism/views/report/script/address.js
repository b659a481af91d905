// The address holds all that the reader has chosen, so that reload, Back and a bookmark work.

const FILTERS = ["project", "period", "pattern", "q"];
// How many rows of each list are shown.
const LISTS = ["rows", "items", "spenders", "limits"];
const KEPT = [...FILTERS, ...LISTS, "sort", "who", "by", "fixes", "cause", "item"];

const readAddress = (hash = location.hash) => Object.fromEntries(new URLSearchParams(hash.slice(1)));
let chosen = readAddress();

// The present choices with these changes, and without the present place. An undefined value removes its key.
function linkTo(changes) {
  const all = { ...Object.fromEntries(KEPT.map((key) => [key, chosen[key]])), ...changes };
  return `#${new URLSearchParams(Object.entries(all).filter(([, value]) => value !== undefined))}`;
}

const without = (keys) => Object.fromEntries(keys.map((key) => [key, undefined]));
const filterLink = (changes) => linkTo({ ...without(LISTS), ...changes });

const PERIODS = new Map(data.periods.map(({ bounds: [before, since, until], ...names }) => (
  [names.key, { ...names, before, since: since ?? -Infinity, until: until ?? Infinity }]
)));

// What the filter lets through. A session belongs to the period that it ended in, and a dollar to that of its request.
function select() {
  const period = PERIODS.get(chosen.period) ?? PERIODS.get(data.period), terms = termsOf(chosen.q ?? ""), { project, pattern } = chosen;
  const holds = (moment) => moment >= period.since && moment < period.until;
  const searched = data.sessions.filter(
    (session) =>
      (project === undefined || session.home === project) &&
      (!pattern || session.patterns.includes(pattern) || session.notes.some(({ title }) => title === pattern)),
  );
  const matching = terms.length ? searched.filter((session) => isFound(session, terms)) : searched, isMatch = new Set(matching);
  const all = matching.filter((session) => session.listed && holds(session.ended)), scored = matching.filter(counts);
  return {
    period,
    terms,
    all,
    scored,
    own: all.filter(counts),
    earlier: scored.filter(({ ended }) => ended >= period.before && ended < period.since),
    missed: searched.filter((session) => !isMatch.has(session) && session.listed && holds(session.ended)),
    costs: gathered(matching, "costs").filter(({ at }) => holds(at)),
    pieces: gathered(matching, "pieces").filter(({ at }) => holds(at)),
    limits: data.limits.filter(({ at, stopped }) => holds(at) && stopped.some((id) => isMatch.has(sessionById.get(id)))),
    // Every sentence about the selection names it so.
    sessions: (count) => plural(count, pattern || terms.length ? "matching session" : "session") + (project === undefined ? "" : ` of ${projectName(project)}`),
  };
}
