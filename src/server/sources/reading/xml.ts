import { Parser } from 'htmlparser2';
import { UnreadableReply } from '../source-kind.ts';
import { absoluteAddress } from './links.ts';
import { entityDecoder } from './xml-entities.ts';
import { type Scope, scopeOf, standardTag } from './xml-names.ts';

export interface XmlElement {
  /** In lower case, with the prefix that xml-names.ts gives its namespace. */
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
