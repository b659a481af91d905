// One session: its notes, its ten metrics with their evidence, and its turns. All evidence is the scorer's record.

const LONG_PROMPT = 420, TURNS_LINKED = 8;
const KINDS = { followup: "Follow-up", other: "Message" };

const turnLink = (session, turn) => h("a.cite", { href: linkTo({ session: session.id, turn }), "aria-label": `Turn ${turn}` }, String(turn));

function turnLinks(session, turns, lead) {
  const more = turns.length - TURNS_LINKED;
  return turns.length && [`${lead}${turns.length > 1 ? "s" : ""} `, turns.slice(0, TURNS_LINKED).map((turn) => [turnLink(session, turn), " "]), more > 0 && `and ${whole(more)} more`];
}

// The scorer's text may end by naming the turns, which the page gives as links.
const NAMED_TURNS = / \(turns? \d[\d, ]*(?: and \d+ more)?\)$/;
const reasonText = ({ text, turns }) =>
  text === "to start" ? "Starting value" : withCode(capital(turns.length ? text.replace(NAMED_TURNS, "") : text));

// One prompt often earns many points. `quoted` holds the words that stand further up, which only a fault repeats.
function reasonItem(session, metric, reason, at, quoted) {
  const { points, text, examples: [example], turns, advice } = reason;
  const why = `${metric}.${reason.signal}.${at}`, isQuoted = example && (advice || !quoted.has(example.quote));
  const others = turns.filter((turn) => !isQuoted || turn !== example.turn);
  if (isQuoted) quoted.add(example.quote);
  const tone = reason.signal === "start" || !points ? "none" : points > 0 ? "high" : "low";
  return h(
    "li",
    h(`b.${tone}`, reason.signal === "start" ? score(points) : points && signed(points)),
    h(
      "div",
      h("p", reasonText(reason)),
      isQuoted && quotation({ ...example, session, fact: example.fact && withCode(`In that turn, ${example.fact}.`), why, isOpen: true }),
      h("p.small", turnLinks(session, others, isQuoted ? "Also turn" : "Turn")),
      advice && advice !== text && h("p.advice", advice),
    ),
  );
}

// A score from before the record was kept has plain lines in its place.
function plainItems({ evidence, adjustments }, metric) {
  const adjusted = adjustments.filter(({ metrics }) => metrics.includes(metric)).map(({ amount, reason }) => `${signed(amount)} ${reason}`);
  return [...(evidence[metric] ?? []), ...adjusted].map((line) => {
    const [, points, text] = /^(?:([-+−]?\d+\.\d+) )?(.*)/s.exec(line);
    return h("li", h("b.none", points), h("p", capital(text)));
  });
}

function metricItem(session, metric, quoted) {
  const value = session.scores[metric], { reasons } = session.details;
  return h(
    "li.metric",
    { "data-metric": metric },
    h("div.named", scoreCell(value), h("div", h("h4", named(metric)), h("p.small", rubric.meanings[metric]))),
    h("ul.reasons", reasons ? (reasons[metric] ?? []).map((reason, at) => reasonItem(session, metric, reason, at, quoted)) : plainItems(session.details, metric)),
  );
}

function noteRow(session, { text, turn, quote, better, signal = "" }) {
  return h(
    "div.row.even",
    h("div", h("p", withCode(text)), turn && quotation({ session, turn, quote, why: `note.${signal}`, isOpen: true })),
    better && h("div", h("p.label", "A better prompt"), copyable(better, "the better prompt")),
  );
}

// A session with no note still has a place where it lost most.
function worstRow(session) {
  const all = Object.entries(session.details.reasons ?? {}).flatMap(([metric, own]) => own.map((reason, at) => ({ metric, reason, at })));
  const [worst] = all.filter(({ reason }) => reason.points < 0 && reason.examples.length).sort((a, b) => a.reason.points - b.reason.points);
  if (!worst) return null;
  const { metric, reason, at } = worst, example = { ...reason.examples[0], fact: null, session, why: `${metric}.${reason.signal}.${at}`, isOpen: true };
  return h("div.row.single", h("p", h("b.low", `${signed(reason.points)} in ${metric}. `), reasonText(reason), "."), quotation(example));
}

// What the address says the reader came to see in a turn: a `quote` of its prompt, or a fix's `failure`.
function sought(session, number) {
  const [source, name, at] = (chosen.why ?? "").split("."), { notes, reasons } = session.details;
  if (source === "note") return { quote: notes.find((note) => note.turn === number && (note.signal ?? "") === name)?.quote };
  const fix = source === "fix" && data.fixes[name], example = fix?.examples?.[session.id];
  if (example) return fix.kind === "instruction" ? { quote: example.telling } : { failure: example };
  const own = rubric.metrics.includes(source) ? (reasons?.[source] ?? []) : [];
  const found = own.find((reason, place) => reason.signal === name && (at ? place === Number(at) : reason.advice) && reason.examples[0]?.turn === number);
  return { quote: found?.examples[0].quote };
}

function promptText(turn, quote, terms) {
  const text = printable(turn.text), end = turn.isCut && "…";
  if (!quote) return [marked(text, terms.length ? rangesOf(text, anyOf(terms)) : []), end];
  const wanted = printable(quote), range = turn.isCut && !text.includes(wanted) ? null : locate(wanted, text);
  // The quoted words are kept with their reason, even where the prompt had to be shortened.
  return range ? [marked(text, [range]), end] : [text, "\n… ", h("mark", wanted), " …"];
}

function turnItem(session, turn, faults, isTarget) {
  const { quote, failure } = isTarget ? sought(session, turn.number) : {}, growth = session.growth?.[turn.number];
  const isFolded = !isTarget && (turn.text.length > LONG_PROMPT || turn.text.split("\n").length > 7);
  const patterns = Object.entries(session.details.patterns).filter(([, turns]) => turns.includes(turn.number));
  const facts = [
    turn.calls && unsuccessful(turn.calls, turn.failures),
    turn.edits && plural(turn.edits, "edit"),
    turn.checks && checksText(turn.checks, turn.checksFailed),
    turn.context && `${short(turn.context)} context`,
    turn.usd && dollars(turn.usd),
    turn.interrupted && "interrupted",
    turn.compacted && "compacted",
    turn.rewound && "rewound",
    turn.copied && "copied by a fork",
  ];
  const about = [
    h("b", `Turn ${turn.number}`),
    turn.source === "plan" ? "Accepted plan" : (KINDS[turn.kind] ?? named(turn.kind)),
    turn.score !== null && h(`span.verdict.${band(turn.score)}`, `prompt score ${score(turn.score)}`),
  ];
  return h(
    isTarget ? "li.target" : "li",
    { id: `turn-${turn.number}`, tabindex: -1 },
    h("p.small", joined(about), patterns.map(([name]) => [" ", h("span.tag", { title: rubric.antiPatterns[name] ?? null }, named(name))])),
    h(isFolded ? "p.prompt.folded" : "p.prompt", { dir: "auto" }, promptText(turn, quote, termsOf(chosen.q ?? ""))),
    isFolded && h("button.unfold", { type: "button", "aria-expanded": "false" }, "Show the whole prompt"),
    h("p.small", joined(facts)),
    growth && h("p.small", { dir: "auto" }, `Added ${growthText(growth)}`),
    failure && h("p.output.found", { dir: "auto" }, failure.telling && [h("b", failure.command), "\n"], h("mark", failure.telling || failure.command)),
    faults.map(({ metric, said }) => h("p.found", h("b", `${named(metric)}: `), withCode(said))),
    turn.tip && h("p.found.tip", h("b", "Tip: "), turn.tip),
  );
}

function turnList(session) {
  const faults = Object.entries(session.details.reasons ?? {}).flatMap(([metric, reasons]) =>
    reasons.filter(({ advice }) => advice).flatMap(({ examples, advice }) =>
      examples.map(({ turn, fact }) => ({ metric, turn, said: fact ? `${fact}.` : advice }))));
  const byTurn = groups(faults, ({ turn }) => turn);
  return session.details.turns.map((turn) => turnItem(session, turn, byTurn.get(turn.number) ?? [], String(turn.number) === chosen.turn));
}

function methodOf({ scores, byModel, turns, automated, details: { reasons, model, modelTurns, fallback } }) {
  const asOf = modelTurns && modelTurns !== turns ? `, as of turn ${modelTurns}` : "";
  return [
    !scores ? "Not scored yet." : byModel ? `Scored by ${model ?? "the model"}${asOf}.` : `Scored by Prism's own rules${fallback ? `: ${fallback}` : ""}.`,
    scores && !reasons && "An earlier Prism scored it, which did not record the turns behind each point.",
    automated && "A program wrote its prompts, so it counts toward your spend and not your scores.",
  ];
}

// Nearly every session has the same level, so its place among the reader's own says more.
function placeOf(session) {
  const others = listed.filter((each) => each !== session && counts(each));
  const below = sum(others, (each) => each.composite < session.composite);
  return !session.automated && others.length >= rubric.toCompare && [h("br"), h("small", `above ${whole(below)} of ${whole(others.length)} others here`)];
}

function findings(session) {
  const { notes, patterns } = session.details, worst = !notes.length && worstRow(session);
  const seen = Object.entries(patterns).map(([name, turns]) =>
    h("p.pattern", h("span.tag", named(name)), ` ${rubric.antiPatterns[name] ?? ""} `, h("span.small", turnLinks(session, turns, "Turn"))));
  return (notes.length || worst || seen.length) && [
    h("h3.part", worst ? "Where it lost most" : "What to do differently"),
    h("div.card.findings", notes.map((note) => noteRow(session, note)), worst, seen.length && h("div.row.single", seen)),
  ];
}

function sessionView(session) {
  const back = h("a.back", { href: linkTo({ at: "sessions" }) }, "← All sessions");
  if (!session?.details) return [back, heading("No such session in this report", "It may have been forgotten, or lie outside what this file holds.")];
  const { scores, composite } = session, quoted = new Set();
  const weakestFirst = scores && [...rubric.metrics].sort((a, b) => (scores[a] ?? 11) - (scores[b] ?? 11));
  const facts = [session.date, projectName(session.home), plural(session.turns, "turn"), [session.details.estimated && session.usd && "about ", dollars(session.usd)]];
  return [
    back,
    h(
      "div.summary",
      h("div", h("h2", { tabindex: -1, dir: "auto" }, session.title), h("p.muted", joined(facts)), h("p.small", joined(methodOf(session), " "), ` Session ${session.id}`)),
      scores && h("p.total", h(`b.${band(composite)}`, score(composite)), " ", h("small", `of 10, ${level(composite)}`), placeOf(session)),
    ),
    scores && findings(session),
    h(
      scores ? "div.columns" : "div",
      h("div", h("h3.part", "Timeline"), timeline(session), filling(session)),
      scores && h("div.aside", h("h3.part", "Metrics, weakest first"), h("ol.card.bare", weakestFirst.map((metric) => metricItem(session, metric, quoted)))),
      h("div", h("h3.part", "Turns"), h("ol.card.turns", turnList(session))),
    ),
  ];
}
