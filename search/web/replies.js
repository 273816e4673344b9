// The shapes of the server's JSON, for the type checker. Browsers never load this file.

/**
 * @typedef {{name?: string, id?: string, orcid?: string}} Name
 * @typedef {{value: string, count: number, id?: string}} Count
 * @typedef {{title?: string, authors?: string[], editors?: string[], venue?: string, passage?: string}} Highlights
 * @typedef {"exact" | "corrected" | "partial" | "none"} Match
 *
 * @typedef {object} Hit
 * @property {string} key
 * @property {string} type
 * @property {string} title
 * @property {Name[]} [authors]
 * @property {Name[]} [editors]
 * @property {string} [venue]
 * @property {string} [school]
 * @property {string} [publisher]
 * @property {string} [series]
 * @property {number} [year]
 * @property {string} [volume]
 * @property {string} [number]
 * @property {string} [pages]
 * @property {string} [doi]
 * @property {string[]} [dois]
 * @property {string} [arxiv]
 * @property {string} [isbn]
 * @property {string} [url]
 * @property {string[]} [urls]
 * @property {string} [iri]
 * @property {string} [abstract]
 * @property {string[]} [keywords]
 * @property {number} [citations]
 * @property {Highlights} [highlights]
 *
 * @typedef {object} Reply
 * @property {string} query
 * @property {Match} match
 * @property {string} [corrected]
 * @property {string} [cited]
 * @property {number} [full_matches]
 * @property {string[]} [expanded]
 * @property {string[]} [hints]
 * @property {number} total
 * @property {{match: Match, total: number}} [unnarrowed] What there is without the choices, if they leave nothing.
 * @property {Hit[]} hits
 * @property {Record<string, Count[] | undefined>} [facets]
 *
 * @typedef {{records: number, updated?: string, citations: boolean}} Info
 *
 * @typedef {object} Person
 * @property {string} name
 * @property {string} [id]
 * @property {string[]} [aliases]
 * @property {string[]} [affiliations]
 * @property {string} [orcid]
 * @property {string} [url] The home page.
 * @property {{name: string, id?: string, count: number}[]} [coauthors]
 *
 * @typedef {object} Verdict What is found of one entry of a bibliography.
 * @property {string} id
 * @property {number} line
 * @property {"verified" | "differs" | "not-found" | "skipped"} status
 * @property {string} [text]
 * @property {string} [key]
 * @property {string} [published]
 * @property {string[]} [nearest]
 * @property {{field: string, given: string, found: string}[]} [differences]
 * @property {Record<string, string | undefined>} [reasons] What is wrong with a field that differs.
 * @property {string[]} [notes]
 * @property {string[]} [fixed]
 *
 * @typedef {object} Report
 * @property {"bibtex" | "csl-json" | "bbl" | "list"} input
 * @property {Verdict[]} results
 * @property {Record<string, Hit | undefined>} records
 * @property {string} [fixed]
 */

export {};
