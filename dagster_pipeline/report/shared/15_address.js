// The address holds the view: the process, the filters and every switch. A change of process or of
// filters is a step that Back undoes. A switch only rewrites the present step.

// The parts of the address that say which objects are shown, and on which page.
const SELECTION_PARTS = ["process", "filter", "against", "compare"];

/** Takes the name of a part of the address. Gives its text, or null. */
function recalled(name) {
  return new URLSearchParams(location.search).get(name);
}

/** Keeps a switch's value in the address, or with null takes it out. */
function remember(name, value) {
  window.history.replaceState(
    window.history.state,
    "",
    addressWith({ [name]: value }) + location.hash,
  );
  dispatchEvent(new Event("remembered"));
}

/**
 * Takes values by name: text, a list of texts, or null to leave the part out. Gives the present
 * address with those changes, and with `kept`, only the parts that it names.
 */
function addressWith(changes, kept) {
  const parts = new URLSearchParams(location.search);
  for (const name of [...parts.keys()]) {
    if (name in changes || (kept && !kept.includes(name))) parts.delete(name);
  }
  for (const [name, values] of Object.entries(changes)) {
    for (const value of [values ?? []].flat()) parts.append(name, value);
  }
  return `?${parts}`;
}

function rememberScroll() {
  window.history.replaceState({ scrollY }, "");
}

/** Shows the view at an address, as a new step. */
function goTo(address) {
  rememberScroll();
  window.history.pushState(null, "", address);
  dispatchEvent(new Event("popstate"));
}

/** Takes "filter" or "against". Gives those filters, leaving any that is no JSON for the server to refuse. */
function filtersInAddress(name = "filter") {
  return new URLSearchParams(location.search).getAll(name).map((text) => {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  });
}

/** Takes filters. Gives them as the address holds them, each once. */
function filterTexts(filters) {
  return [...new Set(filters.map((filter) => JSON.stringify(filter)))];
}
