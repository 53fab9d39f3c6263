const CURVES_DRAWN = 24;

function edgeCurves(data, method) {
  const all = d3.sort(data.edges, (edge) => -edge.transition_count)
    .map((edge) => [edge, data.curves.find((curve) => curve.method === method && sameEdge(edge)(curve))])
    .filter(([, curve]) => curve);
  const shown = all.slice(0, CURVES_DRAWN);
  if (!shown.length) return empty("There is no edge to judge by this method.");
  return h("div",
    multiples(shown.map(([edge, curve]) => {
      const isKept = edge.kept_by.includes(method);
      const threshold = method === "noise_aware" ? null : data.run.threshold;
      return [
        edgeName(edge),
        [isKept ? tag("good", "kept") : tag("bad", "dropped"), ` ${counted(edge.transition_count, "move")}`],
        posteriorChart(curve, shown.map(([, other]) => other), { isKept, threshold }),
      ];
    })),
    data.edges[0].total > shown.length && hint(`These are the ${shown.length} busiest of ${count(data.edges[0].total)} edges; rpt_edge_scores has every verdict.`));
}

section("certainty", "How sure", (data) => {
  const curves = h("div", edgeCurves(data, "noise_aware"));
  const names = new Map(METHODS);
  return [
    hint("Each curve shows how often an edge is truly taken, over the other edges in grey. A narrow curve is a sure one; a spike at zero means that noise explains the edge."),
    h("div.controls", select("Method", "curve-method", METHODS, (method) => curves.replaceChildren(edgeCurves(data, method)))),
    curves,
    data.method_scores.length > 0 && part("Against the declared schema", null, table(data.method_scores, [
      ["Method", "method", (method) => names.get(method)],
      ["Edges kept", "kept_count", count],
      ["Kept edges that are declared", "edge_precision", percent],
      ["Declared edges that are kept", "edge_recall", percent],
    ])),
  ];
});

section("quality", "Data quality", ({ run, noise: [noise], rejections, suspects, notes }) => {
  const rate = d3.format(".2~p");
  const kinds = [["a wrong status", noise.substitution_rate], ["spurious", noise.insertion_rate], ["lost", noise.skip_rate]].filter(([, share]) => share > 0);
  return [
    figures([
      [count(run.read_count), "rows in the source"], [count(run.used_count), "used"], [count(run.repeated_count), "repeats"], [count(run.rejected_count), "rejected"],
      run.filtered_count > 0 && [count(run.filtered_count), "filtered out"], run.later_count > 0 && [count(run.later_count), "dated later"],
    ]),
    h("p", kinds.length
      ? `Recording errors make about ${rate(noise.noise_share)} of moves. Of rows: ${kinds.map(([kind, share]) => `${rate(share)} ${kind}`).join(", ")}.`
      : "The log shows no pattern of recording errors."),
    notes.filter((note) => note.analysis === "source").map((note) => h("p", note.message)),
    part("Rejected rows", null, rejections.length
      ? table(rejections, [["Reason", "reason"], ["First rows", "row_numbers", (numbers) => numbers.join(", ")], ["Rows", "row_count", count]])
      : empty("No row was rejected.")),
    part("Suspect rows", suspects.length > 0 && "Probably recorded wrongly, latest first. They were used as they are.", suspects.length
      ? table(suspects, [
        ["Object", "object_id"], ["Date", "event_at", day], ["Recorded", "status"], ["Probably", "suggested_status"],
        ["Chance it is wrong", "error_probability", percent], ["Row", "row_number"],
      ]) : empty("No row looks wrongly recorded."),
      leftOut(suspects, "suspect rows", "rpt_suspect_events")),
  ];
});
