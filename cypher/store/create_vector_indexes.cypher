// Starts to build the vector indexes.
CREATE VECTOR INDEX kg_term_vectors IF NOT EXISTS FOR (n:Term) ON n.vector OPTIONS $options;
CREATE VECTOR INDEX kg_entity_vectors IF NOT EXISTS FOR (n:Entity) ON n.vector OPTIONS $options;
