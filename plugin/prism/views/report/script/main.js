// Draws what the address names, and turns what the reader does into a new address.

const TITLE = document.title;
const EVERY_PROJECT = "*";
const controls = Object.fromEntries(FILTERS.map((name) => [name, byId(`choose-${name}`)]));
// What is on the page: the entry of the history, its choices, and the address that the overview was drawn for.
let drawn = null, drawnOverview = null, latestVisit = 0;

function setUpControls() {
  const projects = [...groups(listed, ({ home }) => home).keys()].map((home) => [home, projectName(home)]);
  fill(controls.project, options([[EVERY_PROJECT, "All projects"], ...projects.sort((a, b) => a[1].localeCompare(b[1]))]));
  fill(controls.period, options(data.periods.map(({ key, label }) => [key, label])));
  const habits = [...new Set(gathered(listed, "notes").map(({ title }) => title))].sort();
  fill(
    controls.pattern,
    options([["", "All sessions"]]),
    h("optgroup", { label: "Anti-patterns" }, options(Object.keys(rubric.antiPatterns).map((name) => [name, named(name)]))),
    habits.length && h("optgroup", { label: "Habits" }, options(habits.map((title) => [title, title]))),
  );
}

function basisOf({ all, period, terms, sessions }) {
  const isNarrowed = chosen.project !== undefined || chosen.pattern || terms.length, programs = sum(all, ({ automated }) => automated);
  const link = (changes, next, words) => [" ", h("a", { href: filterLink(changes), "data-next": controls[next].id }, words)];
  return [
    all.length ? [sessions(all.length - programs), ` in ${period.name}`, programs && `, and ${whole(programs)} run by programs`, "."] : `No session in ${period.name} matches.`,
    (isNarrowed || !all.length) && PERIODS.has("all") && period.key !== "all" && link({ period: "all" }, "period", "Look in all history"),
    (isNarrowed || period.key !== data.period) && link(without(FILTERS), "project", "Clear the filter"),
  ];
}

function drawOverview() {
  const selection = select(), { own, terms, period } = selection;
  controls.project.value = chosen.project ?? EVERY_PROJECT;
  controls.period.value = period.key;
  controls.pattern.value = chosen.pattern ?? "";
  if (controls.q.value !== (chosen.q ?? "")) controls.q.value = chosen.q ?? "";
  fill(byId("basis"), basisOf(selection));
  fill(byId("spend"), spendSection(selection));
  showFixes();
  for (const [id, section] of Object.entries({ habits: habitsSection, scores: scoresSection, trend: trendSection })) fill(byId(id), own.length && section(selection));
  fill(byId("sessions"), sessionsSection(selection));
  // Whoever searches, or picks an anti-pattern, wants the sessions before the figures.
  const next = terms.length || chosen.pattern ? byId("spend") : null;
  if (byId("sessions").nextElementSibling !== next) byId("overview").insertBefore(byId("sessions"), next);
  for (const link of document.querySelectorAll("nav a")) {
    link.href = linkTo({ at: link.dataset.at });
    link.hidden = byId(link.dataset.at)?.hidden ?? true;
  }
}

function draw() {
  const isSession = chosen.session !== undefined, session = sessionById.get(chosen.session);
  byId("overview").hidden = isSession;
  fill(byId("session"), isSession && sessionView(session));
  document.title = session ? `${projectName(session.home)}, ${session.date}: ${TITLE}` : TITLE;
  const wanted = linkTo({ at: chosen.at?.startsWith("fix-") ? chosen.at : undefined });
  if (!isSession && drawnOverview !== wanted) drawOverview();
  if (!isSession) drawnOverview = wanted;
}

// Where an address leads that has not been visited. `stay` keeps the place that the overview had.
function arrive(before, stay) {
  const named = document.querySelector("#session .target") ?? byId(chosen.at), left = places.get(linkTo({}));
  if (before?.session !== undefined && chosen.at === "sessions" && left?.focus?.[0].startsWith("rows-")) {
    returnTo(left);
  } else if (isShown(named)) {
    arriveAt(named);
  } else if (chosen.session !== undefined) {
    scrollTo(0, 0);
    byId("session").querySelector("h2").focus({ preventScroll: true });
  } else if (stay) {
    stay();
  } else if (Object.keys(chosen).length) {
    // The summary does not follow the filter.
    (byId(`cause-${chosen.cause}`) ?? document.querySelector("nav")).scrollIntoView();
  }
}

async function visit() {
  const number = ++latestVisit, wanted = readAddress();
  document.body.setAttribute("aria-busy", true);
  if (wanted.session !== undefined) {
    const bundle = bundles[sessionById.get(wanted.session)?.bundle];
    if (bundle) await loadBundle(bundle);
  } else if (wanted.q) {
    await loadAll();
  }
  if (number !== latestVisit) return;
  const before = drawn?.chosen, wasOverview = before && before.session === undefined;
  if (drawn) remember(drawn.entry, ...(wasOverview && wanted.session !== undefined ? [drawn.address] : []));
  const stay = wasOverview && holdStill(["q", "pattern"].some((key) => wanted[key] !== before[key]));
  if (!history.state) history.replaceState(String(Math.random()), "");
  chosen = wanted;
  drawn = { entry: history.state, chosen, address: linkTo({}) };
  draw();
  if (places.has(drawn.entry)) returnTo(places.get(drawn.entry));
  else arrive(before, stay);
  document.body.setAttribute("aria-busy", false);
}

function go(address, { replaces = false } = {}) {
  history[replaces || address === location.hash ? "replaceState" : "pushState"](String(Math.random()), "", address);
  visit();
}

function onClick(event) {
  const target = event.target.closest("a[href], button, [data-turn]");
  if (target?.matches(".copy")) {
    copy(target);
  } else if (target?.matches(".unfold")) {
    const isFolded = target.previousElementSibling.classList.toggle("folded");
    target.textContent = isFolded ? "Show the whole prompt" : "Show less";
    target.setAttribute("aria-expanded", !isFolded);
  } else if (target?.dataset.turn) {
    go(linkTo({ session: chosen.session, turn: target.dataset.turn }));
  } else if (target && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    target.focus({ preventScroll: true });
    go(target.hash);
  }
}

function onChoice({ target: { name, value } }) {
  const isUnset = value === (name === "project" ? EVERY_PROJECT : "");
  // One search is one step of Back, however many keys it took.
  go(filterLink({ [name]: isUnset ? undefined : value }), { replaces: name === "q" && Boolean(readAddress().q) && !isUnset });
}

for (const part of document.querySelectorAll(".plain")) part.remove();
document.body.classList.add("live");
document.addEventListener("click", onClick);
if (byId("team-radar")) drawTeam(data.team);
if (listed.length) {
  history.scrollRestoration = "manual";
  setUpControls();
  controls.q.addEventListener("input", onChoice);
  document.addEventListener("change", (event) => event.target !== controls.q && onChoice(event));
  addEventListener("popstate", visit);
  addEventListener("pagehide", () => drawn && (remember(drawn.entry), keepPlaces()));
  await visit();
  await loadAll();
} else {
  document.body.setAttribute("aria-busy", false);
}
