// The loaded sources, by name.
MATCH (s:Source) WHERE s.state IS NOT NULL
RETURN s.name AS name, s.kind AS kind, s.path AS path, s.state AS state,
       CASE WHEN s.kind = 'text' THEN COUNT { (s)<-[:PASSAGE_OF]-() }
            WHEN s.state = 'complete' THEN s.size END AS size
ORDER BY name
