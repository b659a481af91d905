// The reader's place: how far the page is scrolled, and what has the keyboard's focus.

const FOCUSABLE = "a, button, select, input, [tabindex]";
const SECTION_GAP = 24;

// By entry of the tab's history, and for the overview also by its address. A browser may refuse the storage.
const places = new Map(attempt(() => JSON.parse(sessionStorage.getItem("prism-places"))));

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// Drawing replaces most elements, so one is known again by the nearest id, and its number under that.
function keyOf(element) {
  const scope = element.closest("[id]");
  return scope && [scope.id, [...scope.querySelectorAll(FOCUSABLE)].indexOf(element)];
}

function elementOf(key) {
  const scope = key && byId(key[0]);
  return key?.[1] >= 0 ? scope?.querySelectorAll(FOCUSABLE)[key[1]] : scope;
}

const isShown = (element) => Boolean(element?.getClientRects().length);
const topOf = (element) => element.getBoundingClientRect().top;

function remember(...names) {
  const unfolded = [...document.querySelectorAll(".unfold[aria-expanded=true]")].map(keyOf);
  for (const name of names) places.set(name, { top: scrollY, focus: keyOf(document.activeElement), unfolded });
}

const keepPlaces = () => attempt(() => sessionStorage.setItem("prism-places", JSON.stringify([...places])));

function returnTo({ top, focus, unfolded }) {
  for (const key of unfolded) elementOf(key)?.click();
  scrollTo(0, top);
  elementOf(focus)?.focus({ preventScroll: true });
}

// Puts the element in view, and the keyboard there.
function arriveAt(element, block = "start") {
  element.scrollIntoView({ block });
  element.querySelector(".target mark")?.scrollIntoView({ block: "nearest" });
  (element.matches(FOCUSABLE) ? element : element.querySelector(FOCUSABLE))?.focus({ preventScroll: true });
}

// Call it before the overview is drawn again, and what it gives after. What the reader was at stays where it was.
function holdStill(isSearch) {
  const active = document.activeElement, key = keyOf(active), next = active.dataset.next, filter = byId("filter");
  const bar = filter.getBoundingClientRect(), isSticky = getComputedStyle(filter).position === "sticky";
  const inFilter = filter.contains(active) || !key, isPast = isSticky ? bar.bottom < innerHeight / 2 : bar.bottom < 0;
  const read = [...document.querySelectorAll("#filter ~ section")].findLast((each) => isShown(each) && topOf(each) < innerHeight * 0.7);
  const list = byId("sessions"), section = inFilter && isPast && (isSearch ? list : read), top = topOf(section || (inFilter ? filter : active));
  return () => {
    const again = elementOf(key), under = Math.max(0, bar.top + filter.offsetHeight) + SECTION_GAP;
    if (section) {
      // Another list is read from its top, and so is a section that has become too short for the place.
      const held = isShown(section) ? section : list, isKept = held === list ? !isSearch && top > under : top + held.offsetHeight > innerHeight / 2;
      scrollBy(0, topOf(held) - (isKept ? top : under));
    } else if (inFilter || (isShown(again) && !next)) {
      scrollBy(0, topOf(inFilter ? filter : again) - top);
    }
    // A link that is gone, or that adds rows, names what comes next.
    if (next && inFilter) byId(next).focus({ preventScroll: true });
    else if (next && byId(next)) arriveAt(byId(next), "nearest");
    else again?.focus({ preventScroll: true });
  };
}
