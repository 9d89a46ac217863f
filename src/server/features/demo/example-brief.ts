import { randomId } from '#server/platform/ids.ts';
import type { Portal } from '#server/platform/portal.ts';
import type { TextsEdit } from '#shared/api/brief-draft.ts';
import { issueOf } from '#shared/brief-draft.ts';
import { findUserByEmail } from '../accounts/index.ts';
import { addLine, addSuggestions, issueDraft, readDraft, saveTexts } from '../briefs/index.ts';
import { DEMO_ACCOUNTS } from './accounts.ts';

const JUDGEMENTS = [
  'Our remote access is the likeliest way in: the flaw in Corvane Gateway VPN is being exploited, and a ransomware group is using it against freight firms. (example)',
  'Flooding will probably slow deliveries from the Ayutthaya plant for a week. The plant itself is dry. (example)',
  'Shipping through the Kessary Strait will very likely stay dearer this quarter, but we expect no closure. (example)',
];

/** By words of a line's headline. */
const COMMENTS: Record<string, string> = {
  'River floods': 'Shifts are being moved to daylight. Stock at Le Havre covers ten days of orders.',
  Corvane: 'Patching comes before all other work this week. We have found no sign of entry.',
  Alderquay: 'They carry a fifth of our European freight. We have asked what data of ours they hold.',
  'invoice portal': 'Two of our finance staff got such a mail. Neither signed in.',
};

/** An issue, and the start of the next draft. It comes last, so that it can tell of the other examples. */
export async function addExampleBrief(portal: Portal): Promise<void> {
  const { db } = portal;
  const analyst = await findUserByEmail(db, DEMO_ACCOUNTS.user);
  if (!analyst) return;
  const write = (changes: TextsEdit['changes']): Promise<unknown> =>
    saveTexts(db, analyst.id, { formId: 'example', changes });

  await addSuggestions(db, true);
  const { lines, from } = await readDraft(db, analyst);
  const comments = Object.entries(COMMENTS).flatMap(([words, comment]) => {
    const line = lines.find(({ title, isIn }) => isIn && title.includes(words));
    return line ? [[`comment:${line.id}`, `${comment} (example)`]] : [];
  });
  await write({ judgements: JUDGEMENTS.join('\n'), ...Object.fromEntries(comments) });
  const draft = await readDraft(db, analyst);
  await issueDraft(db, analyst, randomId(), issueOf(draft, draft.texts));

  await addLine(portal, analyst.name, { kind: 'entity', type: 'actor', value: 'Paper Moth' });
  await write({
    since: from.slice(0, 10),
    judgements: 'Paper Moth will probably go on attacking freight firms, and so our suppliers. (example)',
  });
}
