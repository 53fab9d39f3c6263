-- One row per method: how its kept edges compare with the declared schema.
with declared as (
    select
        process,
        count(*) as declared_count
    from {{ ref('int_schema_edges') }}
    group by process
),

methods as (
    select
        scores.process,
        scores.method,
        declared.declared_count,
        count(case when scores.is_kept then 1 end) as kept_count,
        count(case when scores.result = 'True-Pos' then 1 end) as true_positive_count
    from {{ ref('rpt_edge_scores') }} as scores
    inner join declared on scores.process = declared.process
    group by scores.process, scores.method, declared.declared_count
)

select
    process,
    method,
    declared_count,
    kept_count,
    true_positive_count,
    true_positive_count / nullif(kept_count, 0) as edge_precision,
    true_positive_count / declared_count as edge_recall,
    2 * true_positive_count / (kept_count + declared_count) as f1
from methods
