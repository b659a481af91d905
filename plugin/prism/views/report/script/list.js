// The list of sessions.

const ROWS = 20, MORE_ROWS = 100, SNIPPET_LEAD = 40, SNIPPET_LENGTH = 180;

const SORTS = new Map([
  ["newest", ["Newest first", (a, b) => b.ended - a.ended]],
  ["oldest", ["Oldest first", (a, b) => a.ended - b.ended]],
  ["lowest", ["Lowest score", (a, b) => (a.composite ?? 11) - (b.composite ?? 11)]],
  ["highest", ["Highest score", (a, b) => (b.composite ?? -1) - (a.composite ?? -1)]],
  ["costliest", ["Highest cost", (a, b) => (b.usd ?? -1) - (a.usd ?? -1)]],
  ["cheapest", ["Lowest cost", (a, b) => (a.usd ?? Number.MAX_VALUE) - (b.usd ?? Number.MAX_VALUE)]],
]);

const options = (choices, selected) => choices.map(([value, name]) => h("option", { value, selected: value === selected }, name));

// The turn that has most of the terms, and the part of it around the first.
function bestMatch(session, terms) {
  const counted = session.details.turns.map((turn) => [turn, sum(terms, ({ isIn }) => isIn(fold(turn.text)))]);
  const [turn, count] = counted.reduce((a, b) => (b[1] > a[1] ? b : a), [null, 0]);
  if (!count) return null;
  const text = oneLine(printable(turn.text)), start = Math.max(0, text.search(anyOf(terms)) - SNIPPET_LEAD);
  const snippet = (start ? "…" : "") + text.slice(start, start + SNIPPET_LENGTH) + (text.length > start + SNIPPET_LENGTH ? "…" : "");
  return { turn: turn.number, snippet: marked(snippet, rangesOf(snippet, anyOf(terms))) };
}

function sessionRow(session, id, terms) {
  const match = terms.length ? bestMatch(session, terms) : null;
  const facts = [session.date, projectName(session.home), plural(session.turns, "turn"), !session.scores && "not scored yet"];
  return h("li", h(
    "a.entry",
    { id, href: linkTo({ session: session.id, turn: match?.turn }) },
    scoreCell(session.composite),
    h(
      "span.about",
      h("span.opening", { dir: "auto" }, session.title),
      match && h("span.match", { dir: "auto" }, `Turn ${match.turn}: `, match.snippet),
      h("small", joined(facts), session.patterns.map((name) => [" ", h("span.tag", named(name))])),
    ),
    h("span.cost", dollars(session.usd)),
  ));
}

function sessionsSection({ all, missed, terms }) {
  const own = all.filter((each) => !each.automated), automated = all.filter((each) => each.automated);
  const showsPrograms = automated.length > 0 && (chosen.who === "programs" || !own.length), sort = SORTS.has(chosen.sort) ? chosen.sort : "newest";
  const tab = (who, name, count, isCurrent) =>
    h("a", { id: `who-${who}`, href: linkTo({ who, rows: undefined }), "aria-current": isCurrent }, `${name} (${whole(count)})`);
  const lead = [
    all.length ? "Each with its score and its whole cost." : "None matches.",
    showsPrograms && "Programs wrote these prompts, so they count toward your spend and not your scores.",
    ...unsearched(missed),
  ];
  return [
    heading("Sessions", joined(lead, " ")),
    all.length && h(
      "div.card",
      h(
        "div.tools",
        automated.length
          ? h("p.tabs", tab("you", "Yours", own.length, !showsPrograms), tab("programs", "Run by programs", automated.length, showsPrograms))
          : h("p.muted", plural(own.length, "session")),
        h("label", "Sort ", h("select", { id: "sort", name: "sort" }, options([...SORTS].map(([key, [name]]) => [key, name]), sort))),
      ),
      paged("rows", (showsPrograms ? automated : own).sort(SORTS.get(sort)[1]), ROWS, MORE_ROWS, (session, id) => sessionRow(session, id, terms)),
    ),
  ];
}
