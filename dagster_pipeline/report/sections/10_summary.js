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

// The objects that each topic's sentences speak of.
const FILTERS_BY_TOPIC = {
  Open: [OPEN_FILTER],
  Overdue: [oneOf("state", "active"), oneOf("alert", "overdue")],
  Stuck: [oneOf("state", "stuck")],
  Deleted: [oneOf("state", "deleted")],
  "Cycle time": [],
  Successes: [OPEN_FILTER],
  Value: [OPEN_FILTER],
  Forecast: [oneOf("state", "active")],
  Endings: [oneOf("state", "finished")],
};

section("summary", "Summary", theSummary, {
  filtered: ["objects", "cycle", "statuses", "variants", "headlines"],
});

function theSummary(data) {
  const headlines = data.headlines.map(({ topic, text }) =>
    summarySentence(data, topic, text, filtersOfTopic(data, topic)),
  );
  const bannerNotes = data.notes.filter((note) => BANNER_TOPICS.includes(note.topic));
  const banners = [...data.warnings, ...bannerNotes];
  return [
    data.run.is_stale && staleBanner(data.run),
    isFiltered(data) &&
      hint(
        "These are the objects that pass the filters. Drivers and forecasts of counts are known only of the whole process, and are further down.",
      ),
    summaryFigures(data),
    element("div.sentences", headlines, commonestPathSentences(data)),
    banners.length > 0 && wholeProcess(),
    banners.map((note) => element("p.banner", note.message)),
  ];
}

function filtersOfTopic(data, topic) {
  for (const span of data.spans) {
    if (topic === `Time for ${span.span}`) return [spanFilter(span, "started")];
    if (topic === `Target for ${span.span}`) return [spanFilter(span, "met", "missed")];
  }
  if (topic !== "Bottleneck") return FILTERS_BY_TOPIC[topic];
  return [oneOf("passes", data.statuses.find((status) => status.is_bottleneck).status)];
}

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
  const figure = (value, caption, filters = []) => [
    toObjects(data, count(value), ...filters),
    caption,
  ];
  return figures([
    cycleSeconds != null && [toObjects(data, duration(cycleSeconds)), "median cycle time"],
    figure(objects.open_count - objects.stuck_count, "active", [oneOf("state", "active")]),
    data.whole.objects[0].overdue_count != null &&
      figure(objects.active_overdue_count, "of those overdue", FILTERS_BY_TOPIC.Overdue),
    figure(objects.stuck_count, "stuck", FILTERS_BY_TOPIC.Stuck),
    figure(objects.object_count, isFiltered(data) ? "objects selected" : "objects in all"),
  ]);
}

/** Where the commonest path is one that has not ended, the commonest that has is named too. */
function commonestPathSentences(data) {
  const [commonest] = data.variants;
  const finished = data.variants.find((variant) => variant.is_finished);
  function sentence(topic, { path, object_count, is_finished }) {
    const share = percent(object_count / data.objects[0].object_count);
    const text = `, taken by ${share} of objects${is_finished ? "" : ", which have not finished"}.`;
    return summarySentence(
      data,
      topic,
      [unfoldable(pathName(path, data)), text],
      [oneOf("variant", path)],
    );
  }
  return [
    commonest && sentence("Commonest path", commonest),
    finished && finished !== commonest && sentence("Commonest path to an ending", finished),
  ];
}

function summarySentence(data, topic, text, filters) {
  return element("div", bold(filters ? toObjects(data, topic, ...filters) : topic), ": ", text);
}
