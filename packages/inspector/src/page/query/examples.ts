const VT = 'PREFIX vt: <https://w3id.org/vertep/vt#>\n\n';

/** Queries to start from, by name. None has a LIMIT, which would cut its answer off unseen. */
export const EXAMPLES: Record<string, string> = {
  'Actors by type and state': `${VT}SELECT ?type ?state (COUNT(?actor) AS ?actors) WHERE {
  ?actor vt:chartType ?type ; vt:inState/vt:id ?state .
}
GROUP BY ?type ?state
ORDER BY DESC(?actors)`,
  'Where each actor is': `${VT}SELECT ?actor ?state WHERE {
  ?actor vt:inState/vt:id ?state .
}
ORDER BY ?actor`,
  'Paused actors': `${VT}SELECT ?actor WHERE {
  ?actor vt:status "paused" .
}`,
  'Actors by chart version': `${VT}SELECT ?type ?version (COUNT(?actor) AS ?actors) WHERE {
  ?actor vt:chartType ?type ; vt:chartVersion ?version .
}
GROUP BY ?type ?version`,
  'Dead letters by event': `${VT}SELECT ?event ?reason (COUNT(*) AS ?letters) WHERE {
  ?letter a vt:DeadLetter ; vt:eventName ?event ; vt:reason ?reason .
}
GROUP BY ?event ?reason`,
  'Who received an event': `${VT}SELECT ?entry ?time WHERE {
  ?entry a vt:Entry ; vt:eventName "pay" ; vt:time ?time .
}
ORDER BY DESC(?time)`,
};
