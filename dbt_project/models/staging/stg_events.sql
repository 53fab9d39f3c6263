-- One row per row of the source. Its columns depend on the settings.
select * from {{ raw_table('events') }}
