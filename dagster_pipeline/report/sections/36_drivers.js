const START_PERIOD = "start period";
const LEAST_WHOLE_RATIO = 10;
const DRIVER_LIST = { noun: "findings", tableName: "rpt_drivers" };

section("drivers", "Why it is slow", whyItIsSlow, { filtered: ["segments"] });

function whyItIsSlow(data) {
  const { whole } = data;
  if (!whole.segments.length) return whyEmpty(data, "drivers");
  return [
    timeDrivers(whole),
    notesOf(data, "drivers").map((message) => hint(message)),
    whole.outcome_drivers.length > 0 && outcomeDrivers(whole),
    segmentComparison(data),
  ];
}

function driverColumns(data) {
  const name = (_, row) => filterButton(driverName(data, row), driverFilter(row));
  return {
    which: { title: "Which objects", key: "factor", format: name, kind: "long" },
    objects: {
      title: "Objects",
      key: "object_count",
      format: countOfObjects(data, comparedFilters),
    },
  };
}

function driverFilter({ factor, level, status }) {
  if (factor === "detour") return oneOf("passes", level);
  if (factor === START_PERIOD) return levelFilter({ factor, level });
  if (factor !== "actor")
    return { ...oneOf("level_then", level), name: factor, from: status ?? undefined };
  return status ? { ...oneOf("handled_by", level), name: status } : oneOf("first_actor", level);
}

/** A wait is compared among the objects that had it, and a detour among those that have finished. */
function comparedFilters(driver) {
  const filters = [driverFilter(driver)];
  if (driver.factor === "detour") filters.push(oneOf("state", "finished"));
  if (driver.factor === START_PERIOD && driver.status) filters.push(oneOf("passes", driver.status));
  return filters;
}

function levelFilter({ factor, level }) {
  return { ...oneOf("level", level), name: factor };
}

function timeDrivers(data) {
  const drivers = data.time_drivers;
  const { which, objects } = driverColumns(data);
  const columns = [
    which,
    { title: "Where", key: "status", format: (status) => status ?? "Start to finish" },
    objects,
    { title: "Times as long", key: "ratio", format: (_, row) => ratioWithRange(row) },
    { title: "Adds to each", key: "each_seconds", format: addedTime },
    { title: "Adds in all", key: "excess_seconds", format: addedTime },
  ];
  return part(
    "What goes with delay",
    "Each group is compared with the other objects, with everything else held equal. Only " +
      "differences that are beyond chance are listed, with their 90% range. They show where to " +
      "look, and do not prove a cause. Rows overlap, so do not add them up.",
    wholeProcess(),
    table(drivers, columns, {
      whenEmpty: "No group of objects accounts for much of the time.",
      list: DRIVER_LIST,
    }),
  );
}

function addedTime(seconds) {
  return seconds < 0 ? `saves ${duration(-seconds)}` : duration(seconds);
}

function outcomeDrivers(data) {
  const { which, objects } = driverColumns(data);
  const effect = (excess, row) =>
    row.measure === "rework"
      ? `${count(excess)} more had rework`
      : `${count(-excess)} fewer succeeded`;
  return part(
    "What goes with rework and failure",
    "Rework is coming back to a status. The owner here is the object's first.",
    wholeProcess(),
    table(
      data.outcome_drivers,
      [
        which,
        { title: "What", key: "measure" },
        objects,
        { title: "Times as often", key: "ratio", format: (_, row) => ratioWithRange(row) },
        { title: "In all", key: "excess_count", format: effect },
      ],
      { list: DRIVER_LIST },
    ),
  );
}

function factorName(data, factor) {
  if (factor === "weight band") return weightName(data);
  return factor === "actor" ? "owner" : factor;
}

function driverName(data, { factor, level }) {
  if (factor === "detour") return ["passing through ", bold(level)];
  return [`${factorName(data, factor)} `, bold(level)];
}

function ratioWithRange({ ratio, ratio_low, ratio_high }) {
  const digits = (value) => (value < LEAST_WHOLE_RATIO ? value.toFixed(2) : count(value));
  return `${digits(ratio)} (${digits(ratio_low)} to ${digits(ratio_high)})`;
}

function segmentComparison(data) {
  const factors = [...new Set(data.whole.segments.map((row) => row.factor))];
  const spans = data.spans.map((span) => span.span);
  const chosen = { factor: factors[0], span: spans[0] };
  const holder = element("div");

  function choose(change) {
    Object.assign(chosen, change);
    const isChosen = (row) => row.factor === chosen.factor && row.span === chosen.span;
    holder.replaceChildren(segmentTable(data, data.segments.filter(isChosen)));
  }

  return part(
    "Groups side by side",
    "Each object counts under its latest value, and nothing is held equal. Times and shares " +
      "allow for open objects.",
    element(
      "div.controls",
      keptSelect({
        label: "Compare by",
        name: "factor",
        options: factors.map((factor) => [factor, shortened(factorName(data, factor), 40)]),
        onChange: (factor) => choose({ factor }),
      }),
      spans.length > 1 &&
        keptSelect({
          label: "Span",
          name: "span",
          options: spans.map((span) => [span, shortened(span, 40)]),
          onChange: (span) => choose({ span }),
        }),
    ),
    holder,
  );
}

function segmentTable(data, segments) {
  const hasAny = (key) => segments.some((row) => row[key] != null);
  const isByPeriod = segments[0]?.factor === START_PERIOD;
  const rows = isByPeriod ? d3.reverse(d3.sort(segments, (row) => row.level)) : segments;
  const countIn = (state) =>
    countOfObjects(data, (row) => [levelFilter(row), spanFilter(row, state)]);
  const name = (level, row) => filterButton(level, levelFilter(row));
  const columns = [
    { title: "Group", key: "level", format: name, kind: "long" },
    { title: "Objects", key: "object_count", format: countIn("started") },
    { title: "Open", key: "open_count", format: countIn("open") },
    { title: "Half within", key: "p50_seconds", format: duration },
    { title: "90% range", key: "p50_seconds_low", format: (_, row) => medianRange(row) },
    { title: "85% within", key: "p85_seconds", format: duration },
    hasAny("expected_attainment") && {
      title: "In time",
      key: "expected_attainment",
      format: percent,
    },
    hasAny("success_share") && { title: "Succeed", key: "success_share", format: percent },
  ];
  return table(rows, columns, {
    search: "Find a group…",
    whenEmpty: "No object has started this span.",
    list: { noun: "groups", tableName: "rpt_segments", pageRows: 12 },
  });
}

function medianRange({ p50_seconds_low, p50_seconds_high }) {
  if (p50_seconds_low == null) return MISSING;
  if (p50_seconds_high == null) return `${duration(p50_seconds_low)} or more`;
  return `${duration(p50_seconds_low)} to ${duration(p50_seconds_high)}`;
}
