import { audit } from '#server/platform/audit.ts';
import { countRows, type Db, exclusively, keepStored, pluck } from '#server/platform/db.ts';
import { randomId } from '#server/platform/ids.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import { type ListedAddress, LONGEST_MAILING_LIST } from '#shared/api/mailing-list.ts';

/** Who is mailed each issue, by address. */
export async function readMailingList(db: Db): Promise<ListedAddress[]> {
  const rows = await db
    .selectFrom('mailing_list')
    .leftJoin('users', 'users.email', 'mailing_list.email')
    .selectAll('mailing_list')
    .select('users.disabled')
    .orderBy('mailing_list.email')
    .execute();
  return rows.map(({ disabled, ...listed }) => ({ ...listed, account: accountOf(disabled) }));
}

function accountOf(disabled: number | null): ListedAddress['account'] {
  if (disabled === null) return 'none';
  return disabled ? 'disabled' : 'active';
}

/** An address that is there already stays as it is, so a repeat changes nothing. */
export function addToMailingList(db: Db, emails: string[], addedBy: string): Promise<void> {
  return exclusively(db, 'mailing list', async (trx) => {
    const rows = emails.map((email) => ({ id: randomId(), email, addedAt: timestamp(), addedBy }));
    const added = await pluck(
      trx.insertInto('mailing_list').values(rows).onConflict(keepStored).returning('email'),
    );
    if ((await countRows(trx.selectFrom('mailing_list'))) > LONGEST_MAILING_LIST) {
      throw new Refusal(
        'invalid',
        `The list holds at most ${LONGEST_MAILING_LIST} addresses. None was added.`,
      );
    }
    for (const target of added) {
      await audit(trx, { area: 'admin', action: "Added to the briefs' mailing list", target });
    }
  });
}

export function removeFromMailingList(db: Db, id: string): Promise<void> {
  return db.transaction().execute(async (trx) => {
    const [target] = await pluck(trx.deleteFrom('mailing_list').where('id', '=', id).returning('email'));
    if (target) await audit(trx, { area: 'admin', action: "Removed from the briefs' mailing list", target });
  });
}
