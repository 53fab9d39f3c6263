const START_PERIOD = "start period";
const LEAST_WHOLE_RATIO = 10;

section("drivers", "Why it is slow", (data) => {
  if (!data.segments.length) return whyEmpty(data, "drivers");
  return [
    timeDrivers(data.time_drivers),
    notesOf(data, "drivers").map((message) => hint(message)),
    data.outcome_drivers.length > 0 && outcomeDrivers(data.outcome_drivers),
    segmentComparison(data),
  ];
});

function timeDrivers(drivers) {
  const columns = [
    { title: "Which objects", key: "factor", format: (_, row) => driverName(row), kind: "long" },
    { title: "Where", key: "status", format: (status) => status ?? "Start to finish" },
    { title: "Objects", key: "object_count", format: count },
    { title: "Times as long", key: "ratio", format: (_, row) => ratioWithRange(row) },
    { title: "Adds to each", key: "each_seconds", format: addedTime },
    { title: "Adds in all", key: "excess_seconds", format: addedTime },
  ];
  const rows = drivers.map((row) => ({
    ...row,
    each_seconds: row.excess_seconds / row.object_count,
  }));
  return part(
    "What goes with delay",
    "Each group is compared with the other objects, with everything else held equal. Only " +
      "differences that are beyond chance are listed, with their 90% range. They show where to " +
      "look, and do not prove a cause. Rows overlap, so do not add them up.",
    table(rows, columns, { whenEmpty: "No group of objects accounts for much of the time." }),
    leftOut(drivers, "findings", "rpt_drivers"),
  );
}

function addedTime(seconds) {
  return seconds < 0 ? `saves ${duration(-seconds)}` : duration(seconds);
}

function outcomeDrivers(drivers) {
  const effect = (excess, row) =>
    row.measure === "rework"
      ? `${count(excess)} more had rework`
      : `${count(-excess)} fewer succeeded`;
  return part(
    "What goes with rework and failure",
    "Rework is coming back to a status. The owner here is the object's first.",
    table(drivers, [
      { title: "Which objects", key: "factor", format: (_, row) => driverName(row), kind: "long" },
      { title: "What", key: "measure" },
      { title: "Objects", key: "object_count", format: count },
      { title: "Times as often", key: "ratio", format: (_, row) => ratioWithRange(row) },
      { title: "In all", key: "excess_count", format: effect },
    ]),
    leftOut(drivers, "findings", "rpt_drivers"),
  );
}

function factorName(factor) {
  return factor === "actor" ? "owner" : factor;
}

function driverName({ factor, level }) {
  if (factor === "detour") return ["passing through ", bold(level)];
  return [`${factorName(factor)} `, bold(level)];
}

function ratioWithRange({ ratio, ratio_low, ratio_high }) {
  const digits = (value) => (value < LEAST_WHOLE_RATIO ? value.toFixed(2) : count(value));
  return `${digits(ratio)} (${digits(ratio_low)} to ${digits(ratio_high)})`;
}

function segmentComparison(data) {
  const factors = [...new Set(data.segments.map((row) => row.factor))];
  const spans = data.spans.map((span) => span.span);
  const chosen = { factor: factors[0], span: spans[0] };
  const holder = element("div");

  function choose(change) {
    Object.assign(chosen, change);
    const isChosen = (row) => row.factor === chosen.factor && row.span === chosen.span;
    holder.replaceChildren(segmentTable(data.segments.filter(isChosen)));
  }

  choose({});
  return part(
    "Groups side by side",
    "Each object counts under its latest value, and nothing is held equal. Times and shares " +
      "allow for open objects.",
    element(
      "div.controls",
      select({
        label: "Compare by",
        name: "factor",
        options: factors.map((factor) => [factor, shortened(factorName(factor), 40)]),
        onChange: (factor) => choose({ factor }),
      }),
      spans.length > 1 &&
        select({
          label: "Span",
          name: "span",
          options: spans.map((span) => [span, shortened(span, 40)]),
          onChange: (span) => choose({ span }),
        }),
    ),
    holder,
  );
}

function segmentTable(segments) {
  const hasAny = (key) => segments.some((row) => row[key] != null);
  const isByPeriod = segments[0]?.factor === START_PERIOD;
  const rows = isByPeriod ? d3.sort(segments, (row) => row.level) : segments;
  const columns = [
    { title: "Group", key: "level", kind: "long" },
    { title: "Objects", key: "object_count", format: count },
    { title: "Open", key: "open_count", format: count },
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
  return element(
    "div",
    table(rows, columns, { whenEmpty: "No object has started this span." }),
    leftOut(segments, "groups", "rpt_segments"),
  );
}

function medianRange({ p50_seconds_low, p50_seconds_high }) {
  if (p50_seconds_low == null) return MISSING;
  if (p50_seconds_high == null) return `${duration(p50_seconds_low)} or more`;
  return `${duration(p50_seconds_low)} to ${duration(p50_seconds_high)}`;
}
