// The frame of the page: sections register here, and are drawn for the chosen process.
const SECTIONS = [];
const section = (id, title, draw) => SECTIONS.push({ id, title, draw });

// Why an analysis has nothing to show: its own note, or that it was not run.
function whyEmpty(data, analysis) {
  const notes = data.notes.filter((note) => note.analysis === analysis).map((note) => note.message);
  return empty(notes.join(" ") || `The ${analysis} analysis was not part of this run.`);
}

function show(process) {
  const data = Object.fromEntries(Object.entries(process.tables).map(([name, { columns, rows }]) => [
    name, rows.map((row) => Object.fromEntries(d3.zip(columns, row))),
  ]));
  [data.run] = data.run;
  document.querySelector("#subtitle").textContent = `As of ${day(data.run.as_of)}, ${data.run.as_of.slice(11, 16)} UTC`;
  document.querySelector("main").replaceChildren(...SECTIONS.map(({ id, title, draw }) => h("section", { id }, h("h2", title), draw(data))));
}

function start() {
  const { processes, processCount } = JSON.parse(document.querySelector("#data").textContent);
  document.querySelector("nav").append(...SECTIONS.map(({ id, title }) => h("a", { href: `#${id}` }, title)));
  if (processCount > 1) {
    const options = processes.map((process, index) => [index, shortened(process.name, 60)]);
    document.querySelector("#selector").append(h("div.controls",
      select("Process", "process", options, (index) => show(processes[index])),
      processCount > processes.length && hint(`The ${processes.length} largest of ${count(processCount)}; the tables hold all.`)));
  }
  show(processes[0]);
}
