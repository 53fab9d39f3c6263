// The frame of the page. Sections register here, and are drawn for one process at a time.

const SECTIONS = [];
const LONGEST_PROCESS_NAME = 60;

/**
 * Adds a section. Takes its anchor, its heading, and a function from `data` to its contents, or to
 * null to hide it. `data` has the rows of every named query, and `data.run` is the row of rpt_runs.
 */
function section(id, title, draw) {
  SECTIONS.push({ id, title, draw });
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

/** build.py packs each query's rows as arrays, to save room. Sections get them as objects. */
function unpackedData(tables) {
  const data = {};
  for (const [name, { columns, rows }] of Object.entries(tables)) {
    data[name] = rows.map((row) => Object.fromEntries(d3.zip(columns, row)));
  }
  return { ...data, run: data.run[0] };
}

function showProcess(process) {
  const data = unpackedData(process.tables);
  const asOf = data.run.as_of;
  document.querySelector("#subtitle").textContent = `As of ${day(asOf)}, ${timeOfDay(asOf)} UTC`;

  const links = [];
  const sections = [];
  for (const { id, title, draw } of SECTIONS) {
    const contents = draw(data);
    if (!contents) continue;
    links.push(element("a", { href: `#${id}` }, title));
    sections.push(element("section", { id }, element("h2", title), contents));
  }
  document.querySelector("nav").replaceChildren(...links);
  document.querySelector("main").replaceChildren(...sections);
}

/** `processes` are those that fit in the file, and `processCount` is the number in the run. */
function processSelector(processes, processCount) {
  const options = processes.map(({ name }, index) => [
    index,
    shortened(name, LONGEST_PROCESS_NAME),
  ]);
  const onChange = (index) => showProcess(processes[index]);
  return element(
    "div.controls",
    select({ label: "Process", name: "process", options, onChange }),
    processCount > processes.length &&
      hint(`The ${processes.length} largest of ${count(processCount)}; the tables hold all.`),
  );
}

/** page.html calls this once every section has been added. */
function start() {
  const { processes, processCount } = JSON.parse(document.querySelector("#data").textContent);
  if (processCount > 1) {
    document.querySelector("#selector").append(processSelector(processes, processCount));
  }
  showProcess(processes[0]);
}
