function weeklyHeat(rows) {
  const usual = d3.rollup(rows, (own) => d3.mean(own, (row) => row.entry_count) || 1, (row) => row.status);
  const statuses = d3.sort(usual.keys(), (status) => -usual.get(status));
  const middle = (row) => d3.utcHour.offset(toDate(row.week), 84);
  return chart((width) => ({
    height: 22 * statuses.length + 44, marginLeft: Math.min(150, width / 3), marginTop: 4, x: dateAxis(width),
    y: { domain: statuses, label: null, tickSize: 0, tickFormat: (status) => shortened(status, Math.min(24, width / 19)) },
    color: { type: "linear", domain: [0, 2], range: ["#f5f9fc", COLOUR.blue], clamp: true },
    marks: [
      Plot.barX(rows, {
        x1: (row) => toDate(row.week), x2: (row) => d3.utcDay.offset(toDate(row.week), 7), y: "status", insetRight: 1,
        fill: (row) => row.entry_count / usual.get(row.status), title: (row) => `Week of ${day(row.week)}: ${count(row.entry_count)} entered ${row.status}`,
      }),
      Plot.text(rows.filter((row) => row.is_spike != null), { x: middle, y: "status", text: (row) => (row.is_spike ? "▲" : "▼"), fill: "#a63a00", stroke: "white" }),
    ],
  }));
}

section("sequence", "What is unusual", (data) => {
  const chosen = data.orders.find((row) => row.is_selected);
  if (!chosen) return whyEmpty(data, "sequence");
  const memory = ["does not depend on the present one", "depends on the present one alone", "also depends on the one before", "also depends on the two before"];
  return [
    chosen.held_out_accuracy == null ? empty("There are too few objects to tell how much their history matters.")
      : h("p", `The next status ${memory[chosen.markov_order]}. On later objects the likeliest guess was right ${percent(chosen.held_out_accuracy)} of the time.`),
    part("Entries into each status, by week", "Darker is busier than that status usually is. ▲ and ▼ mark weeks with an unusually high or low period.",
      data.heat.length ? weeklyHeat(data.heat) : empty("The history does not yet hold a whole week.")),
    h("div.columns",
      part("Oddest paths", "Fewer than 1 in 100 paths so long would have such a step.", data.odd_paths.length ? table(data.odd_paths, [
        ["Object", "object_id"],
        ["Oddest step", "oddest_to_status", (to, row) => (row.oddest_from_status ? `${row.oddest_from_status} → ${to}` : `starts in ${to}`), "long"],
        ["Odds", "surprise", (surprise) => `1 in ${amount(Math.exp(surprise))}`],
      ]) : empty("No path stands out."), leftOut(data.odd_paths, "odd paths", "rpt_path_anomalies")),
      part("Unusual periods", "Latest first.", data.odd_periods.length ? table(data.odd_periods, [
        ["From", "local_start_at", (at, row) => `${day(at)}${row.grain === "hour" ? `, ${at.slice(11, 16)}` : ` (${row.grain})`}`],
        ["Status", "status"], ["Entries", "entry_count", count], ["Usual", "expected_count", count],
      ]) : empty("No period stands out."), leftOut(data.odd_periods, "unusual periods", "rpt_volume_anomalies"))),
  ];
});
