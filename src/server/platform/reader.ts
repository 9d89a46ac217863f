import type { Role } from '#shared/api/session.ts';
import type { Tlp } from '#shared/tlp.ts';

/**
 * For whom something is read: a person, or a token, channel or model with a ceiling. Every query on articles, items,
 * watches and alerts starts from a function that requires one. A request's caller is a reader.
 */
export interface Reader {
  /** Nothing marked above it is returned. */
  ceiling: Tlp;
  /** The account of the person who reads, or whose token does. Channels have none. */
  id?: string;
  /** Only an admin is shown the alerts about sources. */
  role?: Role;
  /** Leaves drafts out. */
  publishedOnly?: boolean;
}

/** Reads everything. It is for the portal's own work, such as matching and indexing, and never for a reply. */
export const THE_PORTAL: Reader = { ceiling: 'RED', role: 'admin' };

/** For counting what a ceiling withholds, which briefs and messages say. Never show what is read with it. */
export function withoutCeiling(reader: Reader): Reader {
  return { ...reader, ceiling: THE_PORTAL.ceiling };
}

/** Readers with the same key see the same, so they may share what is remembered. */
export function readerKey({ ceiling, role, publishedOnly = false }: Reader): string {
  return `${ceiling} ${role} ${publishedOnly}`;
}
