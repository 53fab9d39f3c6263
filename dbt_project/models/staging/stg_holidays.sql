-- One row per holiday in the settings.
select holiday_date from {{ source('raw', 'holidays') }}
