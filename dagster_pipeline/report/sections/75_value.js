const MOST_PIPELINE_BARS = 12;

section("value", "What it is worth", (data) =>
  sideBySide(pipelineByStatus(data.pipeline), mostValuableCustomers(data)),
);

function pipelineByStatus(statuses) {
  const title = "Pipeline by status";
  if (!statuses.length) {
    const reason = "This needs open objects with a --weight, and their chances of --success.";
    return part(title, null, empty(reason));
  }
  return part(
    title,
    "Weight times the chance of success, discounted.",
    bars(statuses.slice(0, MOST_PIPELINE_BARS), {
      name: (row) => row.status,
      value: (row) => row.expected_value,
      text: (row) => `${amount(row.expected_value)} (${amount(row.low)} to ${amount(row.high)})`,
    }),
  );
}

function mostValuableCustomers(data) {
  const columns = [
    { title: "Customer", key: "customer_id" },
    { title: "Visits", key: "visit_count", format: count },
    { title: "So far", key: "current_value", format: amount },
    { title: "To come", key: "future_value", format: amount },
    { title: "Lifetime", key: "lifetime_value", format: amount },
  ];
  return part(
    "Most valuable customers",
    null,
    table(data.customers, columns, {
      whenEmpty: "This needs a --customer column, and the value analysis.",
    }),
    leftOut(data.customers, "customers", "rpt_customer_values"),
    notesOf(data, "value").map((message) => hint(message)),
  );
}
