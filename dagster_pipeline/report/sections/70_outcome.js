function lossAgainstTau(taus, key, label) {
  return chart(() => ({
    height: 125, marginLeft: 48, x: { type: "log", label: "tau", ticks: [0.01, 0.1, 1, 10], tickFormat: String }, y: { label, labelArrow: false, ticks: 3, grid: true },
    marks: [Plot.line(taus, { x: "tau", y: key, stroke: COLOUR.blue })],
  }));
}

section("outcome", "How it will end", (data) => {
  const scoreOf = (model) => data.outcome_scores.find((row) => row.model === model)?.log_loss.toFixed(3);
  const share = { domain: [0, 1], tickFormat: "%", ticks: 5, grid: true, labelArrow: false };
  return [
    data.endings.length > 0 && part("Where objects come to rest", "Of all objects so far. This includes a forecast for the open ones.", bars(data.endings, {
      name: (row) => `${row.is_stall ? "Stuck" : "Ends"} in ${row.ending_status}`,
      value: "probability",
      text: (row) => `${percent(row.probability)} · ${count(row.object_count)} so far`,
      isMarked: (row) => row.is_stall,
    })),
    !data.outcome_scores.length ? whyEmpty(data, "outcome") : [
      hint(`On later objects the pooled prediction of success lost ${scoreOf("pool")} nats each, the best single predictor ${scoreOf("single")}, and the base rate ${scoreOf("base_rate")}. Lower is better.`),
      h("div.columns",
        part("Are the chances right?", "Each dot is a tenth of the later objects. Honest chances lie on the line.", chart(() => ({
          x: { ...share, label: "predicted" }, y: { ...share, label: "succeeded" },
          marks: [Plot.line([[0, 0], [1, 1]], { stroke: COLOUR.grey }), Plot.dot(data.calibration, { x: "predicted", y: "actual", fill: COLOUR.blue, r: 4 })],
        }))),
        part("Loss of each prediction", "From best to worst, with its 90% band.", chart(() => ({
          x: { ...share, label: null }, y: { label: "nats", labelArrow: false, grid: true },
          marks: [Plot.areaY(data.losses, { x: "share", y1: "low", y2: "high", fill: COLOUR.sky, fillOpacity: 0.4 }), Plot.line(data.losses, { x: "share", y: "loss", stroke: COLOUR.blue })],
        }))),
        part("What each predictor adds", "Its coefficient in the pool, with its 90% interval.", chart(() => ({
          height: 26 * data.coefficients.length + 40, marginLeft: 110, x: { label: null, grid: true },
          y: { label: null, domain: data.coefficients.map((row) => row.predictor), tickFormat: (name) => shortened(name, 18) },
          marks: [Plot.ruleX([0]), Plot.ruleY(data.coefficients, { y: "predictor", x1: "value_low", x2: "value_high", stroke: COLOUR.sky, strokeWidth: 3 }),
            Plot.dot(data.coefficients, { y: "predictor", x: "value", fill: COLOUR.blue, r: 4 })],
        }))),
        part("Does pooling help?", "Loss when the predictors' weights are held together (small tau) or left free.",
          lossAgainstTau(data.taus, "log_loss", "all"), lossAgainstTau(data.taus, "worst_log_loss", "worst 1%"))),
    ],
  ];
});

section("value", "What it is worth", (data) => h("div.columns",
  part("Pipeline by status", data.pipeline.length > 0 && "Weight times the chance of success, discounted.", data.pipeline.length ? bars(data.pipeline.slice(0, 12), {
    name: (row) => row.status, value: "expected_value", text: (row) => `${amount(row.expected_value)} (${amount(row.low)} to ${amount(row.high)})`,
  }) : empty("This needs open objects with a --weight, and their chances of --success.")),
  part("Most valuable customers", null, data.customers.length ? table(data.customers, [
    ["Customer", "customer_id"], ["Visits", "visit_count", count], ["So far", "current_value", amount], ["To come", "future_value", amount], ["Lifetime", "lifetime_value", amount],
  ]) : empty("This needs a --customer column, and the value analysis."),
  leftOut(data.customers, "customers", "rpt_customer_values"), data.notes.filter((note) => note.analysis === "value").map((note) => hint(note.message)))));
