// Draws what the address names, and turns what the reader does into a new address.

const TITLE = document.title;
const EVERY_PROJECT = "*";
const controls = Object.fromEntries(FILTERS.map((name) => [name, document.querySelector(`#filter [name=${name}]`)]));
let drawnOverview = null, latestVisit = 0;

function setUpControls() {
  const projects = [...groups(listed, ({ home }) => home).keys()].map((home) => [home, projectName(home)]);
  fill(controls.project, options([[EVERY_PROJECT, "All projects"], ...projects.sort((a, b) => a[1].localeCompare(b[1]))]));
  fill(controls.period, options([...PERIODS]));
  const habits = [...new Set(gathered(listed, "notes").map(({ title }) => title))].sort();
  fill(
    controls.pattern,
    options([["", "All sessions"]]),
    h("optgroup", { label: "Anti-patterns" }, options(Object.keys(rubric.antiPatterns).map((name) => [name, named(name)]))),
    habits.length && h("optgroup", { label: "Habits" }, options(habits.map((title) => [title, title]))),
  );
}

function basisOf({ own, all, automated, period, words }) {
  const byModel = sum(own, (session) => session.byModel);
  const method = !byModel ? "Scored by Prism's own rules." : byModel < own.length ? `A model scored ${whole(byModel)}, and Prism's own rules the rest.` : "Scored by a model.";
  const isNarrowed = chosen.project !== undefined || chosen.pattern || words.length;
  const programs = automated.length && `, and ${whole(automated.length)} run by programs`;
  const dates = all.length && `, ${[...new Set([all.at(-1), all[0]].map(({ ended }) => isoDay(ended)))].join(" to ")}`;
  return [
    all.length ? [plural(own.length, isNarrowed ? "matching session" : "session"), ` in ${period.name}`, dates, programs, ". ", own.length && method] : `No session in ${period.name} matches.`,
    (isNarrowed || !all.length) && PERIODS.has("all") && period.key !== "all" && [" ", h("a", { href: linkTo({ period: "all" }) }, "Look in all history")],
    (isNarrowed || period.key !== DEFAULT_PERIOD) && [" ", h("a", { href: "#at=filter" }, "Clear the filter")],
  ];
}

function drawOverview() {
  const selection = select(), { own, all, words, period } = selection, trend = own.length ? trendOf(selection) : null;
  controls.project.value = chosen.project ?? EVERY_PROJECT;
  controls.period.value = period.key;
  controls.pattern.value = chosen.pattern ?? "";
  if (controls.q.value !== (chosen.q ?? "")) controls.q.value = chosen.q ?? "";
  fill(byId("basis"), basisOf(selection));
  fill(byId("tiles"), tiles(selection, trend, showFixes()));
  const ofScores = { habits: habitsSection, trend: trendSection, scores: scoresSection, projects: projectsSection, patterns: patternsSection, prompts: promptsSection, tips: tipsSection };
  for (const [id, section] of Object.entries(ofScores)) fill(byId(id), trend && section(selection, trend));
  fill(byId("spend"), all.length && spendSection(selection));
  fill(byId("sessions"), all.length && sessionsSection(selection));
  // Whoever searches, or picks an anti-pattern, wants the sessions before the figures.
  const next = words.length || chosen.pattern ? byId("fixes") : null;
  if (byId("sessions").nextElementSibling !== next) byId("overview").insertBefore(byId("sessions"), next);
}

function draw() {
  const isSession = chosen.session !== undefined, session = sessionById.get(chosen.session);
  for (const link of document.querySelectorAll("nav a")) link.href = linkTo({ at: link.dataset.at });
  byId("overview").hidden = isSession;
  fill(byId("session"), isSession && sessionView(session));
  document.title = session ? `${projectName(session.home)}, ${isoDay(session.ended)}: ${TITLE}` : TITLE;
  if (!isSession && drawnOverview !== linkTo({})) {
    drawOverview();
    drawnOverview = linkTo({});
  }
}

// Puts the place that the address names in view, and the keyboard there.
function arrive() {
  const turn = document.querySelector("#session .target"), section = chosen.at && byId(chosen.at);
  if (turn) {
    turn.scrollIntoView();
    turn.querySelector("mark")?.scrollIntoView({ block: "nearest" });
    turn.focus({ preventScroll: true });
  } else if (chosen.session !== undefined) {
    scrollTo(0, 0);
    byId("session").querySelector("h2").focus({ preventScroll: true });
  } else if (section) {
    if (section.id === "filter") scrollTo(0, 0);
    else section.scrollIntoView();
    section.querySelector("h2, select")?.focus({ preventScroll: true });
  }
}

// Drawing replaces most elements, so the one with the focus is known again by its id or its link.
const focusKey = ({ id, hash }) => id || hash || null;
const whereTheReaderIs = () => ({ top: scrollY, focus: focusKey(document.activeElement) });

function refocus(key) {
  const links = [...document.querySelectorAll("main a")].filter((link) => link.hash === key && link.offsetParent);
  (byId(key) ?? links[0])?.focus({ preventScroll: true });
}

// `left` is where the reader was when they last left this address.
async function visit(left) {
  const number = ++latestVisit, { focus } = whereTheReaderIs();
  chosen = readAddress();
  document.body.setAttribute("aria-busy", true);
  if (chosen.session !== undefined) {
    const bundle = bundles[sessionById.get(chosen.session)?.bundle];
    if (bundle) await loadBundle(bundle);
  } else if (searchWords().length) {
    await loadAll();
  }
  if (number !== latestVisit) return;
  draw();
  if (left) scrollTo(0, left.top);
  if (left ? left.focus : focus) refocus(left ? left.focus : focus);
  if (!left) arrive();
  document.body.setAttribute("aria-busy", false);
}

function go(address, { replaces = false } = {}) {
  if (!replaces) history.replaceState(whereTheReaderIs(), "");
  history[replaces || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  visit(null);
}

function onClick(event) {
  const target = event.target.closest("a[href], button, [data-turn]");
  if (target?.matches(".copy")) {
    copy(target);
  } else if (target?.matches(".unfold")) {
    const isFolded = target.previousElementSibling.classList.toggle("folded");
    target.textContent = isFolded ? "Show the whole prompt" : "Show less";
  } else if (target?.dataset.turn) {
    go(linkTo({ session: chosen.session, turn: target.dataset.turn }));
  } else if (target && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    go(target.hash);
  }
}

function onChoice({ target: { name, value } }) {
  const isUnset = value === (name === "project" ? EVERY_PROJECT : "");
  // One search is one step of Back, however many keys it took.
  go(linkTo({ [name]: isUnset ? undefined : value, rows: undefined }), { replaces: name === "q" && Boolean(chosen.q) && !isUnset });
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
  addEventListener("popstate", (event) => visit(event.state));
  await visit(null);
  await loadAll();
} else {
  document.body.setAttribute("aria-busy", false);
}
