// The figures of a selection. A reader can make any, so the script works them out: a test holds it to `prism.stats`.

function sum(items, valueOf) {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

function groups(items, keyOf) {
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (found.has(key)) found.get(key).push(item);
    else found.set(key, [item]);
  }
  return found;
}

const costliestFirst = (a, b) => b.usd - a.usd;

// Several times quicker than `flatMap`.
function gathered(sessions, key) {
  const found = [];
  for (const session of sessions) for (const item of session[key]) found.push(item);
  return found;
}

// Over the sessions that gave something to judge. `spread` is the square of the standard error.
function meanOf(sessions, key) {
  const column = scoreColumns.get(key);
  let count = 0, total = 0, squares = 0;
  for (let at = 0; at < sessions.length; at++) {
    const value = column[sessions[at].place];
    if (Number.isNaN(value)) continue;
    count += 1;
    total += value;
    squares += value * value;
  }
  const spread = Math.max(0, squares - (total * total) / count) / (count - 1) / count;
  return { value: count ? Number((total / count).toFixed(9)) : null, sessions: count, spread };
}

function shiftOf(earlier, later, key) {
  const before = meanOf(earlier, key), after = meanOf(later, key);
  if (Math.min(before.sessions, after.sessions) < rubric.toCompare) return { before, after, change: null, clear: false };
  const change = tenths(tenths(after.value) - tenths(before.value));
  return { before, after, change, clear: Math.abs(change) > 2 * Math.sqrt(before.spread + after.spread) };
}

// A period against the one before it or, of all history, its two halves.
function trendOf({ period, own, earlier }) {
  const half = Math.ceil(own.length / 2);
  const [before, after] = period.before === null ? [own.slice(half), own.slice(0, half)] : [earlier, own];
  const keys = ["composite", ...rubric.dimensions.map(({ code }) => code)];
  const shifts = Object.fromEntries(keys.map((key) => [key, shiftOf(before, after, key)]));
  return { before, after, shifts };
}

// The commonest first, each with its costliest examples, and then its newest.
function habitsOf(sessions) {
  const all = [...groups(gathered(sessions, "notes"), ({ title }) => title)].map(([title, notes]) => ({
    title,
    sessions: notes.length,
    usd: sum(notes, ({ usd }) => usd),
    examples: notes.sort(costliestFirst).slice(0, rubric.mostExamples),
  }));
  return all.sort((a, b) => b.sessions - a.sessions).slice(0, rubric.mostHabits);
}
