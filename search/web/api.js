// The server's API. The server is wherever this script came from, path prefix included.
// Every call fails with a message that is fit to show.

/** @import { Count, Hit, Info, Person, Reply, Report } from "./replies.js" */
/** @typedef {Record<string, string | number | string[]>} Params */

export const MAX_LIMIT = 1000;
export const MAX_EXPORT = 10_000;
export const MAX_BIBLIOGRAPHY_BYTES = 1 << 20;
// The server gives up a search long before this, so a longer wait means that it hangs.
const SEARCH_TIMEOUT_MS = 8000;
const FILE_TIMEOUT_MS = 60_000;

const NOT_PUBDEX = "Something other than the search server answered.";

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} route
 * @param {Params} params
 */
function urlOf(route, params) {
  const url = new URL(`api/${route}`, import.meta.url);
  for (const [name, values] of Object.entries(params)) {
    for (const value of [values].flat()) if (value !== "") url.searchParams.append(name, String(value));
  }
  return url;
}

/** @param {string} reason The server words its errors as a command line does. */
function asSentence(reason) {
  return reason.replace(/^[a-z]/, (letter) => letter.toUpperCase()).replace(/[\p{L}\p{N}]$/u, "$&.");
}

/** @param {string} text */
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {string} route
 * @param {Params} params
 * @param {RequestInit} init
 */
async function request(route, params, init, timeoutMs = SEARCH_TIMEOUT_MS) {
  const url = urlOf(route, params);
  const timeout = AbortSignal.timeout(timeoutMs);
  const signal = init.signal ? AbortSignal.any([init.signal, timeout]) : timeout;
  let response, body;
  try {
    response = await fetch(url, { ...init, signal });
    body = await response.blob();
  } catch (cause) {
    if (timeout.aborted) throw new Error("The server took too long to answer.", { cause });
    // Browsers do not tell a script which of the two it was.
    const refusal = url.origin === location.origin ? "" : ", or does not allow this site";
    throw new Error(`The server could not be reached${refusal}.`, { cause });
  }
  if (!response.ok) {
    const reason = parseJson(await body.text())?.error;
    throw new Error(typeof reason === "string" ? asSentence(reason) : `The server answered with status ${response.status}.`);
  }
  // No route answers with HTML, but a proxy's login or maintenance page does.
  if (body.type.includes("html")) throw new Error(NOT_PUBDEX);
  return body;
}

/**
 * @param {Promise<Blob>} body
 * @param {string} member One that every reply of the route has.
 */
async function jsonWith(body, member) {
  const reply = parseJson(await (await body).text());
  if (reply?.[member] === undefined) throw new Error(NOT_PUBDEX);
  return reply;
}

/**
 * @param {Params} params
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export function fetchSearch(params, signal) {
  return jsonWith(request("search", params, { signal }), "hits");
}

/**
 * @param {Params} params
 * @param {AbortSignal} signal
 * @returns {Promise<{authors: Count[], venues: Count[]}>}
 */
export function fetchSuggestions(params, signal) {
  return jsonWith(request("suggest", params, { signal }), "authors");
}

/**
 * @param {Params} params
 * @param {AbortSignal} signal
 * @returns {Promise<Person[]>}
 */
export async function fetchPeople(params, signal) {
  return (await jsonWith(request("person", params, { signal }), "people")).people;
}

/**
 * @param {Params} params
 * @returns {Promise<Hit[]>}
 */
export async function fetchVersions(params) {
  return (await jsonWith(request("versions", params, {}), "versions")).versions;
}

/** @returns {Promise<Info>} */
export function fetchInfo() {
  return jsonWith(request("info", {}, {}), "records");
}

/** @param {string} key */
export async function fetchBibtex(key) {
  const text = await (await request("record", { key, format: "bibtex" }, {})).text();
  if (!text.startsWith("@")) throw new Error(NOT_PUBDEX);
  return text;
}

/** @param {Params} params */
export function fetchExport(params) {
  return request("export", params, {}, FILE_TIMEOUT_MS);
}

/**
 * @param {Blob} bibliography
 * @param {Params} params
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */
export function postBibliography(bibliography, params, signal) {
  const init = { method: "POST", headers: { "Content-Type": "text/plain" }, body: bibliography, signal };
  return jsonWith(request("verify", params, init, FILE_TIMEOUT_MS), "results");
}
