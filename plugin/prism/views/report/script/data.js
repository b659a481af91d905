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

const startOfDay = (text) => new Date(`${text}T00:00`).getTime();

// Every score of every session, a column for each key, since means over thousands are taken at each keystroke.
const SCORE_KEYS = ["composite", ...rubric.metrics, ...rubric.dimensions.map(({ code }) => code)];
const scoreColumns = new Map(SCORE_KEYS.map((key) => [key, new Float64Array(data.sessions.length)]));

for (const [place, session] of data.sessions.entries()) {
  const scores = { composite: session.composite };
  rubric.metrics.forEach((name, at) => (scores[name] = session.metrics[at]));
  for (const { code, metrics } of rubric.dimensions) {
    const [first, second] = metrics.map((name) => scores[name]);
    scores[code] = first === null || second === null ? (first ?? second) : (first + second) / 2;
  }
  session.scores = scores;
  session.place = place;
  for (const [key, column] of scoreColumns) column[place] = scores[key] ?? NaN;
  session.day = new Date(session.ended).setHours(0, 0, 0, 0);
  session.notes = session.notes.map(([title, signal, turn, quote, fact, better, usd]) => (
    { session, title, signal, turn, quote, fact, better, usd: usd ?? 0 }
  ));
  session.costs = session.costs.map(([day, model, usd, estimated, longContext, rewritten, unpriced]) => (
    { day: startOfDay(day), project: session.home, model, usd, estimated, longContext, rewritten, unpriced }
  ));
  session.patterns = session.patterns.map(([name, tokens, usd]) => ({ name, tokens, usd }));
  session.tips = session.tips.map(([code, better, followed]) => ({ code, better, followed }));
  session.details = null;
  session.searched = "";
}

const asTurn = ([
  number, text, isCut, kind, source, score, tip, calls, failures, edits, checks, checksFailed, context, usd,
  interrupted, compacted, rewound, copied,
]) => ({
  number, text, isCut, kind, source, score, tip, calls, failures, edits, checks, checksFailed, context, usd,
  interrupted, compacted, rewound, copied,
});

const fold = (text) => text.normalize().toLowerCase();
const bundles = [...document.querySelectorAll("script.bundle")].map((element) => ({ element, unpacked: null }));
let anyPromptIsCut = false;

function loadBundle(bundle) {
  return (bundle.unpacked ??= unpack(bundle.element).then((found) => {
    for (const [id, details] of Object.entries(found)) {
      const session = sessionById.get(id);
      session.details = { ...details, turns: details.turns.map(asTurn) };
      session.searched = fold([id, ...session.details.turns.map((turn) => turn.text)].join("\n"));
      anyPromptIsCut ||= session.details.turns.some((turn) => turn.isCut);
    }
  }));
}

// One after another, so that the page keeps answering meanwhile.
async function loadAll() {
  for (const bundle of bundles) await loadBundle(bundle);
}
