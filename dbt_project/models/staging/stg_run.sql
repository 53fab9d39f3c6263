-- One row: the run's id, its clock and the settings that hold users' text.
select * from {{ raw_table('run') }}
