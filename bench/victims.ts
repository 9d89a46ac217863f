import { existsSync } from 'node:fs';
import { capturePath, readCapture } from '#server/testing/captures.ts';
import { bodyOf, type Portal } from './harness.ts';
import { inventedCompany } from './invented-text.ts';

const CAPTURE = 'sources/ransomwatch/posts-2024-04-23.json';
const VICTIMS = 11_000;

/** The real list where the captures are at hand, and an invented one otherwise. */
export function victimPosts(): { post_title: string }[] {
  if (existsSync(capturePath(CAPTURE))) return JSON.parse(readCapture(CAPTURE).toString());
  return Array.from({ length: VICTIMS }, (_, index) => ({
    post_title: inventedCompany(10_000 + index),
    group_name: `group ${index % 50}`,
    discovered: '2024-04-23 12:00:00',
  }));
}

export async function uploadVictims({ admin }: Portal, file: string): Promise<void> {
  const { id } = bodyOf(await admin.post('/api/sources', { name: 'Victims', kind: 'ransomlook', url: null }));
  const { added } = bodyOf(await admin.post(`/api/sources/${id}/upload`, file));
  if (!(added >= VICTIMS)) throw new Error(`Only ${added} victims were stored.`);
}
