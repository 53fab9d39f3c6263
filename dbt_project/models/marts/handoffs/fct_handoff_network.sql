-- One row per process and measure of its network, beside what chance would give: with the same
-- number of edges, with the same out-degrees, and with the same in-degrees.
with degrees as (
    select
        process,
        cast(count(*) as double) as n,
        cast(sum(out_degree) as double) as edges,
        sum(power(out_degree, 2)) as out_squares,
        sum(power(in_degree, 2)) as in_squares
    from {{ ref('int_actors') }}
    group by process
),

mutual as (
    select
        pairs.process,
        count(reverse_pairs.process) as returned
    from {{ ref('int_handoff_pairs') }} as pairs
    left join {{ ref('int_handoff_pairs') }} as reverse_pairs
        on
            pairs.process = reverse_pairs.process
            and pairs.from_actor = reverse_pairs.to_actor
            and pairs.to_actor = reverse_pairs.from_actor
    group by pairs.process
),

network as (
    select
        degrees.*,
        mutual.returned,
        degrees.edges / (degrees.n * (degrees.n - 1)) as density,
        degrees.out_squares / degrees.n - power(degrees.edges / degrees.n, 2) as out_variance,
        degrees.in_squares / degrees.n - power(degrees.edges / degrees.n, 2) as in_variance
    from degrees
    inner join mutual on degrees.process = mutual.process
)

{# Expected values in a random directed graph of n actors. {0} is the degree that is held fixed. #}
{% set by_chance = 'edges / n * (1 - density) * (n - 1) * (n - 1) / (n * (n - 1) - 1)' %}
{% set given = '(edges - {0}_squares / (n - 1)) / n + {0}_variance / power(n - 1, 2)' %}
{% set returned = '(edges * edges - {0}_squares) / power(n - 1, 2) / edges' %}
{% for measure, observed, overall, given_out, given_in in [
    ('density', 'density', 'density', 'density', 'density'),
    ('reciprocity', 'returned / edges', '(edges - 1) / (n * (n - 1) - 1)', returned.format('out'), returned.format('in')),
    ('out_degree_variance', 'out_variance', by_chance, 'out_variance', given.format('in')),
    ('in_degree_variance', 'in_variance', by_chance, given.format('out'), 'in_variance'),
] %}
    select
        process,
        '{{ measure }}' as measure,
        {{ observed }} as observed,
        {{ overall }} as by_chance,
        {{ given_out }} as given_out_degrees,
        {{ given_in }} as given_in_degrees
    from network
    {% if not loop.last %}union all{% endif %}
{% endfor %}
