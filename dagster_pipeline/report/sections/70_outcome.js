const SHARE_AXIS = { domain: [0, 1], tickFormat: "%", ticks: 5, grid: true, labelArrow: false };
const PREDICTOR_ROW_HEIGHT = 26;

section("outcome", "How it will end", howItWillEnd, { filtered: ["endings", "open_chances"] });

function howItWillEnd(data) {
  const isChecked = data.outcome_scores.length > 0;
  return [
    data.endings.length > 0 && restingPlaces(data),
    data.open_chances.length > 0 && openChances(data.open_chances),
    isChecked ? howChecked(wholeProcess(), successModel(data)) : whyEmpty(data, "outcome"),
  ];
}

function restingPlaces(data) {
  const filtersOf = ({ is_stall, ending_status }) =>
    is_stall
      ? [oneOf("state", "stuck"), oneOf("status", ending_status)]
      : [oneOf("ending", ending_status)];
  return part(
    "Where objects come to rest",
    isFiltered(data)
      ? "Of the selected objects as they stand. The rest are still active, or were deleted."
      : "Of all objects so far. This includes a forecast for the open ones.",
    bars(data.endings, {
      name: (ending) => `${ending.is_stall ? "Stuck" : "Ends"} in ${ending.ending_status}`,
      value: (ending) => ending.probability,
      text: (ending) => [
        `${percent(ending.probability)} · `,
        toObjects(data, `${count(ending.object_count)} so far`, ...filtersOf(ending)),
      ],
      isMarked: (ending) => ending.is_stall,
      filters: filtersOf,
    }),
  );
}

function openChances(objects) {
  const range = (low, row) => `${percent(low)} to ${percent(row.probability_high)}`;
  const columns = [
    { title: "Object", key: "object_id", format: objectLink },
    { title: "Status", key: "status", hasChoice: true },
    objects.some((object) => object.actor) && { title: "Owner", key: "actor", hasChoice: true },
    { title: "Chance of success", key: "probability", format: percent },
    { title: "90% range", key: "probability_low", format: range },
  ];
  return part(
    "Each open object's chance",
    "Those that have yet to succeed, the likeliest first.",
    table(objects, columns, {
      search: "Search by id, status, owner…",
      list: { noun: "open objects", tableName: "rpt_outcome_predictions" },
    }),
  );
}

function successModel(data) {
  // The query puts the lowest loss first.
  const bestLoss = (model) =>
    data.outcome_scores.find((score) => score.model === model)?.log_loss.toFixed(3);
  return [
    hint(
      `On later objects the pooled prediction of success lost ${bestLoss("pool")} nats each, ` +
        `the best single predictor ${bestLoss("single")}, ` +
        `and the base rate ${bestLoss("base_rate")}. Lower is better.`,
    ),
    sideBySide(
      part(
        "Are the chances right?",
        "Each dot is a tenth of the later objects. Honest chances lie on the line.",
        calibrationChart(data.calibration),
      ),
      part(
        "Loss of each prediction",
        "From best to worst, with its 90% band.",
        lossChart(data.losses),
      ),
      part(
        "What each predictor adds",
        "Its coefficient in the pool, with its 90% interval.",
        coefficientChart(data.coefficients),
      ),
      part(
        "Does pooling help?",
        "Loss when the predictors' weights are held together (small tau) or left free.",
        lossAgainstTau(data.taus, "log_loss", "all"),
        lossAgainstTau(data.taus, "worst_log_loss", "worst 1%"),
      ),
    ),
  ];
}

function calibrationChart(tenths) {
  const diagonal = [
    [0, 0],
    [1, 1],
  ];
  const title = (tenth) => `Given ${percent(tenth.predicted)}, ${percent(tenth.actual)} succeeded`;
  return chart(() => ({
    x: { ...SHARE_AXIS, label: "predicted" },
    y: { ...SHARE_AXIS, label: "succeeded" },
    marks: [
      Plot.line(diagonal, { stroke: COLOUR.grey }),
      Plot.dot(tenths, { x: "predicted", y: "actual", fill: COLOUR.blue, r: 4, tip: true, title }),
    ],
  }));
}

function lossChart(losses) {
  return chart(() => ({
    x: { ...SHARE_AXIS, label: null },
    y: { label: "nats", labelArrow: false, grid: true },
    marks: [
      Plot.areaY(losses, { x: "share", y1: "low", y2: "high", fill: COLOUR.sky, fillOpacity: 0.4 }),
      Plot.line(losses, { x: "share", y: "loss", stroke: COLOUR.blue, tip: "x" }),
    ],
  }));
}

function coefficientChart(coefficients) {
  const predictors = coefficients.map((coefficient) => coefficient.predictor);
  const interval = { y: "predictor", x1: "value_low", x2: "value_high" };
  return chart(() => ({
    height: PREDICTOR_ROW_HEIGHT * coefficients.length + 40,
    marginLeft: 110,
    x: { label: null, grid: true },
    y: { label: null, domain: predictors, tickFormat: (predictor) => shortened(predictor, 18) },
    marks: [
      Plot.ruleX([0]),
      Plot.ruleY(coefficients, { ...interval, stroke: COLOUR.sky, strokeWidth: 3 }),
      Plot.dot(coefficients, { y: "predictor", x: "value", fill: COLOUR.blue, r: 4, tip: true }),
    ],
  }));
}

function lossAgainstTau(taus, lossColumn, label) {
  return chart(() => ({
    height: 125,
    marginLeft: 48,
    x: { type: "log", label: "tau", ticks: [0.01, 0.1, 1, 10], tickFormat: String },
    y: { label, labelArrow: false, ticks: 3, grid: true },
    marks: [Plot.line(taus, { x: "tau", y: lossColumn, stroke: COLOUR.blue, tip: "x" })],
  }));
}
