// The explorer's frame: it adds the filters, and pages beside the sections, to the report's.

// Charts take their room only once they are on the page.
const CHART_DRAWING_MILLISECONDS = 100;

/** The explorer's page calls this once every section has been added. */
async function startExplorer() {
  document.querySelector("header").append(objectFinder());
  document.querySelector("#bar").append(element("div", { id: "filters" }));
  document
    .querySelector("main")
    .prepend(element("section", { id: "compare", hidden: true }), element("div", { id: "page" }));
  document.querySelector("#subtitle").textContent = "Reading the results…";
  window.history.scrollRestoration = "manual"; // The browser would restore it before the page is drawn.
  addEventListener("beforeunload", rememberScroll);
  addEventListener("click", followOwnLink);

  await showOrExplain(document.querySelector("#subtitle"), async () => {
    results = await liveResults();
    startPage(showLiveView);
    watchForNewRuns(async () => {
      results = await liveResults();
      rememberScroll();
      dispatchEvent(new Event("newresults"));
    });
  });
}

/** A link to another view needs no new page, unless it is to open in a new tab. */
function followOwnLink(event) {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!address?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(address);
  scrollTo(0, 0);
}

async function showLiveView(whole, signal) {
  const [objectId, isList] = [recalled("object"), recalled("page") === "objects"];
  const isOverview = objectId == null && !isList;
  const [page, compare, filters] = ["#page", "#compare", "#filters"].map((id) =>
    document.querySelector(id),
  );
  const restoreScroll = () => window.history.state && scrollTo(0, window.history.state.scrollY);

  document.querySelector("h1").textContent = results.source;
  document.title = `${objectId ?? results.source} · statusflow`;
  document.body.classList.toggle("filtered", recalled("filter") != null);
  document.querySelector("#overview").hidden = document.querySelector("nav").hidden = !isOverview;
  compare.hidden = !isOverview || !isComparing();
  const hadFocus = filters.contains(document.activeElement);
  filters.replaceChildren(...(objectId == null ? filterLines(whole) : []));
  if (hadFocus) filters.querySelector(".filters > button")?.focus({ preventScroll: true });
  page.replaceChildren();

  if (isOverview) {
    restoreScroll();
    const comparing = isComparing() && showLater(compare, () => comparison(whole, signal));
    const isFirstDrawing = !document.querySelector("#overview section");
    await Promise.all([comparing, showOverview(whole, signal)]);
    if (isFirstDrawing) setTimeout(restoreScroll, CHART_DRAWING_MILLISECONDS);
    return;
  }
  const back = element("a", { href: addressWith({}, SELECTION_PARTS) }, "← The overview");
  const holder = element("div", hint("Reading…"));
  page.append(element("p", back), holder);
  await showLater(holder, () =>
    objectId == null
      ? objectList({ ...whole, filters: filtersInAddress() }, signal)
      : objectPage(whole, objectId, signal),
  );
  restoreScroll();
}
