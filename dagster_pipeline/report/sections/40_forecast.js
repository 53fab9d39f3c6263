function backtestScores(data) {
  return d3.groups(data.backtests, (row) => row.horizon_days).map(([days, rows]) => ({
    days, ...Object.fromEntries(rows.map((row) => [`${row.metric} ${row.model}`, row.value])),
  }));
}

function backlogSentences(rows) {
  const [{ open_count, finishing_count, stuck_share }] = rows;
  const dates = rows.filter((row) => row.done_at).map((row) => `${percent(row.done_share)} by ${day(row.done_at)}`);
  return [
    `About ${count(finishing_count)} of the ${counted(open_count * (1 - stuck_share), "active object")} should finish`,
    dates.length ? `: ${dates.join(", ")}. ` : ". ",
    finishing_count >= 1 && dates.length < rows.length && "The history is too short to date the rest of them. ",
    stuck_share > 0 && `${percent(stuck_share)} of the open objects are stuck, and are left out.`,
  ];
}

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
  const versus = (metric, baseline, say) => (value, row) => (value == null ? "–" : `${say(value)} vs ${say(row[`${metric} ${baseline}`])}`);
  return [
    data.backlog_dates.length > 0 && h("p", backlogSentences(data.backlog_dates)),
    !data.horizons.length && whyEmpty(data, "forecast"),
    data.status_days.length > 0 && part("Objects in each status", "The statuses with most waiting, up to 12, over the last 120 days. The band is the forecast's 90% range, new arrivals included.",
      multiples(data.status_days.map((row) => [row.status, `${count(row.history.at(-1))} now`, statusOverTime(row)]))),
    h("div.columns",
      part("Arrivals and throughput", "Objects per whole week.", data.weeks.length
        ? weekly(data.weeks, [["arrived_count", "arrived", COLOUR.orange], ["finished_count", "finished", COLOUR.blue]], {}) : noWeeks()),
      part("Cycle time", "From start to finish, of the objects that finished in each week.", data.weeks.length
        ? weekly(data.weeks, [["cycle_p50_seconds", "median", COLOUR.blue], ["cycle_p85_seconds", "85th percentile", COLOUR.orange]], { unit: DAY, say: duration, label: "days" }) : noWeeks())),
    data.horizons.length > 0 && part("How well past forecasts did", "Each was made from what was known then, and is set beside a simple rule. Smaller errors are better.",
      scores.length ? table(scores, [
        ["Ahead", "days", (days) => duration(days * DAY), "text"],
        ["90% ranges held, all counts", "count_coverage statusflow", percent],
        ["For finishes alone", "finished_coverage statusflow", percent],
        ["Count error, vs repeating the past", "count_mae statusflow", versus("count_mae", "repeat_last_period", (value) => value.toFixed(1))],
        ["Who moves (Brier), vs a constant rate", "move_brier statusflow", versus("move_brier", "memoryless", (value) => value.toFixed(3))],
      ]) : empty("The history is too short to test the forecasts on.")),
  ];
});
