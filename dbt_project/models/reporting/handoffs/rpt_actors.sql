-- One row per actor that sent or received work.
select
    actors.process,
    actors.actor,
    actors.out_count,
    actors.in_count,
    actors.out_degree,
    actors.in_degree,
    actors.return_count,
    {% for term in ['expansiveness', 'attractiveness', 'reciprocity'] %}
        terms.{{ term }},
        terms.{{ term }}_low,
        terms.{{ term }}_high,
    {% endfor %}
    actors.signature_distance,
    actors.is_signature_changed
from {{ ref('int_actors') }} as actors
left join
    {{ source('inferred', 'actor_terms') }} as terms
    on actors.process = terms.process and actors.actor = terms.actor
