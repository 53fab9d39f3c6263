function backtestScores(data) {
  return d3.groups(data.backtests, (row) => row.horizon_days).map(([days, rows]) => ({
    days, cutoffs: d3.max(rows, (row) => row.cutoff_count), ...Object.fromEntries(rows.map((row) => [`${row.metric} ${row.model}`, row.value])),
  }));
}

headline((data) => {
  const total = (measure) => data.totals.find((row) => row.measure === measure && row.includes_arrivals);
  const [finished, arrived, backlog] = ["finished", "arrived", "backlog"].map(total);
  if (!finished || !data.statuses.some((status) => status.is_terminal)) return {};
  const within = finished.horizon_days === 7 ? "the next week" : `the next ${duration(finished.horizon_days * DAY)}`;
  const scores = backtestScores(data).filter((row) => row["count_coverage statusflow"] != null);
  const past = d3.least(scores, (row) => Math.abs(row.days - finished.horizon_days));
  return { sentences: [
    [`In ${within}, expect about `, bold(`${count(finished.object_count)} to finish`),
      ` (likely ${count(finished.object_count_low)} to ${count(finished.object_count_high)}) and ${count(arrived.object_count)} to arrive, leaving ${count(backlog.object_count)} open.`,
      finished.is_beyond_history && " That is further ahead than the history is long, so take it as a guess."],
    past ? [`Replayed on ${counted(past.cutoffs, "past date")}, such ranges held `, bold(percent(past["count_coverage statusflow"])), " of the time; they aim for 90%."]
      : "The history is too thin to tell how well such forecasts do.",
  ] };
});

function statusOverTime({ first_date, history, ahead }) {
  const at = (days) => d3.utcDay.offset(toDate(first_date), days);
  const past = history.map((value, days) => [at(days), value]);
  const today = [history.length - 1, ...Array(3).fill(history.at(-1))];
  const future = ahead ? [today, ...ahead].map(([days, mean, low, high]) => ({ date: at(days), mean, low, high })) : [];
  return chart((width) => ({
    height: 130, marginLeft: 34, marginTop: 8, x: dateAxis(1.4 * width), y: { ...countAxis, ticks: 3 },
    marks: [
      Plot.areaY(future, { x: "date", y1: "low", y2: "high", fill: COLOUR.orange, fillOpacity: 0.28 }),
      Plot.line(past, { stroke: COLOUR.blue }),
      Plot.line(future, { x: "date", y: "mean", stroke: COLOUR.red, strokeDasharray: "3 2" }),
      Plot.ruleY([0]),
    ],
  }));
}

function weekly(weeks, series, { unit = 1, say = count, label = null }) {
  const points = series.flatMap(([key, name, colour]) => weeks.map((week) => ({
    date: toDate(week.period_start_date), week, name, colour, value: week[key] == null ? null : week[key] / unit,
  })));
  const title = (point) => `Week of ${day(point.week.period_start_date)}\n${point.name}: ${say(point.value * unit)}`;
  return [legend(series.map(([, name, colour]) => [colour, name])), chart((width) => ({
    x: dateAxis(width), y: { grid: true, label, labelArrow: false, ticks: 5 }, color: { type: "identity" },
    marks: [Plot.line(points, { x: "date", y: "value", z: "name", stroke: "colour", marker: weeks.length < 30, tip: true, title }), Plot.ruleY([0])],
  }))];
}

section("forecast", "What is coming", (data) => {
  const scores = backtestScores(data);
  const noWeeks = () => empty("The history does not yet hold a whole week.");
  const dates = data.backlog_dates.filter((row) => row.done_at).map((row) => `${percent(row.done_share)} by ${day(row.done_at)}`);
  const undated = data.backlog_dates.find((row) => !row.done_at);
  const versus = (metric, baseline, say) => (value, row) => (value == null ? "–" : `${say(value)} vs ${say(row[`${metric} ${baseline}`])}`);
  return [
    h("p", dates.length > 0 && `Today's backlog should be done ${dates.join(", ")}. `,
      undated && `No date can be given for ${percent(undated.done_share)} of the backlog: that much of it would not finish within the length of the history.`),
    !data.totals.length && whyEmpty(data, "forecast"),
    data.status_days.length > 0 && part("Objects in each status", "The statuses with most waiting, up to 12, over the last 120 days. The band is the forecast's 90% range, new arrivals included.",
      multiples(data.status_days.map((row) => [row.status, `${count(row.history.at(-1))} now`, statusOverTime(row)]))),
    h("div.columns",
      part("Arrivals and throughput", "Objects per whole week.", data.weeks.length
        ? weekly(data.weeks, [["arrived_count", "arrived", COLOUR.orange], ["finished_count", "finished", COLOUR.blue]], {}) : noWeeks()),
      part("Cycle time", "From start to finish, of the objects that finished in each week.", data.weeks.length
        ? weekly(data.weeks, [["cycle_p50_seconds", "median", COLOUR.blue], ["cycle_p85_seconds", "85th percentile", COLOUR.orange]], { unit: DAY, say: duration, label: "days" }) : noWeeks())),
    data.totals.length > 0 && part("How well past forecasts did", "Each was made from what was known then, and is set beside a simple rule. Smaller errors are better.",
      scores.length ? table(scores, [
        ["Ahead", "days", (days) => duration(days * DAY), "text"],
        ["90% ranges held", "count_coverage statusflow", percent],
        ["Count error, vs repeating the past", "count_mae statusflow", versus("count_mae", "repeat_last_period", (value) => value.toFixed(1))],
        ["Who moves (Brier), vs a constant rate", "move_brier statusflow", versus("move_brier", "memoryless", (value) => value.toFixed(3))],
      ]) : empty("The history is too short to test the forecasts on.")),
  ];
});
