// Sliders that make a scenario, its figures, and the lines of settings that would keep it.

const FIRST_SLIDERS = 6;
const LARGEST_SLIDER_FACTOR = 2;
// Any other name is quoted in the settings.
const PLAIN_NAME = /^\p{L}[\p{L}\d_-]*( [\p{L}\d_-]+)*$/u;

function scenarioSliders({ process, levers, statuses, edges }) {
  const dials = allDials(levers, statuses, edges);
  const values = recalledDials(dials);
  const rows = element("div.dials");
  const answer = element("div", { id: "tried" });
  const adder = element("div.controls");
  let asking = new AbortController();

  function show() {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    remember("dials", values.size ? JSON.stringify([...values]) : null);
    const scenario = scenarioOf(dials, values);
    showLater(answer, async () => {
      if (!values.size) return hint("Move a slider to see what the change would bring.");
      const overfull = Object.keys(scenario.shares ?? {}).find(
        (from) => d3.fsum(Object.values(scenario.shares[from])) > 1 + 1e-9,
      );
      if (overfull) return empty(`The shares of the exits from ${overfull} add up to over 100%.`);
      const { figures: tried } = unpacked(await ask("scenario", { process, scenario }, signal));
      return [
        scenarioFigures(tried),
        hint("To have this in every run, add it to the scenarios in statusflow.yml:"),
        element("pre", settingLines(scenario)),
      ];
    });
  }

  const hidden = new Set(dials);
  function add(added) {
    for (const dial of added) hidden.delete(dial);
    rows.append(...added.map((dial) => slider(dial, values, show)));
    const options = [
      ["", "choose…"],
      ...[...hidden].map((dial) => [dial.id, shortened(dial.name, 70)]),
    ];
    function onChange(id) {
      add(dials.filter((dial) => dial.id === id));
      rows.lastChild.querySelector("input").focus();
    }
    adder.replaceChildren(
      hidden.size ? select({ label: "Add a slider", name: "dial", options, onChange }) : "",
    );
  }

  add(dials.filter((dial, index) => index <= FIRST_SLIDERS || values.has(dial.id)));
  show();
  // An error here would be said again in place of the first answer.
  whenSeen(rows, () => ask("prepare", { process }).catch(() => {}));
  return part("Try a change", null, rows, adder, answer);
}

/** Arrivals, then the levers from the best, and then every other wait and exit. */
function allDials(levers, statuses, edges) {
  const wait = (status) => ({ path: ["waits", status], name: `Wait in ${status}`, usual: 1 });
  const exit = (from_status, to_status, share) => ({
    path: ["shares", from_status, to_status],
    name: `Share of ${edgeName({ from_status, to_status })}`,
    usual: share,
    isShare: true,
  });
  // An ending's shares are of all its stays.
  const endings = statuses.filter((row) => row.is_terminal);
  const stays = new Map(endings.map((row) => [row.status, row.visit_count]));
  const shareOf = (edge) =>
    stays.has(edge.from_status) ? edge.transition_count / stays.get(edge.from_status) : edge.share;
  const dials = [
    { path: ["arrivals"], name: "Arrivals", usual: 1 },
    ...levers.map(({ kind, status, next_status, share }) =>
      kind === "wait" ? wait(status) : exit(status, next_status, share),
    ),
    ...statuses.filter((row) => !row.is_terminal).map((row) => wait(row.status)),
    ...edges
      .filter((edge) => edge.is_real && shareOf(edge) < 1)
      .map((edge) => exit(edge.from_status, edge.to_status, shareOf(edge))),
  ];
  const byId = d3.group(dials, (dial) => JSON.stringify(dial.path));
  return [...byId].map(([id, [first]]) => ({ ...first, id }));
}

/** The values of the sliders that have been moved, by their dials' ids. */
function recalledDials(dials) {
  try {
    const pairs = JSON.parse(recalled("dials") ?? "[]");
    return new Map(pairs.filter(([id]) => dials.some((dial) => dial.id === id)));
  } catch {
    return new Map(); // The address was cut short.
  }
}

/** Sliders count in whole percent. One that is where it began changes nothing. */
function slider({ id, name, usual, isShare }, values, onChange) {
  const usualPercent = Math.round(100 * usual);
  const [max, step] = isShare ? [100, 1] : [100 * LARGEST_SLIDER_FACTOR, 5];
  const input = element("input", { type: "range", min: 0, max, step });
  input.value = Math.round(100 * (values.get(id) ?? usual));
  const caption = element("span.hint");
  input.oninput = () => {
    const change = input.valueAsNumber - usualPercent;
    const moved = isShare
      ? `${input.value}%, not ${percent(usual)}`
      : signed(percent, change / 100);
    const asItIs = isShare ? `${percent(usual)}, as it is` : "as it is";
    caption.textContent = input.ariaValueText = change ? moved : asItIs;
  };
  input.onchange = () => {
    if (input.valueAsNumber === usualPercent) values.delete(id);
    else values.set(id, input.valueAsNumber / 100);
    onChange();
  };
  input.oninput();
  return element("label", element("span", name), input, caption);
}

/** As the setting `scenarios` has it. Its objects have no prototype, as a status may have any name. */
function scenarioOf(dials, values) {
  const scenario = Object.create(null);
  for (const { id, path } of dials.filter((dial) => values.has(dial.id))) {
    let place = scenario;
    for (const key of path.slice(0, -1)) {
      place[key] ??= Object.create(null);
      place = place[key];
    }
    place[path.at(-1)] = values.get(id);
  }
  return scenario;
}

function settingLines(scenario) {
  function line([key, value]) {
    const text =
      typeof value === "object" ? `{${Object.entries(value).map(line).join(", ")}}` : value;
    return `${PLAIN_NAME.test(key) ? key : JSON.stringify(key)}: ${text}`;
  }
  const lines = Object.entries(scenario).map((entry) => `    ${line(entry)}`);
  return ["scenarios:", "  my change:", ...lines].join("\n");
}
