// Figures, dates and names in words. Scores are rounded as Python does, so that the page and `prism score` agree.

const DAY = 86_400_000;
const wholeFormat = new Intl.NumberFormat("en-US");
const dollarFormat = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const shortFormat = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const dateFormats = {
  day: new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric" }),
  month: new Intl.DateTimeFormat("en-US", { month: "short", year: "numeric" }),
};

const tenths = (value) => Number((value % 1 === 0.25 ? value - 0.01 : value).toFixed(1));
const score = (value) => (value === null ? "–" : tenths(value).toFixed(1));
const band = (value) => (value === null ? "none" : tenths(value) < 5 ? "low" : tenths(value) < 7 ? "mid" : "high");
const level = (value) => rubric.levels[Math.floor(tenths(value))];
const signed = (value) => (value > 0 ? "+" : value < 0 ? "−" : "") + Math.abs(value).toFixed(tenths(value) === value ? 1 : 2);

const whole = (count) => wholeFormat.format(count);
const short = (count) => shortFormat.format(count);
const plural = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const dollars = (usd) => (usd === null ? "price unknown" : usd > 0 && usd < 0.005 ? "under $0.01" : dollarFormat.format(usd));
const percent = (part, total) => (part && part < total / 200 ? "<1%" : `${Math.round((100 * part) / (total || 1))}%`);

// A file's name keeps its case.
const capital = (text) => text.replace(/^[a-z](?![^\s]*[./]\w)/, (letter) => letter.toUpperCase());
const named = (code) => capital(code.replaceAll("_", " "));
const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const isoDay = (moment) => new Date(moment - new Date(moment).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
const projectName = (home) => data.projects[home] ?? home;

// Colour sequences, and control characters, among them those that turn text around.
const UNPRINTABLE = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const printable = (text) => text.replace(UNPRINTABLE, "");
