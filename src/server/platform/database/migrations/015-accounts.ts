import { sql } from 'kysely';
import type { Db } from '../engine.ts';

export async function reviseAccounts(db: Db): Promise<void> {
  await db.schema.alterTable('credentials').addColumn('withdrawnPassword', 'text').execute();
  await db.schema.alterTable('api_tokens').addColumn('endedBy', 'text').execute();
  for (const name of ['issuedBy', 'requestId']) {
    await db.schema.alterTable('one_time_links').addColumn(name, 'text').execute();
  }
  for (const name of ['closed', 'mailed']) {
    await db.schema
      .alterTable('one_time_links')
      .addColumn(name, 'integer', (column) => column.notNull().defaultTo(0))
      .execute();
  }

  await endTokensOfTheDisabled(db);
  await voidLinksOfFormerAdmins(db);
}

/** Only the audit record knows of an account that has been enabled again since. */
async function endTokensOfTheDisabled(db: Db): Promise<void> {
  const now = new Date().toISOString();
  await sql`
    update api_tokens set "endedBy" = 'disabling', "expiresAt" = ${now}
    where "expiresAt" > ${now} and (
      "userId" in (select id from users where disabled = 1)
      or id in (
        select token.id from audit
        join users on users.email = audit.target
        join api_tokens token on token."userId" = users.id
        where audit.action = 'Disabled an account' and audit.at >= token."createdAt"
      )
    )`.execute(db);
}

async function voidLinksOfFormerAdmins(db: Db): Promise<void> {
  // Until now only the audit record said who had issued a link.
  const issuing = sql`
    select max(seq) from audit
    where (purpose = 'invitation' and action = 'Invited someone' and target = email || ' as ' || role)
      or (purpose = 'password-reset' and action = 'Issued a password reset link' and target = email)`;
  await sql`update one_time_links set "issuedBy" = (select who from audit where seq = (${issuing}))`.execute(
    db,
  );
  await sql`
    update one_time_links set closed = 1
    where "issuedBy" in (select email from users where role <> 'admin' or disabled = 1)
      or (${issuing}) < (
        select max(seq) from audit
        where (action = 'Disabled an account' and target = "issuedBy")
          or (action = 'Changed a role' and target = "issuedBy" || ' to user')
      )`.execute(db);
}
