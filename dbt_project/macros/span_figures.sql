{# The explorer renders this file too, without dbt. So it calls no macro of any other file. #}

{# A row for each span in `lengths`, which has the columns of int_span_lengths. #}
{% macro span_figures(lengths) -%}
    with counts as (
        select
            process,
            span_id,
            {{ span_counts() }},
            count(case when state = 'open' and not is_met then 1 end) as late_count,
            count(case when state = 'bypassed' and not is_met then 1 end) as late_bypassed_count,
            count(case when is_at_risk then 1 end) as at_risk_count,
            sum(reach_probability) as expected_count,
            sum(case when state = 'reached' then active_seconds end) as active_seconds,
            sum(case when state = 'reached' then seconds end) as reached_seconds
        from {{ lengths }}
        group by process, span_id, like_seconds
    ),

    percentiles as (
        {{ span_percentiles('counts', ['process', 'span_id']) }}
    ),

    totals as (
        select
            process,
            span_id,
            {% for name in ['object', 'reached', 'open', 'met', 'missed', 'late', 'late_bypassed', 'at_risk'] -%}
                cast(sum({{ name }}_count) as bigint) as {{ name }}_count,
            {% endfor -%}
            (sum(reached_count) + coalesce(sum(expected_count), 0))
            / nullif(sum(reached_count + bypassed_count + open_count), 0) as reached_share,
            {{ attainments() }},
            sum(active_seconds) / nullif(sum(reached_seconds), 0) as flow_efficiency
        from counts
        group by process, span_id
    )

    select * from totals left join percentiles using (process, span_id)
{%- endmacro %}

{#
    A row for each span, factor and level. `members` has the columns of int_span_lengths, and factor,
    level and success_chance. Levels that differ only in letter case are one, in the commonest spelling.
#}
{% macro segment_figures(members) -%}
    {%- set keys = ['process', 'span_id', 'factor', 'level_key'] -%}
    {%- set segment = keys | join(', ') -%}
    with spelled_counts as (
        select
            process,
            span_id,
            factor,
            level,
            lower(level) as level_key,
            like_seconds,
            {{ span_counts() }},
            sum(success_chance) as success_count,
            count(success_chance) as judged_count
        from {{ members }}
        group by process, span_id, factor, level, like_seconds
    ),

    counts as (
        select
            {{ segment }},
            {% for name in ['object', 'reached', 'bypassed'] -%}
                sum({{ name }}_count) as {{ name }}_count,
            {% endfor -%}
            (min(seconds) + max(seconds)) / 2 as seconds
        from spelled_counts
        group by {{ segment }}, like_seconds
    ),

    percentiles as (
        {{ span_percentiles('counts', keys) }}
    ),

    spellings as (
        select
            {{ segment }},
            {% for name in ['object', 'reached', 'open', 'met', 'missed', 'meeting', 'missing', 'success', 'judged'] -%}
                sum({{ name }}_count) as {{ name }}_count,
            {% endfor -%}
            level
        from spelled_counts
        group by {{ segment }}, level
    ),

    totals as (
        select
            {{ segment }},
            min_by(level, (-object_count, level)) as level,
            {% for name in ['object', 'reached', 'open'] -%}
                cast(sum({{ name }}_count) as bigint) as {{ name }}_count,
            {% endfor -%}
            {{ attainments() }},
            sum(success_count) / nullif(sum(judged_count), 0) as success_share,
            count(*) over (partition by process, span_id, factor) as level_count
        from spellings
        group by {{ segment }}
    )

    select * from totals left join percentiles using ({{ segment }})
    where level != '(empty)' or level_count > 1
{%- endmacro %}

{#
    Percentiles of a span's length, by the Aalen-Johansen estimate: open and deleted objects are
    censored, and bypassing the span's end is a competing risk. They are of the objects that do not
    bypass it, so if none does, this is Kaplan-Meier. The median's interval is Brookmeyer and
    Crowley's, with Peto's variance.

    `counts` has a row for each of `keys` and like_seconds, with the columns of `span_counts`.
#}
{% macro span_percentiles(counts, keys) -%}
    {%- set group = 'partition by ' ~ keys | join(', ') -%}
    {%- set rounding_error, bound_deviations = 1e-9, 1.645 -%}
    select
        {{ keys | join(', ') }},
        {% for percent in [50, 85, 95] -%}
            min(case when share >= {{ percent / 100 - rounding_error }} then seconds end)
                as p{{ percent }}_seconds,
        {% endfor -%}
        min(case when margin < 0.5 and share >= 0.5 - margin then seconds end) as p50_seconds_low,
        min(case when share >= 0.5 + margin then seconds end) as p50_seconds_high
    from (
        select
            *,
            sum(reached_count / effective_count) over ({{ group }} order by seconds) / reaching_share
                as share,
            {{ bound_deviations }} * sqrt(0.25 / (effective_count * reaching_share)) as margin
        from (
            select
                *,
                nullif(sum(reached_count / effective_count) over ({{ group }}), 0)
                / nullif(sum(ended_count / effective_count) over ({{ group }}), 0) as reaching_share
            from (
                select
                    *,
                    -- As many objects, with none open, would say as much about this length.
                    risk_count / exp(coalesce(
                        sum(ln(nullif(1 - ended_count / risk_count, 0))) over (
                            {{ group }} order by seconds
                            rows between unbounded preceding and 1 preceding
                        ),
                        0
                    )) as effective_count
                from (
                    select
                        {{ keys | join(', ') }},
                        seconds,
                        reached_count,
                        reached_count + bypassed_count as ended_count,
                        sum(object_count) over ({{ group }} order by seconds desc) as risk_count
                    from {{ counts }}
                    where seconds is not null
                ) as at_risk
            ) as weighed
        ) as shared_out
    ) as curves
    where reached_count > 0
    group by {{ keys | join(', ') }}
{%- endmacro %}

{# Aggregates over rows of int_span_lengths that have the same like_seconds. #}
{% macro span_counts() -%}
    (min(seconds) + max(seconds)) / 2 as seconds,
    count(*) as object_count,
    {% for state in ['reached', 'bypassed', 'open'] -%}
        count(case when state = '{{ state }}' then 1 end) as {{ state }}_count,
    {% endfor -%}
    count(case when is_met then 1 end) as met_count,
    count(case when not is_met then 1 end) as missed_count,
    coalesce(sum(meet_probability), 0) as meeting_count,
    coalesce(sum(breach_probability), 0) as missing_count
{%- endmacro %}

{# Aggregates over rows of those counts. #}
{% macro attainments() -%}
    sum(met_count) / nullif(sum(met_count + missed_count), 0) as attainment,
    sum(met_count + meeting_count)
    / nullif(sum(met_count + missed_count + meeting_count + missing_count), 0) as expected_attainment
{%- endmacro %}
