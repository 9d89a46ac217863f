import { decodeHTMLStrict } from 'entities';
import { UnreadableReply } from '../source-kind.ts';

const REFERENCE = /&(#?[\w.:-]{1,64});/g;
const DECLARATION = /<!ENTITY\s+([\w.:-]+)\s+(?:"([^"]*)"|'([^']*)')/g;
const MOST_EXPANDED_CHARACTERS = 1_000_000;
const DEEPEST_EXPANSION = 4;

/**
 * Decodes HTML's entities, which feeds use without declaring them, and those that the document type
 * declares. An entity that names a file or an address is never loaded.
 */
export function entityDecoder(documentType: string): (text: string) => string {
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
