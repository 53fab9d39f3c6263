-- One row per copy that is a real return to a status. By Bayes' rule, it compares the two paths
-- that the object may have taken, under a Markov chain of the other objects in the file.
{{ config(materialized='ephemeral') }}

{# The head of a file is enough to tell which moves are usual. #}
{% set head_row_count = 200000 %}

with copies as (
    select * from {{ ref('int_copies') }}
),

doubtful_objects as (
    select distinct
        source_id,
        process_id,
        object_id,
        direction
    from copies
    where could_be_return
),

files as (
    select distinct
        source_id,
        direction
    from doubtful_objects
),

file_rows as (
    select
        events.row_id,
        events.row_number,
        events.source_id,
        events.process_id,
        events.object_id,
        events.status_id,
        events.event_at,
        files.direction,
        doubtful_objects.object_id is not null as is_doubtful,
        copies.could_be_return,
        copies.is_in_main_file and not copies.could_be_return as is_resent_in_file
    from {{ ref('int_events') }} as events
    inner join files on events.source_id = files.source_id
    left join copies on events.row_id = copies.row_id
    left join doubtful_objects
        on
            events.source_id = doubtful_objects.source_id
            and events.process_id = doubtful_objects.process_id
            and events.object_id = doubtful_objects.object_id
),

resent_shares as (
    select
        source_id,
        count(case when is_resent_in_file then 1 end) / count(*) as resent_share
    from file_rows
    group by source_id
),

-- Status 0 stands before an object's first row and after its last.
steps as (
    select
        *,
        lag(status_id, 1, 0) over in_time as id_before,
        lead(status_id, 1, 0) over in_time as id_after,
        -- In the file, a row from another time stands between this one and its place.
        case
            when direction = 1 then max(event_at) over in_file > event_at
            else min(event_at) over in_file < event_at
        end as is_out_of_place
    from file_rows
    where (is_doubtful or row_number <= {{ head_row_count }}) and is_resent_in_file is not true
    window
        in_time as (
            partition by source_id, process_id, object_id order by event_at, row_id * direction
        ),
        in_file as (partition by source_id, process_id, object_id order by row_id)
),

moves as (
    select
        status_id as from_id,
        id_after as to_id,
        count(*) as move_count
    from steps
    where not is_doubtful and status_id != id_after
    group by status_id, id_after
),

status_counts as (
    select
        process_id,
        count(distinct status_id) as status_count
    from steps
    group by process_id
),

-- The moves of both paths: before > copy > after for a return, and before > after otherwise.
compared_moves as (
    select
        steps.row_id,
        steps.process_id,
        sides.is_return,
        case when sides.is_from_copy then steps.status_id else steps.id_before end as from_id,
        case when sides.is_to_copy then steps.status_id else steps.id_after end as to_id
    from steps
    cross join (
        values (true, false, true), (true, true, false), (false, false, false)
    ) as sides (is_return, is_from_copy, is_to_copy)
    where steps.could_be_return and not steps.is_out_of_place
),

exits as (
    select
        from_id,
        sum(move_count) as exit_count
    from moves
    group by from_id
),

-- One more exit, spread over all statuses, leaves a chance for moves that were never seen.
odds as (
    select
        compared.row_id,
        exp(sum(
            case when compared.is_return then 1 else -1 end * ln(case
                when compared.from_id = compared.to_id then 1
                else
                    (coalesce(moves.move_count, 0) + 1 / status_counts.status_count)
                    / (coalesce(exits.exit_count, 0) + 1)
            end)
        )) as return_odds
    from compared_moves as compared
    inner join status_counts on compared.process_id = status_counts.process_id
    left join moves on compared.from_id = moves.from_id and compared.to_id = moves.to_id
    left join exits on compared.from_id = exits.from_id
    group by compared.row_id
)

-- The prior odds of a resent row are the share of such rows in its file. In a tie that was sent
-- twice as a whole, they have been taken out already.
select odds.row_id
from odds
inner join copies on odds.row_id = copies.row_id
inner join resent_shares on copies.source_id = resent_shares.source_id
where copies.sending_count > 1 or odds.return_odds > resent_shares.resent_share
