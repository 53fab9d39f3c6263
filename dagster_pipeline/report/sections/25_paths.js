section("paths", "Commonest paths", commonestPaths, { filtered: ["objects", "variants"] });

function commonestPaths(data) {
  const filtersOf = (row) => [oneOf("variant", row.path)];
  function describe(path, row) {
    const name = unfoldable(pathName(path, data));
    return [
      typeof name === "string" ? filterButton(name, ...filtersOf(row)) : name,
      " ",
      !row.is_finished && tag("plain", "not finished"),
    ];
  }
  const shareOfAll = (objectCount) => percent(objectCount / data.objects[0].object_count);
  const columns = [
    { title: "Path", key: "path", format: describe, kind: "long" },
    { title: "Objects", key: "object_count", format: countOfObjects(data, filtersOf) },
    { title: "Share", key: "object_count", format: shareOfAll },
    { title: "Median time", key: "median_seconds", format: duration },
  ];
  return table(data.variants, columns, {
    search: "Search by status…",
    list: { noun: "paths", tableName: "fct_variants" },
  });
}
