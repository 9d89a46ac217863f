import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/db.ts';
import { changesToApply } from '#server/platform/edits/edits.ts';
import { Refusal, refuseField } from '#server/platform/refusal.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';
import type { DraftTexts, TextsEdit } from '#shared/api/brief-draft.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { changeDraft, DRAFT, type StoredDraft, type StoredLine } from './store.ts';

/** The editor saves every second or so, which would flood the audit record. */
const AUDITED_EVERY = 15 * MINUTE;
const MOST_REFUSED = 50;

/** Undefined for a text of the draft as a whole. */
function lineOf({ lines }: StoredDraft, name: string, value: unknown): StoredLine | undefined {
  if (Object.hasOwn(DRAFT.words, name)) return undefined;
  const line = lines.find(({ id }) => name === `${typeof value === 'string' ? 'comment' : 'wording'}:${id}`);
  return line ?? refuseField(name, 'is not a text of any line in the draft');
}

async function apply(
  trx: Db,
  draft: StoredDraft,
  userId: string,
  changes: Partial<TextsEdit['changes']>,
): Promise<void> {
  for (const [name, value] of Object.entries(changes)) {
    const line = lineOf(draft, name, value);
    // It was issued while this was being typed. Back in the draft, the text is seen again.
    if (line?.state === 'past') Object.assign(line, { state: 'in', at: timestamp() });
  }
  const isAudited = (draft.auditedAt[userId] ?? '') > timestamp(-AUDITED_EVERY);
  if (changes.tlp || (!isAudited && Object.keys(changes).length > 0)) {
    const target = changes.tlp && `Marking: TLP:${draft.texts.tlp} → TLP:${changes.tlp}`;
    await audit(trx, { area: DRAFT.area, action: `Changed ${DRAFT.noun}`, target });
    draft.auditedAt[userId] = timestamp();
  }
  Object.assign(draft.texts, changes);
}

/** Changes that clash are refused, but kept for their writer, who may close the tab before choosing. */
export async function saveTexts(
  db: Db,
  userId: string,
  { formId, version, changes }: TextsEdit,
): Promise<Versioned<DraftTexts>> {
  const saved = await changeDraft(db, async (trx, draft) => {
    draft.refused = draft.refused.filter((kept) => kept.formId !== formId || kept.userId !== userId);
    const merged = await changesToApply(trx, DRAFT, draft, Object.assign({ version }, changes)).catch(
      asClash,
    );
    if (merged instanceof Refusal) {
      draft.refused = [{ userId, formId, at: timestamp(), changes }, ...draft.refused].slice(0, MOST_REFUSED);
      return merged;
    }
    await apply(trx, draft, userId, merged);
    return draft.texts;
  });
  if (saved.result instanceof Refusal) throw saved.result;
  return { ...saved.result, version: saved.version };
}

function asClash(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}
