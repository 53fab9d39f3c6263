section("waits", "Where it waits", (data) => {
  const working = data.statuses.filter((status) => status.waiting_share > 0);
  const real = data.edges.filter((edge) => edge.is_real && data.wait_bins.some(sameEdge(edge)));
  const changes = data.drift.filter((row) => row.is_drift);
  const measured = (value, row) => (row.measure === "share" ? percent(value) : duration(value));
  const unchanged = data.drift.length
    ? `No edge's share or wait has credibly changed since ${day(data.drift[0].latest_start_at)}.`
    : "There are too few moves in the latest period, or before it, to compare them.";
  return [
    h("div.columns",
      part("Share of all waiting time", working.length > 8 && `The top 8 of ${working.length} statuses.`,
        working.length ? bars(working.slice(0, 8), {
          name: (status) => status.status,
          value: "waiting_share",
          text: (status) => `${percent(status.waiting_share)} · ${percent(status.rework_rate)} rework`,
          isMarked: (status) => status.is_bottleneck,
        }) : empty("No time has been spent in a working status.")),
      part("What has changed lately", changes.length > 0 && `Since ${day(changes[0].latest_start_at)}, against all before.`,
        changes.length ? table(changes, [
          ["Edge", "from_status", (_, row) => edgeName(row), "long"],
          ["What", "measure", (measure) => (measure === "share" ? "share" : "median wait")],
          ["Before", "before_value", measured],
          ["Now", "latest_value", measured],
        ]) : empty(unchanged))),
    part("Waits before each move", `Completed stays, on a log scale; the line is the median.${real.length > 12 ? ` The 12 busiest of ${real.length} edges; click others on the map.` : ""}`,
      real.length ? multiples(real.slice(0, 12).map((edge) => [
        edgeName(edge),
        `median ${duration(edge.median_seconds)} · 90% ${duration(edge.p90_seconds)}`,
        waitHistogram(data.wait_bins.find(sameEdge(edge)).bins, edge.median_seconds),
      ])) : data.edges.length ? whyEmpty(data, "forecast") : empty("No stay has ended yet.")),
  ];
});
