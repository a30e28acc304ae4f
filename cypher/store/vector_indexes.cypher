// How far each vector index has been built.
SHOW VECTOR INDEXES YIELD name, state, populationPercent AS percent, failureMessage AS failure
WHERE name IN ['kg_term_vectors', 'kg_entity_vectors']
