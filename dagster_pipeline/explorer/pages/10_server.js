// Asking the server for rows. answers.py has what it can be asked.

const NEW_RUN_CHECK_MILLISECONDS = 2000;

function apiAddress(endpoint, question) {
  return `/api/${endpoint}?${new URLSearchParams({ question: JSON.stringify(question) })}`;
}

/** Takes an endpoint and a question. Gives the answer, or throws an error that a reader can act on. */
async function ask(endpoint, question = {}, signal = undefined) {
  const explained = (message) => Object.assign(new Error(message), { isExplained: true });
  const response = await fetch(apiAddress(endpoint, question), { signal }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw explained("The explorer has stopped. Start it again with `statusflow explore`.");
  });
  const answer = await response.json();
  if (!response.ok) throw explained(answer.message);
  return answer;
}

/** What 80_page.js calls `results`, for the run that the server now has. */
async function liveResults() {
  const { version, source, processes } = await ask("run");
  const dataByProcess = new Map();
  return {
    isLive: true,
    version,
    source,
    processes,
    async dataOf(process) {
      if (!dataByProcess.has(process)) {
        dataByProcess.set(process, processData(process, await ask("process", { process })));
      }
      return dataByProcess.get(process);
    },
    /** Gives the rows of the named queries, for the process and the filters of `data`. */
    async rowsOf({ process, filters }, queries, { name, signal } = {}) {
      const question = { process, filters, name };
      return unpacked(await ask("rows", { ...question, queries }, signal), question);
    },
    listOf: (rows) => (rows.origin ? listOnServer(rows) : listInPage(rows)),
  };
}

/** Like `listInPage`, for all the rows of the query that these are the first of. */
function listOnServer(rows) {
  const { query, ...rest } = rows.origin;
  const question = { ...rest, queries: [query] };
  const firstRows = listInPage(rows);
  return {
    async page(view) {
      if (!firstRows.isCut) return firstRows.page(view);
      const isAsItCame = !view.search && !view.sort && !Object.keys(view.exact).length;
      if (isAsItCame && !view.choices.length && view.offset + view.limit <= rows.length) {
        return { ...firstRows.page(view), matchCount: rows[0].total };
      }
      const { match_count, choices, ...packed } = await ask("list", { ...question, view });
      return { rows: unpacked(packed).table, matchCount: match_count, choices };
    },
    download(view) {
      element("a", { href: apiAddress("csv", { ...question, view }), download: "" }).click();
    },
  };
}

/** Calls `onNewRun` whenever a run has replaced the results. */
function watchForNewRuns(onNewRun) {
  async function check() {
    try {
      if (!document.hidden && (await ask("version")) !== results.version) await onNewRun();
    } catch {
      // The server may be back by the next check, and any click meanwhile says that it is gone.
    }
    setTimeout(check, NEW_RUN_CHECK_MILLISECONDS);
  }
  setTimeout(check, NEW_RUN_CHECK_MILLISECONDS);
}

/** Calls a function once `holder` comes into view, for work that is not worth doing otherwise. */
function whenSeen(holder, work) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    work();
  });
  observer.observe(holder);
}
