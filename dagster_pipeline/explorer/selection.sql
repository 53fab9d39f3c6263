-- Temporary tables and views that hide the published ones of the same name, with those columns that
-- the sections read. The macros are the dbt project's own, so that a selection's figures are worked
-- out as the run's are.
{% from 'span_figures.sql' import span_figures, segment_figures %}
{# A status that is no start of the whole process is a selection's, if over this share begin there. #}
{% set least_start_share = 0.05 %}
{% include 'working_tables.sql' %}

-- name: rpt_objects
view as
from published.int_object_states semi join selected using (object_key);

-- name: rpt_run_history
view as
select
    getvariable('process') as process,
    getvariable('as_of') as as_of,
    count(*) as object_count,
    count(*) filter (deleted_at is null and finished_at is null) as open_count,
    (select count(*) filter (is_overdue) from rpt_open_objects) as overdue_count,
    count(*) filter (is_stuck) as stuck_count,
    median(cycle_seconds) as cycle_p50_seconds
from selected;

-- name: rpt_statuses
table as
with occupants as (
    select
        status,
        cast(sum(current_count) as bigint) as current_count,
        cast(sum(open_count) as bigint) as open_count,
        cast(sum(stuck_count) as bigint) as stuck_count
    from selected_paths
    inner join published.int_path_verdicts using (path_key)
    group by status
),

waits as (
    select status, round(sum(waiting_seconds)) as seconds from stay_totals group by status
),

counted as (
    select
        whole.* replace (
            visits.start_share > if(whole.is_initial, 0, {{ least_start_share }}) as is_initial,
            visits.start_share as start_share,
            visits.visit_count as visit_count,
            visits.object_count as object_count,
            coalesce(occupants.current_count, 0) as current_count,
            coalesce(occupants.open_count, 0) as open_count,
            coalesce(occupants.stuck_count, 0) as stuck_count,
            1 - visits.object_count / visits.visit_count as rework_rate,
            if(whole.is_terminal, 0, waits.seconds) as waiting_seconds
        )
    from published.rpt_statuses as whole
    inner join visits using (status)
    inner join waits using (status)
    left join occupants using (status)
    where whole.process = getvariable('process')
)

select
    * replace (
        waiting_seconds / nullif(sum(waiting_seconds) over (), 0) as waiting_share,
        waiting_seconds > 0 and row_number() over (order by waiting_seconds desc, status) = 1
            as is_bottleneck
    )
from counted;

-- name: fct_edges
table as
with counted as (
    select
        status as from_status,
        next_status as to_status,
        stay_count as transition_count,
        total_weight,
        quantiles[1] as median_seconds,
        quantiles[2] as p90_seconds
    from stay_totals
),

work as (
    select
        from_status,
        to_status,
        median(working_seconds) as median_working_seconds,
        median(idle_seconds) as median_idle_seconds
    from fct_transitions
    where {{ shape == 'activities' }}
    group by from_status, to_status
)

select process, is_declared, counted.*, work.median_working_seconds, work.median_idle_seconds
from counted
inner join published.fct_edges using (from_status, to_status)
left join work using (from_status, to_status)
where process = getvariable('process');

-- name: rpt_flow_edges
-- Which edges are real is judged on all objects.
view as
select
    whole.* replace (
        edges.transition_count as transition_count,
        edges.transition_count
        / sum(edges.transition_count) filter (is_real) over (partition by from_status) as share,
        null as share_low,
        null as share_high,
        null as expected_noise_count
    )
from published.rpt_flow_edges as whole
inner join fct_edges as edges using (process, from_status, to_status);

-- name: rpt_waits
-- These come from a model of all objects. Without them, waits are those of completed stays.
view as
from published.rpt_waits limit 0;

-- name: rpt_wait_bins
view as
select
    getvariable('process') as process,
    status as from_status,
    next_status as to_status,
    seconds as from_seconds,
    stay_count as moved_count
from stay_counts
where seconds is not null;

-- name: fct_variants
table as
select
    getvariable('process') as process,
    path,
    count(*) as object_count,
    median(cycle_seconds) as median_seconds,
    bool_and(finished_at is not null) as is_finished,
    row_number() over (order by count(*) desc, path) as variant_rank
from selected
inner join spelled_paths using (path_key)
group by path;

-- name: rpt_spans
table as
with figures as ({{ span_figures('span_lengths') }})

select
    whole.process,
    whole.span,
    whole.span_number,
    whole.from_statuses,
    whole.to_statuses,
    whole.target,
    coalesce(columns('^(object|reached|open)_count$'), 0),
    {% for name in ['met', 'missed', 'late', 'late_bypassed', 'at_risk'] %}
    if(target is null, null, coalesce({{ name }}_count, 0)) as {{ name }}_count,
    {% endfor %}
    if(span_number = 0, null, reached_share) as reached_share,
    columns('_seconds|attainment|flow_efficiency')
from (
    select process, span, span_number, from_statuses, to_statuses, target from published.rpt_spans
) as whole
left join figures on whole.span_number = figures.span_id
where whole.process = getvariable('process');

-- name: rpt_segments
table as
{% if 'int_object_levels' in published %}
with members as (
    select span_lengths.*, factor, level, cast(null as double) as success_chance
    from span_lengths
    inner join published.int_object_levels using (object_key)
)

select figures.* exclude (span_id, level_key, level_count), span
from ({{ segment_figures('members') }}) as figures
inner join span_names using (span_id)
{% else %}
from published.rpt_segments
{% endif %};

-- name: rpt_periods
table as
with local_days as (
    -- Each day's start in UTC is known, which spares converting every object's times.
    select period_start_at as day_start_at, date_trunc('week', period_start_date) as week
    from published.rpt_periods
    where process = getvariable('process') and grain = 'day'
),

arrivals as (
    select week, count(*) as arrived_count
    from selected asof join local_days on started_at >= day_start_at
    group by week
),

finishes as (
    select
        week,
        count(*) as finished_count,
        quantile_cont(cycle_seconds, [0.5, 0.85]) as cycle_seconds
    from selected asof join local_days on finished_at >= day_start_at
    group by week
)

select
    process,
    grain,
    period_start_date,
    is_partial,
    coalesce(arrivals.arrived_count, 0) as arrived_count,
    coalesce(finishes.finished_count, 0) as finished_count,
    cycle_seconds[1] as cycle_p50_seconds,
    cycle_seconds[2] as cycle_p85_seconds
from published.rpt_periods
left join arrivals on period_start_date = arrivals.week
left join finishes on period_start_date = finishes.week
where process = getvariable('process') and grain = 'week';

-- name: rpt_endings
-- As they stand, with no forecast for the open objects.
table as
select
    process,
    coalesce(ending_status, status) as ending_status,
    not is_finished as is_stall,
    count(*) as object_count,
    count(*) / (select count(*) from selected) as probability
from rpt_objects
where state in ('finished', 'stuck')
group by all;

-- name: rpt_pipeline_values
view as
from rpt_object_values where not has_succeeded;

-- name: rpt_handoff_edges
-- Which routes are unusual is judged on all objects.
table as
with counted as (
    select
        from_actor,
        to_actor,
        count(*) as handoff_count,
        median(wait_seconds) as median_wait_seconds,
        count(detour_seconds) as return_count,
        coalesce(sum(detour_seconds), 0) as detour_seconds
    from owner_changes
    semi join selected using (object_key)
    group by from_actor, to_actor
)

select process, counted.*, probability, counted.handoff_count as enhanced_weight, is_unusual
from counted
inner join published.rpt_handoff_edges using (from_actor, to_actor)
where process = getvariable('process');

-- name: rpt_actors
table as
with sent as (
    select from_actor as actor, sum(handoff_count) as out_count, sum(return_count) as return_count
    from rpt_handoff_edges
    group by from_actor
),

received as (
    select to_actor as actor, sum(handoff_count) as in_count from rpt_handoff_edges group by to_actor
)

select
    whole.* replace (
        coalesce(sent.out_count, 0) as out_count,
        coalesce(received.in_count, 0) as in_count,
        coalesce(sent.return_count, 0) as return_count
    )
from sent
full join received using (actor)
inner join published.rpt_actors as whole using (actor)
where whole.process = getvariable('process');
