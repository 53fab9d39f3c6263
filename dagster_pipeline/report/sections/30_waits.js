const MOST_WAITING_BARS = 8;
const MOST_HISTOGRAMS = 12;

section("waits", "Where it waits", whereItWaits, { filtered: ["statuses", "edges", "wait_bins"] });

function whereItWaits(data) {
  return [sideBySide(waitingShares(data), recentChanges(data.whole)), waitsBeforeMoves(data)];
}

function waitingShares(data) {
  const title = "Share of all waiting time";
  const waitedIn = data.statuses.filter((status) => status.waiting_share > 0);
  if (!waitedIn.length)
    return part(title, null, empty("No time has been spent in a working status."));
  const isCut = waitedIn.length > MOST_WAITING_BARS;
  return part(
    title,
    isCut && `The top ${MOST_WAITING_BARS} of ${waitedIn.length} statuses.`,
    bars(waitedIn.slice(0, MOST_WAITING_BARS), {
      name: (status) => status.status,
      value: (status) => status.waiting_share,
      text: (status) => [
        toObjects(data, percent(status.waiting_share), oneOf("passes", status.status)),
        " · ",
        toObjects(data, `${percent(status.rework_rate)} rework`, oneOf("twice", status.status)),
      ],
      filters: (status) => [oneOf("passes", status.status)],
      isMarked: (status) => status.is_bottleneck,
    }),
  );
}

function recentChanges({ drift }) {
  const title = "What has changed lately";
  if (!drift.length) {
    const reason = "There are too few moves in the latest period, or before it, to compare them.";
    return part(title, null, wholeProcess(), empty(reason));
  }
  // The query puts the changes first.
  const since = day(drift[0].latest_start_at);
  const changes = drift.filter((row) => row.is_drift);
  if (!changes.length) {
    const reason = `No edge's share or wait has credibly changed since ${since}.`;
    return part(title, null, wholeProcess(), empty(reason));
  }
  const measureName = (measure) => (measure === "share" ? "share" : "median wait");
  const shareOrWait = (value, row) => (row.measure === "share" ? percent(value) : duration(value));
  return part(
    title,
    `Since ${since}, against all before.`,
    wholeProcess(),
    table(changes, [
      { title: "Edge", key: "from_status", format: (_from, row) => edgeButton(row), kind: "long" },
      { title: "What", key: "measure", format: measureName },
      { title: "Before", key: "before_value", format: shareOrWait },
      { title: "Now", key: "latest_value", format: shareOrWait },
    ]),
  );
}

function waitsBeforeMoves(data) {
  const edges = data.edges.filter((edge) => edge.is_real && rowOfEdge(data.wait_bins, edge));
  let explanation = "Completed stays, on a log scale; the line is the median.";
  if (edges.length > MOST_HISTOGRAMS) {
    explanation += ` The ${MOST_HISTOGRAMS} busiest of ${edges.length} edges;`;
    explanation += " click others on the map.";
  }
  return part("Waits before each move", explanation, waitHistograms(data, edges));
}

function waitHistograms(data, edges) {
  if (!data.edges.length) return empty("No stay has ended yet.");
  if (!edges.length && isFiltered(data)) return empty("No wait before a real edge is known.");
  if (!edges.length) return whyEmpty(data, "forecast");
  const panels = edges.slice(0, MOST_HISTOGRAMS).map((edge) => ({
    title: edgeButton(edge),
    note: `median ${duration(edge.median_seconds)} · 90% ${duration(edge.p90_seconds)}`,
    plot: waitHistogram(rowOfEdge(data.wait_bins, edge), edge.median_seconds),
  }));
  return chartGrid(panels);
}

function edgeButton(edge) {
  return filterButton(edgeName(edge), edgeFilter(edge));
}
