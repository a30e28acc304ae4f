import gzip
from urllib.parse import quote

import pyoxigraph
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from kg import export, loaders

YAGO = "http://yago-knowledge.org/resource/"
DIALECT = """
@base <http://yago-knowledge.org/resource/> .
@prefix ex: <http://example.org/> .
<AC%2FDC> <created> <"Heroes"> , <100%Face> ; a <wordnet_rock_group_108250501> .
<AC%2FDC> rdfs:label "AC/DC"@eng ; <redirectedFrom> "Acca Dacca"@eng ; <hasGloss> "a band" .
#@ <id_1>
<Marie_Curie> <isMarriedTo> <Pierre_Curie> .
<id_1> <occursSince> "1895-##-##"^^xsd:date .
<id_1> <occursUntil> "1906-04-19"^^xsd:date .
<Paris> <wasCreatedOnDate> "-0250-##-##"^^xsd:date ; ex:zip "075"^^xsd:integer .
ex:Otter ex:says "one\\n\\"two\\""@en ; ex:mentions <http://example.org/no\u00a0break> .
"""
WORDNET = """<LexicalResource><Lexicon id="t" language="en">
<LexicalEntry id="e1"><Lemma writtenForm="otter" partOfSpeech="n"/><Sense id="s1" synset="t-1-n"/>
</LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="mammal" partOfSpeech="n"/><Sense id="s2" synset="t-2-n"/>
</LexicalEntry>
<Synset id="t-1-n" partOfSpeech="n"><Definition>a swimmer</Definition>
<SynsetRelation relType="hypernym" target="t-2-n"/></Synset>
<Synset id="t-2-n" partOfSpeech="n"/>
</Lexicon></LexicalResource>"""


def contents(graph):
    rows = graph.query(
        """
        MATCH (a)-[f]->(b) WHERE f.predicate IS NOT NULL
        RETURN [a.id, a.text, type(f), f.subject, f.predicate, f.object, f.since, f.until,
                b.id, b.text] AS item
        UNION MATCH (e:Entity) RETURN [e.id, e.name, e.description, e:Synset] AS item
        UNION MATCH (t)-[:SENSE]->(e) RETURN [t.text, e.id] AS item
        """
    )
    return {tuple(row["item"]) for row in rows}


@pytest.fixture
def loaded(graph, write):
    assert not loaders.load_yago(graph, write("facts.ttl", DIALECT)).rejected
    loaders.load_wordnet(graph, write("tiny.xml", WORDNET))
    loaders.load_reverb(graph, [("the Otters", "eat 50% of", "clams")], name="notes")
    return graph


@pytest.mark.parametrize("name", ["out.ttl", "out.nt", "out.ttl.gz"])
def test_a_file_loads_back_to_the_same_graph(loaded, wipe, cli, tmp_path, name):
    before = contents(loaded)
    cli("export", "rdf", tmp_path / name)
    report = loaders.load_yago(wipe(), tmp_path / name)
    assert not report.rejected
    assert contents(loaded) == before
    assert any("1895" in item and "1906-04-19" in item for item in before)


def test_an_rdflib_graph_loads_back_to_the_same_graph(loaded, wipe, caplog):
    before, exported = contents(loaded), export.to_rdflib(loaded)
    assert not caplog.records
    assert (None, rdflib.URIRef(f"{YAGO}isMarriedTo"), None) in exported
    loaders.load_yago(wipe(), exported, name="again")
    assert contents(loaded) == before


def test_strict_parsers_read_it(loaded, cli):
    turtle = cli("export", "rdf", "-").stdout
    count = len(list(pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE)))
    assert count == len(rdflib.Graph().parse(data=turtle)) == len(export.to_rdflib(loaded))


def test_one_source_can_be_chosen(loaded, cli, tmp_path):
    cli("export", "rdf", tmp_path / "notes.nt.gz", "--source", "notes")
    assert gzip.decompress((tmp_path / "notes.nt.gz").read_bytes()).decode() == (
        "<urn:kg:term:the%20Otters> <urn:kg:phrase:eat%2050%25%20of> <urn:kg:term:clams> .\n"
    )
    tiny = export.to_rdflib(loaded, sources=["tiny"])
    words = {str(end) for end in tiny.objects() if isinstance(end, rdflib.Literal)}
    assert words == {"otter", "mammal", "a swimmer"}


def test_blank_nodes_stay_blank(graph, write):
    loaders.load_yago(graph, write("a.ttl", "<urn:x:a> <urn:x:p> [ <urn:x:q> 1 ] ."))
    exported = export.to_rdflib(graph)
    [blank] = exported.objects(None, rdflib.URIRef("urn:x:p"))
    assert isinstance(blank, rdflib.BNode)
    assert [end.value for end in exported.objects(blank)] == [1]


def test_a_mistake_leaves_the_old_file(loaded, cli, write, tmp_path):
    old = write("out/old.ttl", "old")
    assert "no source named 'x'" in cli("export", "rdf", old, "--source", "x", code=1).stderr
    assert "Name it .ttl" in cli("export", "rdf", tmp_path / "out/a.xml", code=1).stderr
    assert "no/a.ttl: No such" in cli("export", "rdf", tmp_path / "no/a.ttl", code=1).stderr
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


TEXT = st.text('ab:/%_u0é"\\ #?😀\n', min_size=1, max_size=8).filter(lambda t: t.strip(" _\n"))
IRI = st.builds(
    lambda start, name: pyoxigraph.NamedNode(start + quote(name)),
    st.sampled_from([YAGO, "http://example.org/", "urn:x:"]),
    TEXT,
)
LITERAL = st.builds(pyoxigraph.Literal, TEXT, language=st.sampled_from([None, "en"]))


@settings(max_examples=8)
@given(
    st.lists(st.builds(pyoxigraph.Triple, IRI, IRI, IRI | LITERAL), min_size=4, max_size=20),
    st.lists(st.tuples(TEXT, TEXT, TEXT), min_size=2, max_size=6),
)
def test_any_facts_survive_an_export(wipe, tmp_path_factory, facts, triples):
    folder, graph = tmp_path_factory.mktemp("rdf"), wipe()
    pyoxigraph.serialize(facts, folder / "in.nt")
    loaders.load_yago(graph, folder / "in.nt", strict=True)
    loaders.load_reverb(graph, triples, name="open", strict=True)
    before = contents(graph)
    export.write_rdf(graph, folder / "out.ttl")
    loaders.load_yago(wipe(), folder / "out.ttl", strict=True)
    assert contents(graph) == before
