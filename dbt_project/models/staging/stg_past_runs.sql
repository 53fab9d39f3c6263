-- One row per earlier run and process, of any source.
select * from {{ source('raw', 'past_runs') }}
