import { linkKey } from '../web-link.ts';

interface Addressed {
  /** Absent while the source is being added. */
  id?: string;
  url: string | null;
}

/** Says of a source which of the others has its address, however that is written. */
export function addressWarnings(
  sources: readonly (Addressed & { name: string })[],
): (source: Addressed) => string | null {
  const keyOf = ({ url }: Addressed): string | null => (url && URL.canParse(url) ? linkKey(url) : null);
  const holders = new Map<string | null, (typeof sources)[number][]>();
  for (const source of sources) {
    const key = keyOf(source);
    // Of two, one is always another source.
    if (key) holders.set(key, [...(holders.get(key) ?? []), source].slice(0, 2));
  }

  return (source) => {
    const other = holders.get(keyOf(source))?.find(({ id }) => id !== source.id);
    return other ? `This address is also collected as ${other.name}.` : null;
  };
}
