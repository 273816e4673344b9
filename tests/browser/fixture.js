// The records that the browser tests search, and their Turtle.

export const ADA = { name: "Ada Quill 0002", pid: "11/1-2" };
export const BORIS = { name: "Boris Thorn", pid: "22/2" };
const CHLOE = { name: "Chloé Marsh", pid: "33/3" };

export const MARKUP = {
  title: `Escaping <img src=x onerror="window.injected=1"> &amp; <mark>Tags</mark> in Bob's <script>window.injected=1</script>.`,
  author: "Eve <b>Bold</b> & Co",
  venue: "<i>Slanted</i> Letters",
};

// Three a year from 2010 to 2024; every third is Ada's, and a journal article.
const lattices = Array.from({ length: 45 }, (_, index) => ({
  key: `${index % 3 ? "conf/wow" : "journals/jot"}/Lattice${index}`,
  title: `Lattice Methods, Part ${index + 1}.`,
  year: 2010 + Math.floor(index / 3),
  ...(index % 3
    ? { type: "Inproceedings", venue: "WOW", authors: [BORIS] }
    : { type: "Article", venue: "J. Odd Things", authors: [ADA, CHLOE] }),
}));

export const ARABIC = "تحليل النصوص باستخدام BERT في اللغة العربية";
export const HEBREW = "BERT ככלי לניתוח טקסטים";
// Values that a query's syntax, or its folding, could change.
export const ODD_NAMES = ["Nils\u00a0Berg", "山田\u3000太郎", "Nils Berg", 'Jo "JJ" Under_score', "A|B Back\\slash*"];
export const NAMESAKES = [
  { name: "Wei Wang", pid: "66/1" },
  { name: "Wei Wang", pid: "66/2" },
];

/** One paper for each title, by Tam Filler at TMP in 2005 unless `details` says otherwise. */
export function papers(titles, details = () => ({})) {
  return titles.map((title, index) => ({
    key: `conf/tmp/${title.replace(/\W/g, "")}${index}`,
    type: "Inproceedings",
    title,
    year: 2005,
    venue: "TMP",
    authors: [{ name: "Tam Filler", pid: "77/7" }],
    ...details(index),
  }));
}

const RECORDS = [
  ...lattices,
  ...papers(["SAT Solving.", "Parallel SAT.", "Satellite Orbits.", "Saturated Fats.", "Satire in Code."], (index) => ({
    venue: index % 2 ? "LOGIC" : "TMP",
  })),
  // One stream under two names, and two streams under names that differ in case.
  ...papers(["Cloud Alpha.", "Cloud Beta.", "Cloud Gamma.", "Cloud Delta.", "Cloud Epsilon."], (index) => ({
    key: `conf/${index ? "cloud" : "socc"}/Cloud${index}`,
    venue: ["SOCC", "SoCC", "SoCC", "ACM SoCC (1)", "ACM SoCC (2)"][index],
    authors: [{ name: ODD_NAMES[index], pid: `88/${index}` }],
  })),
  ...papers(["Tides of Spring.", "Tides of Autumn.", "Tides of Winter."], (index) => ({ authors: [NAMESAKES[index % 2]] })),
  ...papers([ARABIC, HEBREW]),
  ...papers(
    ["Paxos for Small Islands.", "Paxos for Small Islands Revisited Again.", "Small Islands and Their Birds."],
    (index) => ({ year: 2001 + index, venue: ["ISLE", "TMP", "TMP"][index] }),
  ),
  ...papers(["Graph Neural Networks (GNN) for Moss.", "Graph Neural Networks (GNN) for Lichen.", "Pruning Graph Neural Networks."]),
  {
    key: "journals/corr/abs-2201-00007",
    type: "Informal",
    title: "Harbour Timetables by Annealing.",
    year: 2022,
    venue: "CoRR",
    authors: [{ name: "Hanna Port", pid: "99/9" }],
    page: "https://arxiv.org/abs/2201.00007",
  },
  {
    key: "journals/sea/Port23",
    type: "Article",
    title: "Harbour Timetables by Annealing.",
    year: 2023,
    venue: "Sea Lett.",
    authors: [{ name: "Hanna Port", pid: "99/9" }],
    doi: "10.5555/sea.1",
  },
  {
    key: "journals/jot/Quill23",
    type: "Article",
    title: "Critical Gradient Scheduling.",
    year: 2023,
    venue: "J. Odd Things",
    authors: [ADA, BORIS],
    doi: "10.5555/jot.2023.7",
    page: "https://doi.org/10.5555/jot.2023.7",
  },
  {
    key: "conf/wow/Thorn19",
    type: "Inproceedings",
    title: "Gradient Descent for Zebras.",
    year: 2019,
    venue: "WOW",
    authors: [BORIS],
  },
  {
    key: "conf/wow/Crowd20",
    type: "Inproceedings",
    title: "Telescope Collaboration Report.",
    year: 2020,
    venue: "WOW",
    authors: [..."ABCDEFGHIJKLMN"].map((letter, index) => ({ name: `Member ${letter}son`, pid: `55/${index}` })),
  },
];

// JSON's escapes are Turtle's too.
const literal = JSON.stringify;
const person = ({ pid }) => `<https://dblp.org/pid/${pid}>`;

function signature(author, index) {
  return `dblp:hasSignature [
    a dblp:AuthorSignature ;
    dblp:signatureDblpName ${literal(author.name)} ;
    dblp:signatureCreator ${person(author)} ;
    dblp:signatureOrdinal ${index + 1}
  ]`;
}

function describe({ key, type, title, year, venue, authors, doi, page }) {
  const statements = [
    `a dblp:Publication, dblp:${type}`,
    `dblp:bibtexType bibtex:${type === "Informal" ? "Article" : type}`,
    `dblp:title ${literal(title)}`,
    `dblp:yearOfPublication "${year}"`,
    `dblp:publishedIn ${literal(venue)}`,
    `dblp:authoredBy ${authors.map(person).join(", ")}`,
    `dblp:publishedInStream <https://dblp.org/streams/${key.replace(/\/[^/]*$/, "")}>`,
    ...authors.map(signature),
    doi && `dblp:doi <https://doi.org/${doi}>`,
    page && `dblp:primaryDocumentPage <${page}>`,
    page && `dblp:documentPage <${page}>`,
  ];
  return `<https://dblp.org/rec/${key}>\n  ${statements.filter(Boolean).join(" ;\n  ")} .\n`;
}

export function turtleOf(records) {
  return [
    "@prefix dblp: <https://dblp.org/rdf/schema#> .",
    "@prefix bibtex: <http://purl.org/net/nknouf/ns/bibtex#> .",
    ...records.map(describe),
  ].join("\n");
}

const PROFILE = `${person(ADA)} a dblp:Person, dblp:Creator ;
  dblp:primaryCreatorName ${literal(ADA.name)} ;
  dblp:creatorName ${literal(ADA.name)}, "Ada Featherstone" ;
  dblp:primaryAffiliation "University of Odd Things" ;
  dblp:orcid <https://orcid.org/0000-0002-1825-0097> ;
  dblp:primaryHomepage <https://odd.example/~ada> .`;

// A library's records: with no DOI, and by a Wei Wang who has no identifier.
const LIBRARY = `@prefix dc: <http://purl.org/dc/terms/> .
@prefix bibo: <http://purl.org/ontology/bibo/> .
<https://library.example/item/1> a bibo:AcademicArticle ; dc:title "Tides of Summer." ; dc:creator "Wei Wang" ;
  dc:issued "2006" ; dc:abstract "We measured the estuary for a year." .
<urn:example:2> a bibo:Book ; dc:title "Unshelved Manuscript." ; dc:creator "Nils\u00a0Holm" ; dc:issued "2006" .`;

// In pubdex's own JSON, the one format whose markup the indexer leaves as it is.
export const MARKUP_JSON = JSON.stringify({
  key: "journals/sl/Bold21",
  iri: "https://dblp.org/rec/journals/sl/Bold21",
  type: "article",
  title: MARKUP.title,
  authors: [{ name: MARKUP.author }],
  source: "dblp",
  venue: MARKUP.venue,
  year: 2021,
  url: "javascript:window.injected=1",
  abstract: MARKUP.title,
});

export const RECORD_COUNT = RECORDS.length + 3;
export const TURTLE = [turtleOf(RECORDS), PROFILE, LIBRARY].join("\n");
