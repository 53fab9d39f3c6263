// Each analysis adds its figures and sentences to the top of the page through `headline`.
const HEADLINES = [];
const headline = (tell) => HEADLINES.push(tell);

section("summary", "Summary", (data) => {
  const told = HEADLINES.map((tell) => tell(data));
  const [objects] = data.objects;
  const warnings = data.notes.filter((note) => ["finished_only", "arrivals_stop", "too_little_data", "suggested_terminal"].includes(note.topic));
  return [
    data.run.is_stale && h("p.banner", { id: "stale" }, bold("The source is stale. "),
      `Its latest row is from ${day(data.run.source_latest_at)}, and this report was made on ${day(data.run.started_at)}.`),
    figures([
      [count(objects.object_count), "objects"],
      [count(objects.open_count), "open"],
      ...told.flatMap((each) => each.figures ?? []),
      objects.cycle_p50_seconds != null && [duration(objects.cycle_p50_seconds), "median cycle of finished ones"],
    ]),
    h("div.sentences", told.flatMap((each) => each.sentences ?? []).filter(Boolean).map((sentence) => h("p", sentence))),
    [...data.warnings, ...warnings].map((note) => h("p.banner", note.message)),
  ];
});
