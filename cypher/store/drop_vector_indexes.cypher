// Removes the vector indexes.
DROP INDEX kg_term_vectors IF EXISTS;
DROP INDEX kg_entity_vectors IF EXISTS;
