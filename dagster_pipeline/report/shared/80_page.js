// The frame of the page, which shows whatever view the address holds.

const LONGEST_PROCESS_NAME = 60;

/**
 * Where the rows come from: the file itself, or the explorer's server. It has `isLive`, `processes`
 * (their names), `dataOf(process)` and `listOf(rows)`. The explorer's has more.
 */
let results;
// What the sections now show. Those that follow no filter are drawn again only if more has changed.
const drawnView = { whole: null, filters: null, switches: null };
let viewInProgress = new AbortController();

/** The file's page calls this once every section has been added. */
function startFile() {
  const file = JSON.parse(document.querySelector("#data").textContent);
  const data = new Map(file.processes.map(({ name, tables }) => [name, processData(name, tables)]));
  results = {
    isLive: false,
    processes: [...data.keys()],
    processCount: file.processCount,
    dataOf: (process) => data.get(process),
    listOf: listInPage,
  };
  if (file.isCut) {
    const note = "Some lists were cut to keep this file small. `statusflow explore` has all rows.";
    document.querySelector("footer").prepend(hint(note));
  }
  startPage(showOverview);
}

/** Takes a function that shows a process's data as the address asks, and an AbortSignal. */
function startPage(showProcess) {
  let shownAddress;

  async function show() {
    if (location.search === shownAddress) return; // Only the anchor has changed.
    const isFirst = shownAddress === undefined;
    shownAddress = location.search;
    viewInProgress.abort();
    viewInProgress = new AbortController();
    const { signal } = viewInProgress;
    const process = chosenProcess();
    await showOrExplain(document.querySelector("#subtitle"), async () => {
      const whole = await results.dataOf(process);
      if (signal.aborted) return;
      showHeader(whole);
      await showProcess(whole, signal);
    });
    if (isFirst) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }

  addEventListener("popstate", show);
  addEventListener("remembered", () => {
    shownAddress = location.search;
    if (!document.querySelector("#overview").hidden) drawnView.switches = switchesInAddress();
  });
  addEventListener("newresults", () => {
    shownAddress = null;
    show();
  });
  show();
}

function chosenProcess() {
  const named = recalled("process");
  return results.processes.includes(named) ? named : results.processes[0];
}

function switchesInAddress() {
  return addressWith(Object.fromEntries(SELECTION_PARTS.map((name) => [name, null])));
}

function showHeader({ process, run }) {
  const named = recalled("process");
  const asOf = `As of ${moment(run.as_of)}. Times are in ${run.report_timezone}.`;
  const isMissing = named != null && named !== process;
  document
    .querySelector("#subtitle")
    .replaceChildren(
      asOf,
      isMissing ? element("p.banner", `The process ${named} is not here. This is ${process}.`) : "",
    );
  const selector = document.querySelector("#selector");
  const hadFocus = selector.contains(document.activeElement);
  selector.replaceChildren(...processSelector(process));
  if (hadFocus) selector.querySelector("select").focus();
}

function processSelector(chosen) {
  const { processes, processCount = processes.length } = results;
  if (processCount === 1) return [];
  const options = processes.map((name) => [name, shortened(name, LONGEST_PROCESS_NAME)]);
  const onChange = (process) => goTo(addressWith({ process }, []));
  const parts = [select({ label: "Process", name: "process", options, chosen, onChange })];
  if (processCount > processes.length) {
    const largest = `The ${processes.length} largest of ${count(processCount)}`;
    parts.push(hint(`${largest}; \`statusflow explore\` has all.`));
  }
  return parts;
}

/** Draws the sections, unless they show this view already. */
async function showOverview(whole, signal) {
  const filters = results.isLive ? filtersInAddress() : [];
  const wanted = { whole, filters: JSON.stringify(filters), switches: switchesInAddress() };
  const isAll = wanted.whole !== drawnView.whole || wanted.switches !== drawnView.switches;
  const isUnfinished = document.querySelector("#overview > [aria-busy]");
  if (!isAll && !isUnfinished && wanted.filters === drawnView.filters) return;
  Object.assign(drawnView, wanted);
  await drawSections(whole, filters, { isAll, signal });
}
