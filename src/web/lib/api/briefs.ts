import type { AddedLine, LineSubject } from '#shared/api/brief-draft.ts';
import type { BriefIssue } from '#shared/api/brief-issues.ts';
import { at, get, post } from './request.ts';

/** Not a part of `api`, which every visitor loads. */
export const briefsApi = {
  issue: (number: number | string): Promise<BriefIssue> => get(at`/briefs/${number}`),
  addLine: (subject: LineSubject): Promise<AddedLine> => post('/brief-draft/lines', subject),
};
