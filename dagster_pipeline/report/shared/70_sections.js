// Sections register here, and are drawn for one process, or for a selection of its objects.

const SECTIONS = [];

/**
 * Adds a section. Takes its anchor, its heading, and a function from `data` to its contents, or to
 * null to hide it. `data` has the rows of every named query, and `data.run` is the row of rpt_runs.
 *
 * `filtered` names the queries whose rows follow the explorer's filters. `data.whole` then has them
 * unfiltered. A section that names none says that it shows the whole process.
 */
function section(id, title, draw, { filtered } = {}) {
  SECTIONS.push({ id, title, draw, filtered });
}

/** Takes the page's data and the name of an analysis. Gives its messages from rpt_notes. */
function notesOf(data, analysis) {
  return data.notes.filter((note) => note.analysis === analysis).map((note) => note.message);
}

/** Takes the same. Gives a box with the analysis's notes, or one that says that it was not run. */
function whyEmpty(data, analysis) {
  const reason = notesOf(data, analysis).join(" ");
  return empty(reason || `The ${analysis} analysis was not part of this run.`);
}

/** Takes the page's data. Says if it is of only some of the process's objects. */
function isFiltered(data) {
  return data.filters.length > 0;
}

/** Gives a label for a part that filters do not narrow. It shows only while there are any. */
function wholeProcess() {
  return results.isLive && element("p.whole", "Whole process: the filters do not apply here.");
}

/**
 * Python packs each query's rows as arrays, to save room. This gives them as objects, by the query's
 * name. Their `origin` says what was asked for, so that a table can ask for more.
 */
function unpacked(tables, question) {
  const rowsByQuery = Object.entries(tables).map(([query, { columns, rows }]) => {
    const objects = rows.map((row) => Object.fromEntries(d3.zip(columns, row)));
    return [query, Object.assign(objects, { origin: { ...question, query } })];
  });
  return Object.fromEntries(rowsByQuery);
}

/** Takes a process's name and its packed tables. Gives the `data` that sections get. */
function processData(process, tables) {
  const question = { process, filters: [] };
  const data = { ...unpacked(tables, question), ...question };
  return Object.assign(data, { run: data.run[0], whole: data });
}

/** Calls a function that fills `holder`, and if that fails, says there why. */
async function showOrExplain(holder, show) {
  try {
    await show();
  } catch (error) {
    if (error.name === "AbortError") return; // The reader has moved on.
    holder.replaceChildren(element("p.banner", { role: "alert" }, error.message));
    holder.ariaBusy = null;
    if (!error.isExplained) throw error;
  }
}

/** Dims `holder` until the contents that take its place have come. */
async function showLater(holder, contents) {
  holder.ariaBusy = "true";
  await showOrExplain(holder, async () => {
    holder.replaceChildren(...element("div", await contents()).childNodes);
    holder.ariaBusy = null;
  });
}

/** Gives what `draw` makes of some more filtered queries, which the section does not wait for. */
function withLaterRows(data, queries, draw) {
  if (!isFiltered(data)) return draw(data);
  const holder = element("div");
  const { signal } = viewInProgress;
  showLater(holder, async () => draw(await results.rowsOf(data, queries, { signal })));
  return holder;
}

/** Starts each section again as an empty box, with a link to it. */
function emptySections() {
  const boxes = SECTIONS.map(({ id }) => element("section", { id }));
  const links = SECTIONS.map(({ id, title }) => element("a", { href: `#${id}` }, title));
  document.querySelector("#overview").replaceChildren(...boxes);
  document.querySelector("nav").replaceChildren(...links);
}

/**
 * Draws the sections whose rows may have changed, those nearest to the reader's eye first. Until
 * its turn, each keeps what it shows, so that the page does not jump.
 */
async function drawSections(whole, filters, { isAll, signal }) {
  if (isAll) emptySections();
  const due = SECTIONS.filter(({ filtered }) => isAll || filtered)
    .map((one) => ({ ...one, box: document.getElementById(one.id) }))
    .filter(({ box }) => box);
  for (const { box } of due) box.ariaBusy = "true";
  const needsServer = ({ filtered }) => Boolean(filtered) && filters.length > 0;
  const inTurn = isAll
    ? d3.sort(due, needsServer)
    : d3.sort(due, ({ box }) => distanceFromView(box));
  for (const one of inTurn) {
    if (!needsServer(one)) {
      fillSection(one, whole);
      continue;
    }
    await showOrExplain(one.box, async () => {
      const selected = { ...whole, filters };
      const rows = await results.rowsOf(selected, ["selection", ...one.filtered], { signal });
      const draw = rows.selection[0].object_count
        ? one.draw
        : () => empty("No object passes the filters.");
      fillSection({ ...one, draw }, { ...selected, ...rows });
    });
    if (signal.aborted) return;
  }
}

function fillSection({ id, title, draw, filtered, box }, data) {
  const contents = draw(data);
  if (!contents && !isFiltered(data)) {
    box.remove();
    document.querySelector(`nav [href="#${CSS.escape(id)}"]`).remove();
    return;
  }
  const hadFocus = box.contains(document.activeElement);
  const filled = element("div", element("h2", title), !filtered && wholeProcess(), contents);
  box.replaceChildren(...filled.childNodes);
  box.ariaBusy = null;
  if (hadFocus) {
    box.tabIndex = -1;
    box.focus({ preventScroll: true });
  }
}

function distanceFromView(box) {
  const { top, bottom } = box.getBoundingClientRect();
  return Math.max(top - innerHeight / 2, innerHeight / 2 - bottom, 0);
}
