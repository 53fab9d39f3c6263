const LEVERS_SHOWN = 8;

// In the order that they are shown in. Each `name` takes a row of rpt_scenarios.
const SCENARIO_MEASURES = {
  cycle_p50_seconds: { name: () => "Half of new objects finish within", format: duration },
  cycle_p85_seconds: { name: () => "85% of them within", format: duration },
  cycle_mean_seconds: { name: () => "Those that finish take on average", format: duration },
  success_share: { name: () => "Succeed in the end", format: percent },
  attainment: { name: (row) => `Meet the target for ${row.span}`, format: percent },
  backlog: { name: (row) => `Open in ${counted(row.horizon_days, "day")}`, format: count },
  finished: { name: () => "Finished by then", format: count },
  succeeded: { name: () => "Succeeded by then", format: count },
  value: { name: () => "What those are worth", format: amount },
};

section("what-if", "What if", whatIf);

function whatIf(data) {
  const notes = notesOf(data, "scenarios");
  if (!data.levers.length && !data.scenarios.length && !notes.length) return null;
  const scenarios = d3.groups(data.scenarios, (row) => row.scenario);
  return [
    notes.map((note) => element("p.banner", note)),
    data.levers.length > 0 && bestLevers(data.levers),
    data.levers.length > 0 && results.isLive && scenarioSliders(data),
    scenarios.map(([scenario, rows]) => part(`Scenario: ${scenario}`, null, scenarioFigures(rows))),
    !results.isLive &&
      hint(
        "To try changes of your own, use the sliders in `statusflow explore`, or set `scenarios`.",
      ),
  ];
}

function leverName({ kind, status, next_status, share }) {
  if (kind === "wait") return `A quarter off the wait in ${status}`;
  return `Half as much rework from ${status} to ${next_status} (${percent(share)} go that way now)`;
}

/** Takes a format and a number, or null. Gives a change such as "−2 d", with its sign. */
function signed(format, change) {
  if (change == null) return MISSING;
  const text = format(Math.abs(change));
  if (text === format(0)) return "none";
  return `${change < 0 ? "−" : "+"}${text}`;
}

/** Takes a row of rpt_scenarios with its format. Shares and counts differ as they are shown. */
function difference({ value, baseline_value, format }) {
  if (value == null || baseline_value == null) return MISSING;
  if (format === duration) return signed(duration, value - baseline_value);
  if (format !== percent) return signed(format, Math.round(value) - Math.round(baseline_value));
  const points = Math.round(100 * value) - Math.round(100 * baseline_value);
  return signed((size) => counted(size, "point"), points);
}

function bestLevers(levers) {
  const change = (saved) => signed(duration, saved == null ? null : -saved);
  const range = (_, row) => `${change(row.saved_seconds_high)} to ${change(row.saved_seconds_low)}`;
  const columns = [
    { title: "Change", key: "lever_rank", format: (_, row) => leverName(row), kind: "long" },
    { title: "Average cycle", key: "saved_seconds", format: change },
    { title: "90% range", key: "saved_seconds_low", format: range },
    { title: "Median", key: "saved_p50_seconds", format: change, kind: "number" },
    { title: "85th percentile", key: "saved_p85_seconds", format: change, kind: "number" },
  ];
  const [{ baseline_seconds, note }] = levers;
  const others = levers.slice(LEVERS_SHOWN);
  return part(
    "The best levers",
    `What each change alone would do for objects that start in the next 13 weeks. Without it, ` +
      `those that finish should take ${duration(baseline_seconds)} on average. ${note}`,
    table(levers.slice(0, LEVERS_SHOWN), columns),
    levers[0].saved_p85_seconds == null &&
      hint("A dash means that too few finish, within the time that the history covers, to tell."),
    others.length > 0 && fold(counted(others.length, "more lever"), table(others, columns)),
  );
}

/** Takes one scenario's rows. Of the horizons, it shows the furthest. */
function scenarioFigures(rows) {
  const furthest = d3.max(rows, (row) => row.horizon_days);
  const shown = Object.entries(SCENARIO_MEASURES).flatMap(([measure, about]) =>
    rows
      .filter((row) => row.measure === measure && (row.horizon_days ?? furthest) === furthest)
      .map((row) => ({ ...row, ...about })),
  );
  const figure = (title, key, text) => ({
    title,
    key,
    kind: "number",
    format: (_, row) => text(row, row.format),
  });
  const columns = [
    { title: "", key: "measure", format: (_, row) => row.name(row), kind: "long" },
    figure("As it is", "baseline_value", (row, format) => format(row.baseline_value)),
    figure("With the change", "value", (row, format) => bold(format(row.value))),
    figure("90% range", "value_low", (row, format) =>
      row.value == null ? MISSING : `${format(row.value_low)} to ${format(row.value_high)}`,
    ),
    figure("Difference", "change_low", difference),
  ];
  const isAnyMissing = shown.some((row) =>
    [row.value, row.value_high, row.baseline_value].includes(null),
  );
  return [
    table(shown, columns),
    hint(rows[0].note, isAnyMissing && " A dash means longer than the history, or never."),
  ];
}
