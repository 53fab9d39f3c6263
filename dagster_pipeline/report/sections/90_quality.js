section("quality", "Data quality", (data) => [
  rowCounts(data.run),
  element("p", recordingErrors(data.noise[0])),
  notesOf(data, "source").map((message) => element("p", message)),
  rejectedRows(data.rejections),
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

function rejectedRows(rejections) {
  const columns = [
    { title: "Reason", key: "reason" },
    { title: "First rows", key: "row_numbers", format: (numbers) => numbers.join(", ") },
    { title: "Rows", key: "row_count", format: count },
  ];
  return part(
    "Rejected rows",
    null,
    table(rejections, columns, { whenEmpty: "No row was rejected." }),
  );
}

function suspectRows(suspects) {
  const columns = [
    { title: "Object", key: "object_id" },
    { title: "Date", key: "event_at", format: day },
    { title: "Recorded", key: "status" },
    { title: "Probably", key: "suggested_status" },
    { title: "Chance it is wrong", key: "error_probability", format: percent },
    { title: "Row", key: "row_number" },
  ];
  return part(
    "Suspect rows",
    suspects.length > 0 && "Probably recorded wrongly, latest first. They were used as they are.",
    table(suspects, columns, { whenEmpty: "No row looks wrongly recorded." }),
    leftOut(suspects, "suspect rows", "rpt_suspect_events"),
  );
}
