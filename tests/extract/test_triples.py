"""What the rules make of sentences."""

import pytest

from kg import Document, KGError, extract


def triples(text, method="parse"):
    return [triple[:3] for triple in extract.analyse(text, method).triples]


def knowledge(text):
    return [triple[:3] for triple in extract.analyse(text).triples if triple.is_knowledge]


@pytest.mark.parametrize("method", extract.METHODS)
def test_a_passive_keeps_its_preposition(method):
    found = extract.analyse("Otters live in rivers. The bridge was built by masons.", method)
    assert [(t.subject_core, t.predicate, t.object_core) for t in found.triples] == [
        ("Otters", "live in", "rivers"),
        ("bridge", "was built by", "masons"),
    ]


@pytest.mark.parametrize("method", extract.METHODS)
def test_a_verb_with_an_object_has_no_second_triple_without_it(method):
    assert triples("The tower was built in 1890.", method) == [
        ("The tower", "was built in", "1890")
    ]


def test_spans_count_characters():
    text = "Crème is sweet. Beavers build dams and eat bark."
    found = {triple[:3]: triple[3:6] for triple in extract.analyse(text).triples}
    assert found["Beavers", "build", "dams"] == ((16, 23), (24, 29), (30, 34))
    assert found["Beavers", "eat", "bark"] == ((16, 23), (39, 42), (43, 47))
    for parts, spans in found.items():
        assert tuple(text[start:end] for start, end in spans) == parts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Paris is the capital of France.", "Paris|is|the capital of France"),
        ("Carlos Mesa, the president of Bolivia, left.", "Carlos Mesa|is|the president of Bolivia"),
        ("Bolivian President Evo Morales visited Cuba.", "Evo Morales|is|Bolivian President"),
        ("Iran's foreign minister, Kamal Kharazi, left Paris.", "Kamal Kharazi|left|Paris"),
        ("Bolivia's economy grew.", "Bolivia|has|economy"),
        ("Marie Curie, who discovered radium, died in France.", "Marie Curie|discovered|radium"),
        ("Marie Curie was born in Warsaw in 1867.", "Marie Curie|was born in|1867"),
        ("In 1903, Marie Curie won a prize.", "Marie Curie|won|a prize in 1903"),
        ("Tourists admire the dam that the engineers built.", "the engineers|built|the dam"),
        ("Otters eat clams, crabs and eels.", "Otters|eat|crabs"),
        ("Germany and France have signed a treaty.", "France|has signed|a treaty"),
        ("Traders buy and sell stocks.", "Traders|buy|stocks"),
        ("Crete is an island located in Greece.", "Crete|is located in|Greece"),
        ("They found a box containing maps.", "a box|was containing|maps"),
        ("The zoo keeps mammals such as otters and seals.", "mammals|include|seals"),
        ("The probe was built in Toulouse, France.", "Toulouse|is in|France"),
        ("Beavers continue to build dams.", "Beavers|continue to build|dams"),
        ("Eels hide in mud.", "Eels|hide in|mud"),
        ("John Belushi (; 1949 – 1982) was a comedian.", "John Belushi|was|a comedian"),
        ("Fighting began in the Somali capital, Mogadishu.", "Fighting|began in|Mogadishu"),
    ],
)
def test_constructions(text, expected):
    assert tuple(expected.split("|")) in knowledge(text)


@pytest.mark.parametrize(
    ("text", "predicates"),
    [
        ("Otters do not eat grass.", ["do not eat"]),
        ("Otters never eat hay.", ["never eat"]),
        ("Whales aren't fish.", ["aren't"]),
        ("Birds have no teeth.", ["have no"]),
        ("Pluto is no longer a planet.", ["is no longer"]),
        ("The army did not build roads or repair bridges.", ["did not build", "did not repair"]),
        (
            "The army did not build roads, nor did it repair bridges.",
            ["did not build", "nor did repair"],
        ),
    ],
)
def test_negation_stays_in_the_predicate(text, predicates):
    assert [predicate for _, predicate, _ in triples(text)] == predicates


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("Critics say that otters eat gold.", "reported"),
        ("Reporters denied that the moon is made of cheese.", "reported"),
        ("Otters, she said, eat crabs.", "reported"),
        ('"Otters eat gold. Beavers eat silver," the keeper said.', "reported"),
        ("According to the keeper, otters eat gold.", "reported"),
        ("The otter allegedly stole a fish.", "reported"),
        ("The lake is believed to hold a monster.", "reported"),
        ("Do otters eat eels?", "asked"),
        ("If otters eat eels, the eels will leave the river.", "conditional"),
    ],
)
def test_what_is_not_asserted_is_marked(text, mark):
    found = extract.analyse(text).triples
    assert {triple.mark for triple in found} == {mark}
    assert not any(triple.is_knowledge for triple in found)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Marie Curie was born in Warsaw. She won a prize.", "Marie Curie"),
        ("Marie Curie was born in Warsaw. Curie won a prize.", "Marie Curie"),
        ("Carlos Mesa resigned. Mesa was a historian. He wrote several books.", "Carlos Mesa"),
        ("Paris is the capital of France. It lies on the Seine.", "Paris"),
        ("Radiohead is an English rock band. The band released nine albums.", "Radiohead"),
    ],
)
def test_a_clear_referent_takes_the_place_of_a_pronoun_or_surname(text, subject):
    last = extract.analyse(text).triples[-1]
    assert (last.subject, last.subject_core, last.is_knowledge) == (subject, subject, True)


@pytest.mark.parametrize(
    "text",
    [
        "She won a prize.",
        "Colin Powell met George Bush. He signed the treaty.",
        "Marie Curie married Pierre Curie. Curie won a prize.",
        "Kennedy won a prize.",
        "Paris is large. It is hard to catch otters.",
        "This species eats clams.",
        "Acme was founded in 2011. The company makes robots.",
        "The company makes robots. It employs 300 people.",
        "No otter eats grass.",
    ],
)
def test_a_triple_that_needs_its_context_is_not_knowledge(text):
    assert not extract.analyse(text).triples[-1].is_knowledge


def test_a_title_vouches_for_a_name_of_one_word():
    document = Document("a", "Kennedy won a prize.", "John Kennedy")
    assert extract.analyse(document).triples[0].subject == "John Kennedy"


def test_mentions_know_their_full_names():
    text = "Carlos Mesa visited the European Space Agency. Later, Mesa thanked ESA."
    found = {mention.text: mention.name for mention in extract.analyse(text).mentions}
    assert found["Mesa"] == "Carlos Mesa"
    assert found["ESA"] == found["European Space Agency"] == "European Space Agency"


def test_two_initials_do_not_make_an_acronym_of_a_person():
    mentions = extract.analyse("David Cameron flew to D.C. last year.").mentions
    assert all(mention.name == mention.text for mention in mentions)


def test_cores_drop_articles_titles_and_what_trails():
    text = "President Evo Morales opened a new bridge over the river."
    triple = extract.analyse(text).triples[-1]
    assert (triple.subject_core, triple.object_core) == ("Evo Morales", "new bridge")


def test_alternatives_are_not_each_asserted():
    assert triples("The keeper bought clams or eels.") == [
        ("The keeper", "bought", "clams or eels")
    ]


def test_reverb_takes_the_longest_relation():
    assert triples("Faust made a deal with the devil.", "reverb") == [
        ("Faust", "made a deal with", "the devil")
    ]


def test_confidence_puts_a_sound_triple_before_a_misread_one():
    sound, misread = extract.analyse("Beavers build dams and eat bark.", "reverb").triples
    assert misread.subject == "dams"
    assert 0 < misread.confidence < sound.confidence < 1


def test_an_unknown_method_names_the_known():
    with pytest.raises(KGError, match="one of parse, reverb"):
        extract.analyse("Otters swim.", "magic")
