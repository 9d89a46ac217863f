/** A document may bind any prefix to a namespace. Readers ask for elements by these. */
const PREFIXES = new Map([
  ['purl.org/rss/1.0', ''],
  ['my.netscape.com/rdf/simple/0.9', ''],
  ['backend.userland.com/rss2', ''],
  ['www.w3.org/2005/atom', 'atom'],
  ['purl.org/atom/ns', 'atom'],
  ['www.w3.org/1999/02/22-rdf-syntax-ns', 'rdf'],
  ['purl.org/dc/elements/1.1', 'dc'],
  ['purl.org/dc/terms', 'dcterms'],
  ['purl.org/rss/1.0/modules/content', 'content'],
  ['search.yahoo.com/mrss', 'media'],
  ['www.georss.org/georss', 'georss'],
  ['www.w3.org/2003/01/geo/wgs84_pos', 'geo'],
  ['www.opengis.net/gml', 'gml'],
  ['www.opengis.net/gml/3.2', 'gml'],
  ['www.gdacs.org', 'gdacs'],
  ['urn:oasis:names:tc:emergency:cap:1.2', 'cap'],
  ['urn:oasis:names:tc:emergency:cap:1.1', 'cap'],
  ['www.incident.com/cap/1.0', 'cap'],
]);

/** Our prefix for each of the document's, in one element and in those around it. */
export interface Scope {
  prefixes: Map<string, string>;
  outer?: Scope;
}

export function scopeOf(attributes: Record<string, string>, outer: Scope): Scope {
  const prefixes = new Map<string, string>();
  for (const [name, namespace] of Object.entries(attributes)) {
    if (!/^xmlns(:|$)/.test(name)) continue;
    const written = name.slice('xmlns:'.length);
    prefixes.set(
      written,
      PREFIXES.get(namespace.toLowerCase().replace(/^https?:\/\/|[/#]$/g, '')) ?? written,
    );
  }
  return prefixes.size > 0 ? { prefixes, outer } : outer;
}

/** A prefix that is undeclared, or bound to a namespace that we don't know, stays as written. */
export function standardTag(tag: string, scope: Scope): string {
  const colon = tag.indexOf(':');
  const prefix = standardPrefix(tag.slice(0, Math.max(colon, 0)), scope);
  const local = tag.slice(colon + 1);
  return prefix ? `${prefix}:${local}` : local;
}

function standardPrefix(written: string, scope: Scope | undefined): string {
  if (!scope) return written;
  return scope.prefixes.get(written) ?? standardPrefix(written, scope.outer);
}
