section("quality", "Data quality", (data) => [
  rowCounts(data.run),
  element("p", recordingErrors(data.noise[0])),
  notesOf(data, "source").map((message) => element("p", message)),
  rejectedRows(data),
  suspectRows(data.suspects),
]);

function rowCounts(run) {
  return figures([
    [count(run.read_count), "rows in the source"],
    [count(run.used_count), "used"],
    [count(run.repeated_count), "repeats"],
    [count(run.rejected_count), "rejected"],
    run.filtered_count > 0 && [count(run.filtered_count), "filtered out"],
    run.later_count > 0 && [count(run.later_count), "dated later"],
  ]);
}

function recordingErrors(noise) {
  // These rates are often under 1%, where `percent` gives no digits.
  const finePercent = d3.format(".2~p");
  const kinds = [
    { name: "a wrong status", rate: noise.substitution_rate },
    { name: "spurious", rate: noise.insertion_rate },
    { name: "lost", rate: noise.skip_rate },
  ];
  const rates = kinds
    .filter((kind) => kind.rate > 0)
    .map((kind) => `${finePercent(kind.rate)} ${kind.name}`);
  if (!rates.length) return "The log shows no pattern of recording errors.";
  const shareOfMoves = finePercent(noise.noise_share);
  return `Recording errors make about ${shareOfMoves} of moves. Of rows: ${rates.join(", ")}.`;
}

function rejectedRows(data) {
  const hasFiles = new Set(data.rejected_rows.map((row) => row.source)).size > 1;
  const cell = (text) => (text == null ? element("span.hint", "empty") : unfoldable(text));
  const columns = [
    hasFiles && { title: "File", key: "source" },
    { title: "Row", key: "row_number" },
    { title: "Reason", key: "reason", hasChoice: true },
    { title: "Id", key: "object_id", format: cell },
    { title: "Status", key: "status", format: cell },
    { title: "Time as written", key: "time_text", format: cell },
  ];
  const counts = data.rejections.map(({ reason, row_count }) => `${reason}: ${count(row_count)}`);
  return part(
    "Rejected rows",
    counts.join(" · "),
    table(data.rejected_rows, columns, {
      search: "Search by id or value…",
      whenEmpty: "No row was rejected.",
      list: { noun: "rejected rows", tableName: "fct_rejected_rows" },
    }),
  );
}

function suspectRows(suspects) {
  const columns = [
    { title: "Object", key: "object_id", format: objectLink },
    { title: "Time", key: "event_at", format: moment },
    { title: "Recorded", key: "status", format: (_, row) => recordedSteps(row), kind: "long" },
    { title: "Why it looks wrong", key: "suggested_status", format: suspicion, kind: "long" },
    { title: "Chance it is wrong", key: "error_probability", format: percent },
    { title: "Row", key: "row_number" },
  ];
  return part(
    "Suspect rows",
    suspects.length > 0 && "Probably recorded wrongly, latest first. They were used as they are.",
    table(suspects, columns, {
      whenEmpty: "No row looks wrongly recorded.",
      list: { noun: "suspect rows", tableName: "rpt_suspect_events" },
    }),
  );
}

function recordedSteps({ previous_status, status, next_status }) {
  return [
    previous_status && `${previous_status} → `,
    bold(status),
    next_status && ` → ${next_status}`,
  ];
}

function suspicion(suggested, { previous_status, next_status }) {
  if (suggested === previous_status || suggested === next_status) {
    return "The path fits the usual flow without this row.";
  }
  return `The path fits the usual flow with ${suggested} in its place.`;
}
