import { decodeHTMLStrict } from 'entities';
import { Parser } from 'htmlparser2';
import { UnreadableReply } from '../source-kind.ts';
import { absoluteAddress } from './links.ts';

export interface XmlElement {
  /** In lower case, with the prefix that `PREFIXES` gives its namespace. */
  name: string;
  /** Their names are in lower case. */
  attributes: Record<string, string>;
  children: (XmlElement | string)[];
  /** What relative addresses in the element are resolved against. */
  base: string;
}

const DEEPEST_NESTING = 500;
const FIRST_TAG = /<!--[\s\S]*?(?:-->|$)|<(!doctype|[\p{L}_])/giu;
const DOCUMENT_TYPE = /^<!doctype[^[>]*(?:\[[\s\S]*?\]\s*)?>/i;
const STRAY_BRACKET = /<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<(?![\p{L}_/!?])/gu;

/** The root element. Forgives what feeds often get wrong (a bare & or <, an unclosed tag), but not a missing end. */
export function readXml(text: string, address: string): XmlElement {
  const { documentType, body } = splitProlog(text);
  const decode = entityDecoder(documentType);
  const document: XmlElement = { name: '', attributes: {}, children: [], base: address };
  const top = { element: document, scope: { prefixes: new Map() } };
  const open: { element: XmlElement; scope: Scope }[] = [];
  let inCdata = false;

  const parser = new Parser(
    {
      onopentag(tag, written) {
        if (open.length > DEEPEST_NESTING) throw new UnreadableReply("The reply's XML is nested too deeply.");
        const parent = open.at(-1) ?? top;
        const attributes = Object.fromEntries(
          Object.entries(written).map(([name, value]) => [name, decode(value)]),
        );
        const scope = scopeOf(attributes, parent.scope);
        const base =
          absoluteAddress(attributes['xml:base'] ?? '', parent.element.base) ?? parent.element.base;
        const element: XmlElement = { name: standardTag(tag, scope), attributes, children: [], base };
        parent.element.children.push(element);
        open.push({ element, scope });
      },
      onclosetag() {
        open.pop();
        // Servers and caches append their own notes after the root.
        if (open.length === 0) parser.pause();
      },
      ontext(part) {
        open.at(-1)?.element.children.push(inCdata ? part : decode(part));
      },
      oncdatastart() {
        inCdata = true;
      },
      oncdataend() {
        inCdata = false;
      },
    },
    { xmlMode: true, decodeEntities: false, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
  // Ending the parser would close whatever is still open, and so hide that the text was cut off.
  parser.write(body.replace(STRAY_BRACKET, (found) => (found === '<' ? '&lt;' : found)));

  const [root] = elementsOf(document);
  if (!root || open.length > 0) throw new UnreadableReply("The reply's XML is cut off or broken.");
  return root;
}

function splitProlog(text: string): { documentType: string; body: string } {
  // A script's warnings are sometimes printed ahead of the declaration.
  const declaration = text.slice(0, 4096).search(/<\?xml\s/);
  const isLate = declaration > 0 && !/<(rss|feed|rdf:|!\[CDATA)/i.test(text.slice(0, declaration));
  const xml = isLate ? text.slice(declaration) : text;
  for (const found of xml.matchAll(FIRST_TAG)) {
    if (found[1] === undefined) continue;
    const rest = xml.slice(found.index);
    const documentType = DOCUMENT_TYPE.exec(rest)?.[0] ?? '';
    return { documentType, body: rest.slice(documentType.length) };
  }
  throw new UnreadableReply('The reply is not XML or JSON.');
}

export function elementsOf(parent: XmlElement): XmlElement[] {
  return parent.children.filter((child) => typeof child !== 'string');
}

/** The children that have one of the names, in the order of the names. */
export function childrenNamed(parent: XmlElement, ...names: string[]): XmlElement[] {
  const elements = elementsOf(parent);
  return names.flatMap((name) => elements.filter((element) => element.name === name));
}

/** The outermost elements, at any depth, that have one of the names. */
export function elementsNamed(root: XmlElement, ...names: string[]): XmlElement[] {
  if (names.includes(root.name)) return [root];
  return elementsOf(root).flatMap((child) => elementsNamed(child, ...names));
}

/** All the text within an element, as written. */
export function textOf(node: XmlElement | string): string {
  return typeof node === 'string' ? node : node.children.map(textOf).join('');
}

/** The trimmed text of the first of the named children that has any, or ''. */
export function childText(parent: XmlElement, ...names: string[]): string {
  const texts = childrenNamed(parent, ...names).map((child) => textOf(child).trim());
  return texts.find(Boolean) ?? '';
}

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
interface Scope {
  prefixes: Map<string, string>;
  outer?: Scope;
}

function scopeOf(attributes: Record<string, string>, outer: Scope): Scope {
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
function standardTag(tag: string, scope: Scope): string {
  const colon = tag.indexOf(':');
  const prefix = standardPrefix(tag.slice(0, Math.max(colon, 0)), scope);
  const local = tag.slice(colon + 1);
  return prefix ? `${prefix}:${local}` : local;
}

function standardPrefix(written: string, scope: Scope | undefined): string {
  if (!scope) return written;
  return scope.prefixes.get(written) ?? standardPrefix(written, scope.outer);
}

const REFERENCE = /&(#?[\w.:-]{1,64});/g;
const DECLARATION = /<!ENTITY\s+([\w.:-]+)\s+(?:"([^"]*)"|'([^']*)')/g;
const MOST_EXPANDED_CHARACTERS = 1_000_000;
const DEEPEST_EXPANSION = 4;

/**
 * Decodes HTML's entities, which feeds use without declaring them, and those that the document type
 * declares. An entity that names a file or an address is never loaded.
 */
function entityDecoder(documentType: string): (text: string) => string {
  const declared = new Map<string | undefined, string | undefined>();
  for (const [, name, doubleQuoted, singleQuoted] of documentType.matchAll(DECLARATION)) {
    declared.set(name, doubleQuoted ?? singleQuoted);
  }
  let expanded = 0;

  function decode(text: string, depth: number): string {
    return text.replace(REFERENCE, (reference, name: string) => {
      const value = declared.get(name);
      if (value === undefined) return decodeHTMLStrict(reference);
      expanded += value.length;
      if (expanded > MOST_EXPANDED_CHARACTERS || depth >= DEEPEST_EXPANSION) {
        throw new UnreadableReply("The reply's XML entities expand to too much text (an entity bomb).");
      }
      return decode(value, depth + 1);
    });
  }
  return (text) => decode(text, 0);
}
