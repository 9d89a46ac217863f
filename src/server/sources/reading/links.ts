import { webLink } from '#shared/web-link.ts';

export function absoluteAddress(address: string, base: string): string | null {
  const trimmed = address.trim();
  if (trimmed === '') return null;
  if (URL.canParse(trimmed, base)) return new URL(trimmed, base).href;
  return URL.canParse(trimmed) ? new URL(trimmed).href : null;
}

/** The absolute address, if it is safe to offer as a link. */
export function readLink(address: string, base: string): string | null {
  return webLink(absoluteAddress(address.replace(/^\s*(?=www\.)/i, 'https://'), base));
}
