// From this many weeks on, a dot on each would crowd the line.
const LEAST_WEEKS_WITHOUT_DOTS = 30;

section("forecast", "What is coming", (data) => {
  const hasForecast = data.horizons.length > 0;
  return [
    data.backlog_dates.length > 0 && backlogSentences(data.backlog_dates),
    !hasForecast && whyEmpty(data, "forecast"),
    data.status_days.length > 0 && objectsPerStatus(data.status_days),
    sideBySide(arrivalsAndThroughput(data.weeks), weeklyCycleTime(data.weeks)),
    hasForecast && pastForecasts(data.backtests),
  ];
});

/** Takes a row for each share of the backlog. Every row repeats the backlog's totals. */
function backlogSentences(milestones) {
  const [backlog] = milestones;
  const active = counted(backlog.open_count * (1 - backlog.stuck_share), "active object");
  const dates = milestones
    .filter((milestone) => milestone.done_at)
    .map((milestone) => `${percent(milestone.done_share)} by ${day(milestone.done_at)}`);
  const lacksDates = backlog.finishing_count >= 1 && dates.length < milestones.length;
  return element(
    "p",
    `About ${count(backlog.finishing_count)} of the ${active} should finish`,
    dates.length ? `: ${dates.join(", ")}. ` : ". ",
    lacksDates && "The history is too short to date the rest of them. ",
    backlog.stuck_share > 0 &&
      `${percent(backlog.stuck_share)} of the open objects are stuck, and are left out.`,
  );
}

function objectsPerStatus(statusDays) {
  const panels = statusDays.map((row) => ({
    title: row.status,
    note: `${count(row.history.at(-1))} now`,
    plot: statusOverTime(row),
  }));
  return part(
    "Objects in each status",
    "The statuses with most waiting, up to 12, over the last 120 days. " +
      "The band is the forecast's 90% range, new arrivals included.",
    chartGrid(panels),
  );
}

/** `history` has a count for each day from `first_date`; `ahead` has [days, mean, low, high]. */
function statusOverTime({ first_date, history, ahead }) {
  const dateAfter = (days) => d3.utcDay.offset(toDate(first_date), days);
  const past = history.map((objectCount, days) => ({ date: dateAfter(days), objectCount }));
  const future = [];
  if (ahead) {
    // The forecast starts from today's count, so that the two lines meet.
    const { date, objectCount } = past.at(-1);
    future.push({ date, mean: objectCount, low: objectCount, high: objectCount });
    for (const [days, mean, low, high] of ahead) {
      future.push({ date: dateAfter(days), mean, low, high });
    }
  }
  const band = { fill: COLOUR.orange, fillOpacity: 0.28 };
  return chart((width) => ({
    height: 130,
    marginLeft: 34,
    marginTop: 8,
    x: dateAxis(1.4 * width), // A small chart needs its ticks closer together.
    y: countAxis(3),
    marks: [
      Plot.areaY(future, { x: "date", y1: "low", y2: "high", ...band }),
      Plot.line(past, { x: "date", y: "objectCount", stroke: COLOUR.blue }),
      Plot.line(future, { x: "date", y: "mean", stroke: COLOUR.red, strokeDasharray: "3 2" }),
      Plot.ruleY([0]),
    ],
  }));
}

function arrivalsAndThroughput(weeks) {
  const lines = [
    { key: "arrived_count", name: "arrived", colour: COLOUR.orange },
    { key: "finished_count", name: "finished", colour: COLOUR.blue },
  ];
  return part("Arrivals and throughput", "Objects per whole week.", weeklyChart(weeks, lines));
}

function weeklyCycleTime(weeks) {
  const lines = [
    { key: "cycle_p50_seconds", name: "median", colour: COLOUR.blue },
    { key: "cycle_p85_seconds", name: "85th percentile", colour: COLOUR.orange },
  ];
  return part(
    "Cycle time",
    "From start to finish, of the objects that finished in each week.",
    weeklyChart(weeks, lines, { unit: DAY, unitName: "days", format: duration }),
  );
}

/** The axis counts in `unit`s. `format` words the value of the point under the pointer. */
function weeklyChart(weeks, lines, { unit = 1, unitName = null, format = count } = {}) {
  if (!weeks.length) return empty("The history does not yet hold a whole week.");
  const points = lines.flatMap(({ key, name, colour }) =>
    weeks.map((week) => ({
      weekStart: week.period_start_date,
      value: week[key] == null ? null : week[key] / unit,
      name,
      colour,
    })),
  );
  const lineOptions = {
    x: (point) => toDate(point.weekStart),
    y: "value",
    z: "name",
    stroke: "colour",
    marker: weeks.length < LEAST_WEEKS_WITHOUT_DOTS,
    tip: true,
    title: (point) =>
      `Week of ${day(point.weekStart)}\n${point.name}: ${format(point.value * unit)}`,
  };
  const plot = chart((width) => ({
    x: dateAxis(width),
    y: { grid: true, label: unitName, labelArrow: false, ticks: 5 },
    color: { type: "identity" },
    marks: [Plot.line(points, lineOptions), Plot.ruleY([0])],
  }));
  return [legend(lines), plot];
}

function pastForecasts(backtests) {
  const columns = [
    { title: "Ahead", key: "days", format: (days) => duration(days * DAY), kind: "text" },
    { title: "90% ranges held, all counts", key: "countCoverage", format: percent },
    { title: "For finishes alone", key: "finishedCoverage", format: percent },
    {
      title: "Count error, vs repeating the past",
      key: "countError",
      format: (error, row) => errorBesideRule(error, row.ruleCountError, 1),
    },
    {
      title: "Who moves (Brier), vs a constant rate",
      key: "moveError",
      format: (error, row) => errorBesideRule(error, row.ruleMoveError, 3),
    },
  ];
  return part(
    "How well past forecasts did",
    "Each was made from what was known then, and is set beside a simple rule. " +
      "Smaller errors are better.",
    table(scoresByHorizon(backtests), columns, {
      whenEmpty: "The history is too short to test the forecasts on.",
    }),
  );
}

function scoresByHorizon(backtests) {
  const horizons = d3.groups(backtests, (row) => row.horizon_days);
  return horizons.map(([days, rows]) => {
    const score = (metric, model) =>
      rows.find((row) => row.metric === metric && row.model === model)?.value;
    return {
      days,
      countCoverage: score("count_coverage", "statusflow"),
      finishedCoverage: score("finished_coverage", "statusflow"),
      countError: score("count_mae", "statusflow"),
      ruleCountError: score("count_mae", "repeat_last_period"),
      moveError: score("move_brier", "statusflow"),
      ruleMoveError: score("move_brier", "memoryless"),
    };
  });
}

function errorBesideRule(error, ruleError, decimals) {
  if (error == null) return MISSING;
  return `${error.toFixed(decimals)} vs ${ruleError.toFixed(decimals)}`;
}
