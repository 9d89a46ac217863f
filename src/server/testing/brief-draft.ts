import type { BriefDraft } from '#shared/api/brief-draft.ts';
import type { BriefIssue } from '#shared/api/brief-issues.ts';
import { issueOf } from '#shared/brief-draft.ts';
import type { Client } from './client.ts';

export async function readDraft(writer: Client): Promise<BriefDraft> {
  return (await writer.get('/api/brief-draft')).body;
}

/** What the editor would show, and send to be issued. */
export async function previewOf(writer: Client): Promise<BriefIssue> {
  const draft = await readDraft(writer);
  return issueOf(draft, draft.texts);
}
