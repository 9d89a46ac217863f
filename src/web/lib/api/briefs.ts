import type {
  AddedLine,
  BriefDraft,
  DraftTexts,
  LineMove,
  LineSubject,
  Suggested,
} from '#shared/api/brief-draft.ts';
import type { BriefIssue, IssueSummary } from '#shared/api/brief-issues.ts';
import type { Page } from '#shared/api/replies.ts';
import { at, get, post, type Range, request, unlessGone } from './request.ts';

/** Not a part of `api`, which every visitor loads. */
export const briefsApi = {
  issue: (number: number | string): Promise<BriefIssue> => get(at`/briefs/${number}`),
  issues: (range: Range): Promise<Page<IssueSummary>> => get('/briefs', range),
  issueDraft: (seen: BriefIssue, key: string): Promise<BriefIssue> => post('/briefs', seen, { key }),
  withdraw: (number: number): Promise<void> => request('DELETE', at`/briefs/${number}`).catch(unlessGone),
  draft: (): Promise<BriefDraft> => get('/brief-draft'),
  saveTexts: (body: {
    formId: string;
    version: number;
    changes: Partial<DraftTexts>;
  }): Promise<BriefDraft['texts']> => request('PATCH', '/brief-draft', { body, keepalive: true }),
  moveLine: (id: string, body: LineMove): Promise<void> =>
    request('PATCH', at`/brief-draft/lines/${id}`, { body }),
  suggest: (isFirst: boolean): Promise<Suggested> => post('/brief-draft/suggestions', { isFirst }),
  addLine: (subject: LineSubject): Promise<AddedLine> => post('/brief-draft/lines', subject),
};
