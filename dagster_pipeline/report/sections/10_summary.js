section("summary", "Summary", (data) => {
  const [[objects], [cycle]] = [data.objects, data.cycle];
  const main = data.variants.find((variant) => variant.is_finished) ?? data.variants[0];
  const topics = ["finished_only", "arrivals_stop", "arrivals_missing", "too_little_data", "suggested_terminal", "base_rate", "untested", "short_history"];
  const warnings = data.notes.filter((note) => topics.includes(note.topic));
  return [
    data.run.is_stale && h("p.banner", { id: "stale" }, bold("The source is stale. "),
      `Its latest row is from ${day(data.run.source_latest_at)}, and this report was made on ${day(data.run.started_at)}.`),
    figures([
      cycle?.p50_seconds != null && [duration(cycle.p50_seconds), "median cycle time"],
      [count(objects.open_count - objects.stuck_count), "active"],
      objects.overdue_count != null && [count(objects.active_overdue_count), "of those overdue"],
      [count(objects.stuck_count), "stuck"],
      [count(objects.object_count), "objects in all"],
    ]),
    h("div.sentences",
      data.headlines.map(({ topic, text }) => h("p", bold(`${topic}: `), text)),
      h("p", bold(main.is_finished ? "Commonest path to an ending: " : "Commonest path: "), `${pathName(main.path)}, taken by ${percent(main.object_count / objects.object_count)} of objects.`)),
    [...data.warnings, ...warnings].map((note) => h("p.banner", note.message)),
  ];
});
