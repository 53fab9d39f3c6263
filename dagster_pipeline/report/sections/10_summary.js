// The topics of rpt_notes that change how the whole report should be read.
const BANNER_TOPICS = [
  "finished_only",
  "arrivals_stop",
  "arrivals_missing",
  "too_little_data",
  "suggested_terminal",
  "untimed_endings",
  "misdated_milestones",
  "base_rate",
  "untested",
  "short_history",
];

section("summary", "Summary", (data) => {
  const headlines = data.headlines.map(({ topic, text }) => summarySentence(topic, text));
  const bannerNotes = data.notes.filter((note) => BANNER_TOPICS.includes(note.topic));
  return [
    data.run.is_stale && staleBanner(data.run),
    summaryFigures(data),
    element("div.sentences", headlines, commonestPathSentence(data)),
    [...data.warnings, ...bannerNotes].map((note) => element("p.banner", note.message)),
  ];
});

function staleBanner(run) {
  return element(
    "p.banner",
    { id: "stale" },
    bold("The source is stale. "),
    `Its latest row is from ${day(run.source_latest_at)}, ` +
      `and this report was made on ${day(run.started_at)}.`,
  );
}

function summaryFigures(data) {
  const [objects] = data.objects;
  const cycleSeconds = data.cycle[0]?.p50_seconds;
  return figures([
    cycleSeconds != null && [duration(cycleSeconds), "median cycle time"],
    [count(objects.open_count - objects.stuck_count), "active"],
    objects.overdue_count != null && [count(objects.active_overdue_count), "of those overdue"],
    [count(objects.stuck_count), "stuck"],
    [count(objects.object_count), "objects in all"],
  ]);
}

function commonestPathSentence(data) {
  const commonest = data.variants.find((variant) => variant.is_finished) ?? data.variants[0];
  const topic = commonest.is_finished ? "Commonest path to an ending" : "Commonest path";
  const share = commonest.object_count / data.objects[0].object_count;
  return summarySentence(
    topic,
    `${pathName(commonest.path)}, taken by ${percent(share)} of objects.`,
  );
}

function summarySentence(topic, text) {
  return element("p", bold(`${topic}: `), text);
}
