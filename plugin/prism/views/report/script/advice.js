// What to do: the fixes and the habits.

const FIXES_SHOWN = 3;

const isInProject = (fix) => chosen.project === undefined || data.fixes[fix].projects.includes(chosen.project);

// The fixes are in the page already, each with an example from every project of its own.
function showFixes() {
  const belongs = ({ dataset }) => isInProject(dataset.fix);
  const section = byId("fixes"), cards = [...section.querySelectorAll("[data-fix]")], open = cards.filter(belongs);
  const shown = chosen.fixes === "all" ? open : open.slice(0, Math.max(FIXES_SHOWN, open.indexOf(byId(chosen.at)) + 1));
  for (const card of cards) card.hidden = !shown.includes(card);
  for (const card of shown) {
    card.querySelectorAll("[data-home]").forEach((figure, at) => {
      figure.hidden = chosen.project === undefined ? at > 0 : figure.dataset.home !== chosen.project;
      const link = figure.querySelector("a"), { session, turn, why } = readAddress(link.hash);
      link.href = linkTo({ session, turn, why });
    });
  }
  section.querySelector(".some").hidden = !open.length;
  section.querySelector(".no-fix").hidden = open.length > 0;
  const more = byId("more-fixes"), next = open[shown.length];
  more.href = linkTo(next ? { fixes: "all" } : { fixes: undefined, at: "fixes" });
  more.dataset.next = next?.id ?? "";
  fill(more, open.length > FIXES_SHOWN && (next ? `Show all ${whole(open.length)} fixes` : "Show fewer"));

  const applied = [...document.querySelectorAll("#applied [data-fix]")];
  for (const row of applied) row.hidden = !belongs(row);
  byId("applied")?.toggleAttribute("hidden", !applied.some(belongs));
}

function habitsSection({ own, sessions }) {
  const found = habitsOf(own);
  return found.length && [heading("Habits", `What had a consequence most often, in ${sessions(own.length)}.`), h("ol.habits", found.map((each) => habitCard(each, own)))];
}

function habitCard({ title, sessions, usd, examples }, own) {
  const [{ better }] = examples;
  return h(
    "li.card",
    h("h3", title),
    h(
      "p.small",
      ["In ", h("a.cite", { href: filterLink({ pattern: title, at: "sessions" }) }, `${whole(sessions)} of ${plural(own.length, "session")}`)],
      usd > 0 && [", where it cost ", h("b", dollars(usd))],
      ".",
    ),
    h("p", rubric.advice[title]),
    h("div", better && [h("p.label", "For the first example"), copyable(better, "these words")]),
    h("div", h("p.label", "From your sessions"), examples.map((note) => quotation({ ...note, fact: withCode(note.fact), why: `note.${note.signal}` }))),
  );
}
