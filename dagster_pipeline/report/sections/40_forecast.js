// From this many weeks on, a dot on each would crowd the line.
const LEAST_WEEKS_WITHOUT_DOTS = 30;

section("forecast", "What is coming", whatIsComing, { filtered: ["weeks"] });

function whatIsComing(data) {
  const { whole } = data;
  const hasForecast = whole.totals_ahead.length > 0;
  return [
    hasForecast ? daysAhead(whole) : whyEmpty(data, "forecast"),
    whole.status_days.length > 0 && objectsPerStatus(whole),
    sideBySide(arrivalsAndThroughput(data), weeklyCycleTime(data)),
    hasForecast && howChecked(pastForecasts(whole.backtests)),
  ];
}

function daysAhead(data) {
  const total = (title, key) => ({
    title,
    key,
    kind: "number",
    format: (forecast) => (forecast ? countWithRange(...forecast) : MISSING),
  });
  const ahead = (days, row) => [counted(days, "day"), row.is_beyond_history && " *"];
  return part(
    "The days ahead",
    "The likely counts, each with its 90% range.",
    wholeProcess(),
    data.backlog_dates.length > 0 && backlogSentences(data),
    table(data.totals_ahead, [
      { title: "Within", key: "horizon_days", format: ahead, kind: "text" },
      total("Of those open today, finish", "open_finished"),
      total("Arrive", "arrived"),
      total("Finish in all", "finished"),
      total("Open by then, stuck ones included", "backlog"),
    ]),
    data.totals_ahead.some((row) => row.is_beyond_history) &&
      hint("* Longer than the history, so this is an extrapolation."),
  );
}

function countWithRange(mean, low, high) {
  return `${count(mean)} (${count(low)} to ${count(high)})`;
}

/** `backlog_dates` has a row for each share of those that will finish, and each repeats the totals. */
function backlogSentences(data) {
  const [{ finishing_count }] = data.backlog_dates;
  const [{ open_count, stuck_count }] = data.objects;
  const active = counted(open_count - stuck_count, "active object");
  const dated = data.backlog_dates.filter((row) => row.done_at);
  const dates = dated.map(
    (row) => `${count(Math.ceil(row.done_share * finishing_count))} done by ${day(row.done_at)}`,
  );
  return element(
    "p",
    open_count > stuck_count && [
      "Of the ",
      toObjects(data, active, oneOf("state", "active")),
      `, about ${count(finishing_count)} should finish in the end. `,
    ],
    finishing_count >= 1 && [
      dated.length > 0 &&
        `The middle estimates, as likely to be missed as met, are: ${[...new Set(dates)].join(", ")}. `,
      dated.length < data.backlog_dates.length &&
        `The history is too short to say when ${dated.length ? "the last of them" : "they"} will. `,
    ],
    stuck_count > 0 && [
      "There is no date for the ",
      toObjects(data, counted(stuck_count, "stuck object"), oneOf("state", "stuck")),
      ".",
    ],
  );
}

function objectsPerStatus(data) {
  const panels = data.status_days.map((row) => {
    const here = oneOf("status", row.status);
    const [days, ...forecast] = row.ahead?.at(-1) ?? [];
    const lastDay = row.history.length - 1;
    return {
      title: filterButton(row.status, here),
      note: [
        toObjects(data, `${count(row.history.at(-1))} now`, here),
        row.ahead && ` · in ${counted(days - lastDay, "day")}: ${countWithRange(...forecast)}`,
      ],
      plot: statusOverTime(row),
    };
  });
  return part(
    "Objects in each status",
    "The statuses with most waiting, up to 12, over the last 120 days. " +
      "The band is the forecast's 90% range, new arrivals included.",
    wholeProcess(),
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
  const tips = [
    ...past.map(({ date, objectCount }) => ({ date, y: objectCount, text: count(objectCount) })),
    ...future.slice(1).map(({ date, mean, low, high }) => ({
      date,
      y: mean,
      text: countWithRange(mean, low, high),
    })),
  ];
  const title = ({ date, text }) => `${day(isoDay(date))}\n${text}`;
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
      Plot.tip(tips, Plot.pointerX({ x: "date", y: "y", title })),
    ],
  }));
}

function arrivalsAndThroughput({ weeks }) {
  const lines = [
    { key: "arrived_count", name: "arrived", colour: COLOUR.orange, kind: "started" },
    { key: "finished_count", name: "finished", colour: COLOUR.blue },
  ];
  return part("Arrivals and throughput", "Objects per whole week.", weeklyChart(weeks, lines));
}

function weeklyCycleTime({ weeks }) {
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

/**
 * The axis counts in `unit`s. `format` words the value of the point under the pointer. A click adds
 * a filter of the line's `kind` for that week.
 */
function weeklyChart(weeks, lines, { unit = 1, unitName = null, format = count } = {}) {
  if (!weeks.length) return empty("The history does not yet hold a whole week.");
  const points = lines.flatMap(({ key, name, colour, kind = "finished" }) =>
    weeks.map((week) => ({
      weekStart: week.period_start_date,
      value: week[key] == null ? null : week[key] / unit,
      name,
      colour,
      kind,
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
  const plot = chart(
    (width) => ({
      x: dateAxis(width),
      y: { grid: true, label: unitName, labelArrow: false, ticks: 5 },
      color: { type: "identity" },
      marks: [Plot.line(points, lineOptions), Plot.ruleY([0])],
    }),
    { onChoose: ({ kind, weekStart }) => addFilters({ kind, ...weekFrom(weekStart) }) },
  );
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
    wholeProcess(),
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
