// What to do: the fixes, the habits, the anti-patterns, the weakest prompts and what came after tips.

const FIXES_SHOWN = 3, WEAK_PROMPTS_SHOWN = 6;

// The fixes are in the page already. Gives how many are open in the chosen project.
function showFixes() {
  const belongs = ({ dataset }) => chosen.project === undefined || data.fixes[dataset.fix].projects.includes(chosen.project);
  const section = byId("fixes"), cards = [...section.querySelectorAll("[data-fix]")], open = cards.filter(belongs);
  const shown = chosen.fixes === "all" ? open : open.slice(0, FIXES_SHOWN);
  for (const card of cards) card.toggleAttribute("hidden", !shown.includes(card));
  for (const link of shown.flatMap((card) => [...card.querySelectorAll("a.cite")])) {
    const { session, turn, why } = Object.fromEntries(new URLSearchParams(link.hash.slice(1)));
    link.href = linkTo({ session, turn, why });
  }
  section.querySelector(".some").hidden = !open.length;
  section.querySelector(".no-fix").hidden = open.length > 0;
  const more = section.querySelector(".more"), isAll = shown.length === open.length;
  more.href = linkTo(isAll ? { fixes: undefined, at: "fixes" } : { fixes: "all" });
  fill(more, open.length > FIXES_SHOWN && (isAll ? "Show fewer" : `Show all ${whole(open.length)} fixes`));

  const applied = [...document.querySelectorAll("#applied [data-fix]")];
  for (const row of applied) row.hidden = !belongs(row);
  byId("applied")?.toggleAttribute("hidden", !applied.some(belongs));
  return open.filter(({ dataset }) => data.fixes[dataset.fix].proposes).length;
}

function habitsSection({ own }) {
  const found = habitsOf(own);
  const lead = found.length ? "What had a consequence most often, shown by your own sessions." : "No session here has a note of the kinds that are counted.";
  return [heading("Habits", lead), found.length && h("ol.habits", found.map((each) => habitCard(each, own)))];
}

function habitCard({ title, sessions, usd, examples }, own) {
  const [{ better }] = examples;
  return h(
    "li.card",
    h("h3", title),
    h(
      "p.small",
      ["In ", h("a.cite", { href: linkTo({ pattern: title, at: "sessions" }) }, `${whole(sessions)} of ${plural(own.length, "session")}`)],
      usd > 0 && [", where it cost ", h("b", dollars(usd))],
      ".",
    ),
    h("p", rubric.advice[title]),
    h("div", better && [h("p.label", "For the first example"), copyable(better, "these words")]),
    h("div", h("p.label", "From your sessions"), examples.map((note) => quotation({ ...note, fact: withCode(note.fact), why: `note.${note.signal}` }))),
  );
}

function patternsSection({ own, spend }) {
  const found = [...groups(gathered(own, "patterns"), ({ name }) => name)].map(([name, seen]) => ({
    name,
    sessions: seen.length,
    tokens: sum(seen, ({ tokens }) => tokens),
    usd: sum(seen, ({ usd }) => usd ?? 0),
    unpriced: sum(seen, ({ usd }) => usd === null),
  }));
  if (!found.length) return heading("Anti-patterns", `None in ${plural(own.length, "session")}.`);
  const rows = found.sort((a, b) => b.usd - a.usd || b.tokens - a.tokens).map(({ name, sessions, tokens, usd, unpriced }) => h(
    "div.row",
    h("div", h("h3", h("a", { href: linkTo({ pattern: name, at: "sessions" }) }, named(name))), h("p.small", rubric.antiPatterns[name])),
    h(
      "div.stats",
      h("p", h("b", whole(sessions)), " ", h("small", `of ${plural(own.length, "session")}`), bar(sessions / own.length, "mid")),
      unpriced === sessions
        ? h("p", h("b", short(tokens)), " ", h("small", "tokens, price unknown"))
        : h("p", h("b", dollars(usd)), " ", h("small", `of ${dollars(spend.usd)}`, unpriced && `, and ${whole(unpriced)} unpriced`), bar(usd / spend.usd, "accent")),
    ),
  ));
  const lead = "Choose one to see its sessions. The cost is that of the turns that show it: not all of it was wasted, and a turn can count under two.";
  return [heading("Anti-patterns", lead), h("div.card", rows)];
}

function promptsSection({ own }) {
  const ids = new Set(own.map(({ id }) => id));
  const texts = groups(data.weakPrompts.filter((prompt) => ids.has(prompt.session_id)), ({ quote }) => fold(quote));
  const found = [...texts.values()].slice(0, WEAK_PROMPTS_SHOWN).map(([first]) => first).sort((a, b) => a.pq - b.pq);
  if (!found.length) return heading("Weakest prompts", data.weakPrompts.length ? "None of your weakest prompts is in these sessions." : "No request drew a tip about its wording.");
  const rows = found.map(({ session_id, turn, quote, pq, fault, rewrite }) => h(
    "div.row.even",
    quotation({ session: sessionById.get(session_id), turn, quote, why: "weak", fact: [h(`b.${band(pq)}`, `Prompt score ${score(pq)}.`), ` ${fault}`] }),
    h("div", rewrite !== quote && copyable(rewrite, "the rewrite")),
  ));
  return [heading("Weakest prompts", "Each was judged in its conversation. In a rewrite, the marked blanks are what only you knew."), h("div.card", rows)];
}

function tipsSection({ own }) {
  const found = [...groups(gathered(own, "tips"), ({ code }) => code)].sort((a, b) => b[1].length - a[1].length);
  const rows = found.map(([code, tips]) => {
    const followed = sum(tips, (tip) => tip.followed), better = sum(tips, (tip) => tip.better);
    return h(
      "div.row",
      h("div", h("h3", capital(rubric.tips[code] ?? named(code))), h("p.small", "The tip ", h("code", code))),
      h(
        "div.stats",
        h("p", h("b", whole(tips.length)), " ", h("small", tips.length === 1 ? "time" : "times")),
        followed
          ? h("p", h("b", `${whole(better)} of ${whole(followed)}`), " ", h("small", "better next time"), bar(better / followed, "high"))
          : h("p", h("b", "–"), " ", h("small", "no next request")),
      ),
    );
  });
  const lead = "How often the next request was better, or did what the tip asked. Tips are worked out from the transcripts, so these include sessions in which you saw none.";
  return rows.length && [heading("After a tip", lead), h("div.card", rows)];
}
