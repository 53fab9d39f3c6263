-- One row per span and object that has a target: the time on that target's clock, and when it is
-- due. A reading is working time, or else the calendar's seconds since the span began.
{{ config(materialized='ephemeral') }}

with paused_statuses as (
    select statuses.status_id
    from {{ ref('int_statuses') }} as statuses
    inner join {{ ref('int_named_statuses') }} as named
        on statuses.process = named.process and statuses.status = named.status
    where named.role = 'paused'
),

spans as (
    select
        bounds.span_id,
        bounds.object_key,
        bounds.started_at,
        bounds.until_at,
        bounds.state = 'open' and paused_statuses.status_id is not null as is_paused,
        targets.target_id,
        targets.seconds as target_seconds,
        targets.is_working_time,
        {{ reading_at('first_piece', 'bounds.started_at', 'bounds.started_at') }} as first_reading,
        {{ reading_at('last_piece', 'bounds.until_at', 'bounds.started_at') }} as last_reading
    from {{ ref('int_span_bounds') }} as bounds
    inner join {{ ref('int_chosen_targets') }} as chosen
        on
            bounds.span_id = chosen.span_id
            and bounds.attributes is not distinct from chosen.attributes
    inner join {{ ref('stg_spans') }} as targets on chosen.target_id = targets.target_id
    left join paused_statuses on bounds.status_id = paused_statuses.status_id
    {{ join_piece_at('first_piece', 'bounds.started_at', 'targets.is_working_time') }}
    {{ join_piece_at('last_piece', 'bounds.until_at', 'targets.is_working_time') }}
),

{% set resumed_at = 'least(stays.left_at, spans.until_at)' %}

pauses as (
    select
        spans.span_id,
        spans.object_key,
        stays.step,
        spans.first_reading + spans.target_seconds as unpaused_due_reading,
        {{ reading_at('first_piece', 'stays.entered_at', 'spans.started_at') }} as first_reading,
        {{ reading_at('last_piece', resumed_at, 'spans.started_at') }} as last_reading
    from {{ ref('int_keyed_stays') }} as stays
    inner join paused_statuses on stays.status_id = paused_statuses.status_id
    inner join spans
        on
            stays.object_key = spans.object_key
            and stays.entered_at >= spans.started_at
            and stays.entered_at < spans.until_at
    {{ join_piece_at('first_piece', 'stays.entered_at', 'spans.is_working_time') }}
    {{ join_piece_at('last_piece', resumed_at, 'spans.is_working_time') }}
    where {{ var('has_pauses', true) }}
),

-- A pause puts off the due date only if it began before that date.
judged_pauses as (
    select
        span_id,
        object_key,
        last_reading - first_reading as seconds,
        last_reading < unpaused_due_reading
        + sum(last_reading - first_reading) over (partition by span_id, object_key order by step)
            as is_before_due
    from pauses
),

pause_totals as (
    select
        span_id,
        object_key,
        sum(seconds) as paused_seconds,
        sum(case when is_before_due then seconds end) as delay_seconds
    from judged_pauses
    group by span_id, object_key
),

clocks as (
    select
        spans.*,
        -- Times are in microseconds, and a sum of doubles would depend on its order.
        round(
            spans.last_reading - spans.first_reading - coalesce(pause_totals.paused_seconds, 0), 6
        ) as elapsed_seconds,
        round(
            spans.first_reading + spans.target_seconds + coalesce(pause_totals.delay_seconds, 0), 6
        ) as due_reading
    from spans
    left join pause_totals
        on spans.span_id = pause_totals.span_id and spans.object_key = pause_totals.object_key
)

select
    clocks.span_id,
    clocks.object_key,
    clocks.target_id,
    clocks.target_seconds,
    clocks.elapsed_seconds,
    case
        when not clocks.is_paused or clocks.elapsed_seconds >= clocks.target_seconds
            then {{ moment_of('due_piece', 'clocks.due_reading', 'clocks.started_at') }}
    end as due_at
from clocks
{{ join_piece_that('reaches', 'due_piece', 'clocks.due_reading', 'clocks.is_working_time') }}
