-- One row per process and day of its log, in the reporting time zone.
with processes as (
    select
        process,
        {{ local_date('started_at') }} as first_date,
        {{ local_date('as_of') }} as last_date
    from {{ ref('int_processes') }}
),

numbers as (
    select cast(n as integer) as n
    from {{ integers_to(
        '(select max(' ~ days_between('first_date', 'last_date') ~ ') from processes)'
    ) }}
)

select
    processes.process,
    processes.first_date,
    processes.last_date,
    processes.first_date + numbers.n as day_date
from processes
inner join numbers on processes.first_date + numbers.n <= processes.last_date
