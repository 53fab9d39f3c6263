-- One row per process: the first and last day of the bulk of its times. Going out from the median
-- day, the bulk ends at the first unusually long silence that has only a few times beyond it.
-- Like Dixon's test for outliers, this weighs a gap against those further in.
{# A silence is unusual if it is longer than these days plus a multiple of the longest gap between
   the nearest days with times. So a log that thins out gradually has none. #}
{% set quiet_days, gap_factor, nearby_days = 45, 5, 20 %}
{# It must also last this long, except at the end of a large log, where it would move as_of. #}
{% set long_quiet_days, large_count = 180, 100 %}
{# It must also be clearly longer than any pause within the bulk, such as that between seasons. #}
{% set pause_factor = 1.5 %}
{# "A few" is one time and this share of the rest. #}
{% set few_share = 0.05 %}
{# Slips are scattered. A day with more times than this, and than this share of an average day's,
   is a day of work. #}
{% set busy_count, busy_share = 5, 0.01 %}
{# With fewer times than this, only a silence of many years stands out. #}
{% set fewest_times = 20 %}

with days as (
    select
        *,
        sum(time_count) over (partition by process) as total_count,
        avg(time_count) over (partition by process) as mean_count,
        sum(time_count) over (partition by process order by time_date) as running_count
    from {{ ref('int_time_counts') }}
),

-- Each day is seen from both ends of the log. Its position grows towards the end in question.
sides as (
    select
        days.*,
        ends.is_late,
        case when ends.is_late then 1 else -1 end * {{ day_number('days.time_date') }} as outwards,
        case
            when ends.is_late then days.total_count - days.running_count
            else days.running_count - days.time_count
        end as beyond_count
    from days
    cross join (values (true), (false)) as ends (is_late)
),

gaps as (
    select
        *,
        lead(outwards) over (partition by process, is_late order by outwards) - outwards
            as gap_days,
        1 + {{ few_share }} * total_count as few_count
    from sides
),

surroundings as (
    select
        *,
        -- Strays at the other end of a short log are not nearby.
        max(case when total_count - beyond_count > few_count then gap_days end) over (
            partition by process, is_late order by outwards
            rows between {{ nearby_days }} preceding and 1 preceding
        ) as nearby_gap_days,
        max(case
            when least(beyond_count, total_count - beyond_count) > few_count then gap_days
        end) over (partition by process, is_late) as pause_days,
        max(time_count) over (
            partition by process, is_late order by outwards desc
            rows between unbounded preceding and 1 preceding
        ) as busiest_count
    from gaps
),

verdicts as (
    select
        *,
        beyond_count <= few_count and 2 * beyond_count < total_count and (
            gap_days > {{ far_days() }}
            or (
                total_count >= {{ fewest_times }}
                and busiest_count <= greatest({{ busy_count }}, {{ busy_share }} * mean_count)
                and gap_days > {{ pause_factor }} * coalesce(pause_days, 0)
                and gap_days > {{ gap_factor }} * coalesce(nearby_gap_days, 0) + {{ quiet_days }}
                and (
                    gap_days > {{ long_quiet_days }}
                    or (is_late and total_count >= {{ large_count }})
                )
            )
        ) as is_edge
    from surroundings
),

bulks as (
    select
        process,
        max(total_count) as total_count,
        min(time_date) as first_date,
        max(time_date) as last_date,
        max(case when is_edge and not is_late then time_date end) as usual_from_date,
        min(case when is_edge and is_late then time_date end) as usual_to_date
    from verdicts
    group by process
)

-- A process with too few times of its own is held against the whole log, unless it is simply older.
select
    own.process,
    coalesce(
        own.usual_from_date,
        case
            when
                own.total_count < {{ fewest_times }}
                and own.first_date < whole.usual_from_date
                and (
                    own.last_date >= whole.usual_from_date
                    or {{ may_be_placeholder('own.first_date') }}
                )
                then whole.usual_from_date
        end
    ) as usual_from_date,
    coalesce(
        own.usual_to_date,
        case
            when own.total_count < {{ fewest_times }} and own.last_date > whole.usual_to_date
                then whole.usual_to_date
        end
    ) as usual_to_date,
    own.last_date,
    coalesce(whole.usual_to_date, whole.last_date) as log_usual_to_date,
    own.total_count >= {{ large_count }} as is_large
from bulks as own
cross join bulks as whole
where own.process is not null and whole.process is null
