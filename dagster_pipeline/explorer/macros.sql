-- For the explorer's queries. They live in memory, and not in the published file.

create macro column_value(attributes, predictors, name) as coalesce(
    json_extract_string(attributes, '/' || replace(replace(name, '~', '~0'), '/', '~1')),
    json_extract_string(predictors, '/' || replace(replace(name, '~', '~0'), '/', '~1'))
);

-- In any letter case, as levels and owners are compared.
create macro is_among(text, texts) as
list_contains([lower(wanted) for wanted in cast(texts as varchar[])], lower(coalesce(text, '(empty)')));

create macro is_within(value, at_least, under) as value >= at_least and value < under;

-- Equal for lengths of time that are counted together: 64 bins span a doubling.
create macro like_seconds(seconds) as
case when getvariable('is_exact') or seconds < 1 then seconds else 1 + floor(64 * log2(seconds)) end;
