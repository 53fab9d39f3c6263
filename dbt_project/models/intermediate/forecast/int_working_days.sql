-- One row per process and day, with the working time that had passed when it began.
{{ config(materialized='view') }}

with holidays as (
    select distinct holiday_date from {{ ref('stg_holidays') }}
),

-- The pace of the working clock is 1 on a working day and 0 on any other. Monday is day 0.
days as (
    select
        calendar.process,
        calendar.day_date,
        case
            when
                {{ day_number('calendar.day_date') }} % 7
                in ({{ var('working_days', [0, 1, 2, 3, 4]) | join(', ') }})
                and holidays.holiday_date is null
                then 1
            else 0
        end as pace
    from {{ ref('int_days') }} as calendar
    left join holidays on calendar.day_date = holidays.holiday_date
)

select
    process,
    day_date,
    pace,
    cast(day_date as timestamp) as midnight,
    86400 * (sum(pace) over (partition by process order by day_date) - pace) as seconds_before
from days
