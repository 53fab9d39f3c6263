-- One row per working status that looks like a formality before an ending, as Resolved does before
-- Closed, and holds enough of the waiting time to matter.
{{ config(materialized='view') }}

{# With less of all waiting time, naming the status an ending would change little. #}
{% set least_waiting_share = 0.1 %}
{# A status in which objects start, or already come to rest, is no formality. #}
{% set most_start_share, most_resting_share = 0.5, 0.1 %}
{# Among fewer working statuses, being the bottleneck says little. #}
{% set fewest_working = 3 %}
{# Real work varies widely in length, and a formality runs like a timer. A wait's spread is its 90th
   percentile over its median. The bottleneck may spread more, if more of its exits go to the ending. #}
{% set timer_spread, timer_exit_share = 1.2, 0.8 %}
{% set bottleneck_spread, bottleneck_exit_share = 1.75, 0.9 %}

with statuses as (
    select
        *,
        count(case when not is_terminal then 1 end) over (partition by process) as working_count
    from {{ ref('int_status_waits') }}
)

select
    statuses.process,
    statuses.status,
    edges.to_status,
    cast(round(100 * statuses.waiting_share) as bigint) as waiting_percent
from statuses
inner join {{ source('inferred', 'flow_edges') }} as edges
    on statuses.process = edges.process and statuses.status = edges.from_status
inner join {{ ref('int_status_waits') }} as endings
    on edges.process = endings.process and edges.to_status = endings.status
inner join {{ ref('int_edges') }} as waits
    on
        edges.process = waits.process
        and edges.from_status = waits.from_status
        and edges.to_status = waits.to_status
where
    endings.is_terminal and not statuses.is_terminal
    and statuses.start_share < {{ most_start_share }}
    and statuses.waiting_share >= {{ least_waiting_share }}
    and statuses.never_moves_share < {{ most_resting_share }}
    -- Between snapshots, every wait looks like a timer.
    and not {{ is_shape('snapshots') }} and not {{ is_shape('current') }}
    and (
        (
            waits.p90_seconds < {{ timer_spread }} * waits.median_seconds
            and edges.share_low >= {{ timer_exit_share }}
        )
        or (
            statuses.is_bottleneck and statuses.working_count >= {{ fewest_working }}
            and waits.p90_seconds < {{ bottleneck_spread }} * waits.median_seconds
            and edges.share_low >= {{ bottleneck_exit_share }}
        )
    )
