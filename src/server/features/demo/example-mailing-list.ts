import type { Portal } from '#server/platform/portal.ts';
import { addToMailingList } from '../briefs/index.ts';
import { DEMO_ACCOUNTS } from './accounts.ts';

/** The demo has no mail server, so none of them is ever mailed. */
export async function addExampleMailingList({ db, config }: Portal): Promise<void> {
  const emails = ['chair@board.example', 'audit-committee@board.example', DEMO_ACCOUNTS.reader];
  await addToMailingList(db, emails, config.firstAdmin?.email ?? DEMO_ACCOUNTS.user);
}
