// The dimension of the vectors, if a whole model is stored.
MATCH (m:Model {state: 'ready'}) WHERE m.dim IS NOT NULL
RETURN m.dim AS dim
