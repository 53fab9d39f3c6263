-- One row per span, and one more per target of a span. `cycle` is span 0.
select * from {{ source('raw', 'spans') }}
