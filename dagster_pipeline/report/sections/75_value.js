const MOST_PIPELINE_BARS = 12;

section("value", "What it is worth", whatItIsWorth, { filtered: ["pipeline", "open_values"] });

function whatItIsWorth(data) {
  return [
    sideBySide(pipelineByStatus(data), mostValuableCustomers(data.whole)),
    data.open_values.length > 0 && openValues(data),
  ];
}

function pipelineByStatus(data) {
  const statuses = data.pipeline;
  const filtersOf = (row) => [oneOf("status", row.status), OPEN_FILTER];
  const title = "Pipeline by status";
  if (!statuses.length) {
    const reason = "This needs open objects with a --weight, and their chances of --success.";
    return part(title, null, empty(reason));
  }
  return part(
    title,
    `Each open object's ${weightName(data)} times its chance of success, discounted.`,
    bars(statuses.slice(0, MOST_PIPELINE_BARS), {
      name: (row) => row.status,
      value: (row) => row.expected_value,
      text: (row) => [
        toObjects(data, amount(row.expected_value), ...filtersOf(row)),
        ` (${amount(row.low)} to ${amount(row.high)})`,
      ],
      filters: filtersOf,
    }),
  );
}

function openValues(data) {
  const month = (date) => (date == null ? MISSING : d3.utcFormat("%b %Y")(toDate(date)));
  const columns = [
    { title: "Object", key: "object_id", format: objectLink },
    { title: "Status", key: "status", hasChoice: true },
    { title: weightName(data), key: "weight", format: amount },
    { title: "Chance of success", key: "probability", format: percent },
    { title: "Expected", key: "expected_value", format: amount },
    { title: "Likely in", key: "expected_month", format: month },
  ];
  return part(
    "Each open object's value",
    "Those that have yet to succeed, the most valuable first.",
    table(data.open_values, columns, {
      search: "Search by id or status…",
      list: { noun: "open objects", tableName: "rpt_object_values" },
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
    data.customers.length > 0 && wholeProcess(),
    table(data.customers, columns, {
      search: "Find a customer…",
      whenEmpty: "This needs a --customer column, and the value analysis.",
      list: { noun: "customers", tableName: "rpt_customer_values" },
    }),
    notesOf(data, "value").map((message) => hint(message)),
  );
}
