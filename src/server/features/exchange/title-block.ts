import type { Article } from '#shared/api/articles.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';

export function titleOf({ title }: Article): string {
  return title?.trim() || 'Untitled';
}

export function markingOf({ tlp = DEFAULT_TLP }: Article): string {
  return `TLP:${tlp}`;
}
