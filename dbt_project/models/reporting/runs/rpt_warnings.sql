-- One row per sign that something has gone wrong since the run before.
{# A figure has jumped if it is this many times the last run's, plus a margin that keeps small
   figures from warning. #}
{% set jump_factor = 1.5 %}
{% set rejected_margin, noise_margin, stuck_margin = 0.01, 0.02, 10 %}
{# Forecasts that came due on this many latest dates are compared with all before them, or else with
   the share that their intervals claim to hold. #}
{% set recent_date_count, claimed_coverage = 7, 0.9 %}
{# Chance alone makes some miss. So it takes this many recent forecasts, and a share that is both
   low and well below the earlier one. #}
{% set fewest_recent, low_coverage, least_drop = 10, 0.7, 0.15 %}

with run as (
    select * from {{ ref('int_run') }}
),

compared as (
    select
        *,
        lag(rejected_share) over in_time as rejected_before,
        lag(noise_share) over in_time as noise_before,
        lag(stuck_count) over in_time as stuck_before
    from (
        select
            process,
            as_of,
            started_at,
            rejected_share,
            noise_share,
            stuck_count,
            true as is_now
        from {{ ref('hist_run_figures') }}
        union all
        select
            past.process,
            past.as_of,
            past.started_at,
            past.rejected_share,
            past.noise_share,
            past.stuck_count,
            false as is_now
        from {{ ref('int_past_runs') }} as past
        inner join run on past.as_of <= run.as_of
    ) as runs
    window in_time as (partition by process order by started_at)
),

scores as (
    select
        process,
        is_covered,
        dense_rank() over (
            partition by process order by {{ add_seconds('as_of', '86400 * horizon_days') }} desc
        ) <= {{ recent_date_count }} as is_recent
    from {{ ref('rpt_forecast_history') }}
    where is_covered is not null
),

coverage as (
    select
        process,
        count(case when is_recent then 1 end) as recent_count,
        avg(case when is_recent then cast(is_covered as integer) end) as recent,
        coalesce(
            avg(case when not is_recent then cast(is_covered as integer) end),
            {{ claimed_coverage }}
        ) as earlier
    from scores
    group by process
)

{% for kind, now, before, margin, scale, words in [
    ('rejected_rows', 'rejected_share', 'rejected_before', rejected_margin, 100, 'The percentage of rejected rows'),
    ('noise', 'noise_share', 'noise_before', noise_margin, 100, 'The percentage of moves that are noise'),
    ('stuck_objects', 'stuck_count', 'stuck_before', stuck_margin, 1, 'The number of stuck objects'),
] %}
    select
        process,
        '{{ kind }}' as kind,
        '{{ words }} jumped from '
        || {{ as_text('cast(round(' ~ scale ~ ' * ' ~ before ~ ') as bigint)') }}
        || ' to '
        || {{ as_text('cast(round(' ~ scale ~ ' * ' ~ now ~ ') as bigint)') }}
        || '.' as message
    from compared
    where is_now and {{ now }} >= {{ jump_factor }} * {{ before }} + {{ margin }}
    union all
{% endfor %}
select
    process,
    'forecasts' as kind,
    'Only ' || {{ as_text('cast(round(100 * recent) as bigint)') }}
    || '% of the latest forecast intervals held.' as message
from coverage
where
    recent_count >= {{ fewest_recent }}
    and recent < least({{ low_coverage }}, earlier - {{ least_drop }})
