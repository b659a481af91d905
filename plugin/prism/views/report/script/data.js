// The data in the page: an index for the figures, and bundles of turns and evidence that are unpacked on demand.

async function unpack(element) {
  const binary = atob(element.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const data = await unpack(document.getElementById("index"));
const { rubric } = data;
const sessionById = new Map(data.sessions.map((session) => [session.id, session]));
const listed = data.sessions.filter((session) => session.listed);

const days = new Map();
const startOfDay = (text) => days.get(text) ?? days.set(text, new Date(`${text}T00:00`).getTime()).get(text);

// A program's session, and one that is not scored yet, count toward spend alone.
const counts = (session) => session.scores && !session.automated;

// Every score of every session, a column for each key, since means over thousands are taken at each keystroke.
const SCORE_KEYS = ["composite", ...rubric.metrics, ...rubric.dimensions.map(({ code }) => code)];
const scoreColumns = new Map(SCORE_KEYS.map((key) => [key, new Float64Array(data.sessions.length)]));

for (const [place, session] of data.sessions.entries()) {
  for (const [key, column] of scoreColumns) column[place] = session.scores?.[key] ?? NaN;
  Object.assign(session, { place, composite: session.scores?.composite ?? null, day: startOfDay(session.date) });
  Object.assign(session, { pieces: [], details: null, searched: "", hasGap: false, isCut: false });
  session.notes = session.notes.map(([title, signal, turn, quote, fact, better, usd]) => (
    { session, title, signal, turn, quote, fact, better, usd: usd ?? 0 }
  ));
  session.costs = session.costs.map(([at, day, model, usd, estimated, unpriced]) => (
    { at, day: startOfDay(day), project: session.home, model, usd, estimated, unpriced }
  ));
}

data.pieces = data.pieces.map(([id, at], place) => ({ session: sessionById.get(id), at, place }));
for (const piece of data.pieces) piece.session.pieces.push(piece);
data.items = data.items.map(([cause, name, project, pieces, usd, times, tokens]) => (
  { key: project ? `${project}/${name}` : name, cause, name, project, pieces, usd, times, tokens }
));

const asTurn = ([
  number, text, isCut, kind, source, score, tip, calls, failures, edits, checks, checksFailed, context, usd,
  interrupted, compacted, rewound, copied,
]) => ({
  number, text, isCut, kind, source, score, tip, calls, failures, edits, checks, checksFailed, context, usd,
  interrupted, compacted, rewound, copied,
});

// Of a long prompt only the two ends are stored, with this between them.
const GAP = "\n…\n";
const fold = (text) => text.normalize().toLowerCase();
const bundles = [...document.querySelectorAll("script.bundle")].map((element) => ({ element, unpacked: null }));

function loadBundle(bundle) {
  return (bundle.unpacked ??= unpack(bundle.element).then((found) => {
    for (const [id, details] of Object.entries(found)) {
      const session = sessionById.get(id);
      session.details = { ...details, turns: details.turns.map(asTurn) };
      // No phrase reaches from one prompt into the next.
      session.searched = fold(session.details.turns.map((turn) => turn.text).join("\0"));
      session.hasGap = session.searched.includes(GAP);
      session.isCut = session.details.turns.some((turn) => turn.isCut);
    }
  }));
}

// One after another, so that the page keeps answering meanwhile.
async function loadAll() {
  for (const bundle of bundles) await loadBundle(bundle);
}
