-- One row per status forecast that earlier runs made, of any source.
select * from {{ source('raw', 'past_forecasts') }}
