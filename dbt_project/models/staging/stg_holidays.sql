-- One row per day on which working time stands still.
select distinct holiday_date from {{ source('raw', 'holidays') }}
