// What the next status depends on, by the order of the Markov chain.
const MEMORY_BY_ORDER = [
  "does not depend on the present one",
  "depends on the present one alone",
  "also depends on the one before",
  "also depends on the two before",
];
// A week with this many times the usual entries gets the darkest colour.
const DARKEST_ENTRY_RATIO = 2;
const HEAT_ROW_HEIGHT = 22;
const HALF_WEEK_HOURS = 84;

section("sequence", "What is unusual", whatIsUnusual, { filtered: ["odd_paths"] });

function whatIsUnusual(data) {
  const selectedOrder = data.orders.find((order) => order.is_selected);
  if (!selectedOrder) return whyEmpty(data, "sequence");
  return [
    part(
      "Entries into each status, by week",
      "A stronger blue is busier than that status usually is. " +
        "▲ and ▼ mark weeks with an unusually high or low period.",
      wholeProcess(),
      weeklyHeatMap(data.heat),
    ),
    sideBySide(oddestPaths(data), unusualPeriods(data.whole)),
    howChecked(wholeProcess(), memorySentence(selectedOrder)),
  ];
}

function memorySentence(order) {
  if (order.held_out_accuracy == null) {
    return empty("There are too few objects to tell how much their history matters.");
  }
  return element(
    "p",
    `The next status ${MEMORY_BY_ORDER[order.markov_order]}. On later objects the likeliest ` +
      `guess was right ${percent(order.held_out_accuracy)} of the time.`,
  );
}

/** Takes a cell for each status and week. `is_spike` is false for a dip, and null for neither. */
function weeklyHeatMap(cells) {
  if (!cells.length) return empty("The history does not yet hold a whole week.");
  const meanEntries = (statusCells) => d3.mean(statusCells, (cell) => cell.entry_count) || 1;
  const usualEntries = d3.rollup(cells, meanEntries, (cell) => cell.status);
  const statuses = d3.sort(usualEntries.keys(), (status) => -usualEntries.get(status));
  const unusualCells = cells.filter((cell) => cell.is_spike != null);
  return chart(
    (width) => ({
      height: HEAT_ROW_HEIGHT * statuses.length + 44,
      marginLeft: Math.min(150, width / 3),
      marginTop: 4,
      x: dateAxis(width),
      y: {
        domain: statuses,
        label: null,
        tickSize: 0,
        // As many characters as fit in the left margin.
        tickFormat: (status) => shortened(status, Math.min(24, width / 19)),
      },
      opacity: { domain: [0, DARKEST_ENTRY_RATIO], range: [0.04, 1], clamp: true },
      marks: [
        Plot.barX(cells, {
          x1: (cell) => toDate(cell.week),
          x2: (cell) => d3.utcDay.offset(toDate(cell.week), 7),
          y: "status",
          insetRight: 1,
          fill: COLOUR.blue,
          fillOpacity: (cell) => cell.entry_count / usualEntries.get(cell.status),
          tip: true,
          title: (cell) =>
            `Week of ${day(cell.week)}: ${count(cell.entry_count)} entered ${cell.status}`,
        }),
        Plot.text(unusualCells, {
          x: (cell) => d3.utcHour.offset(toDate(cell.week), HALF_WEEK_HOURS),
          y: "status",
          text: (cell) => (cell.is_spike ? "▲" : "▼"),
          fill: COLOUR.darkRed,
          stroke: COLOUR.card,
        }),
      ],
    }),
    {
      onChoose: (cell) =>
        addFilters({ kind: "entered", name: cell.status, ...weekFrom(cell.week) }),
    },
  );
}

function oddestPaths(data) {
  const [{ object_count: objectCount }] = data.whole.objects;
  // A surprise is minus the natural logarithm of a chance. No log shows odds longer than its size.
  const odds = (surprise) =>
    Math.exp(surprise) > objectCount
      ? `under 1 in ${amount(objectCount)}`
      : `1 in ${amount(Math.exp(surprise))}`;
  const columns = [
    { title: "Object", key: "object_id", format: objectLink },
    {
      title: "Oddest step",
      key: "oddest_to_status",
      format: (to, row) => oddestStep(data, to, row),
      kind: "long",
    },
    { title: "Odds", key: "surprise", format: odds },
  ];
  return part(
    "Oddest paths",
    "Fewer than 1 in 100 paths so long would have the step in bold, after the statuses before it.",
    table(data.odd_paths, columns, {
      whenEmpty: "No path stands out.",
      list: { noun: "odd paths", tableName: "rpt_path_anomalies" },
    }),
  );
}

function oddestStep(data, toStatus, { oddest_from_status: fromStatus, oddest_history: history }) {
  if (!fromStatus) return bold(`starts in ${toStatus}`);
  return [history && `${pathName(history, data)} → `, bold(`${fromStatus} → ${toStatus}`)];
}

function unusualPeriods(data) {
  const columns = [
    { title: "From", key: "local_start_at", format: periodStart },
    { title: "Status", key: "status" },
    { title: "Entries", key: "entry_count", format: countOfObjects(data, enteredFilters) },
    { title: "Usual", key: "expected_count", format: count },
  ];
  return part(
    "Unusual periods",
    "Latest first.",
    wholeProcess(),
    table(data.odd_periods, columns, {
      whenEmpty: "No period stands out.",
      list: { noun: "unusual periods", tableName: "rpt_volume_anomalies" },
    }),
  );
}

/** Filters go by the day, so an hour leads to its day's objects. */
function enteredFilters({ status, grain, local_start_at }) {
  const firstDay = isoDay(toDate(local_start_at));
  const days = grain === "week" ? weekFrom(firstDay) : { first_day: firstDay, last_day: firstDay };
  return [{ kind: "entered", name: status, ...days }];
}

function periodStart(startAt, period) {
  if (period.grain === "hour") return moment(startAt);
  return `${day(startAt)} (${period.grain})`;
}
