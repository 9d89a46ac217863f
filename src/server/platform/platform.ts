import { setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import type { Config } from './config/config.ts';
import { storedSecret } from './data-folder.ts';
import { readProductName } from './database/admin-settings.ts';
import { openDatabase } from './database/open.ts';
import type { Db } from './db.ts';
import { createLog, type Log } from './log.ts';
import { createMail, type Mail } from './mail.ts';
import { createOutbound, type Outbound } from './outbound/outbound.ts';
import { SECOND } from './time.ts';

/** Node gives up on each of a host's addresses after 250 ms, which a distant host can't meet (nodejs/node#54359). */
const CONNECTION_ATTEMPT_MS = 2 * SECOND;

/** What features are given to work with. The server and each command open one. */
export interface Platform {
  config: Config;
  db: Db;
  log: Log;
  outbound: Outbound;
  /** Null when `SMTP_URL` is not set. */
  mail: Mail | null;
  /** What every key derives from. It is read on demand, so a command that needs none creates none. */
  secret(): string;
  /** Where the links in messages lead: the public address, or else the one that the server listens on. */
  portalUrl(): string;
}

export async function openPlatform(
  config: Config,
  localUrl = (): string => `http://localhost:${config.port}`,
): Promise<Platform> {
  // For the whole process, so that it also holds for the database, the mail server and a proxy.
  setDefaultAutoSelectFamilyAttemptTimeout(CONNECTION_ATTEMPT_MS);
  const log = createLog(config.logLevel);
  let { secret } = config;
  const db = await openDatabase(config, log);
  return {
    config,
    log,
    db,
    outbound: createOutbound(config),
    mail: createMail(config.smtp, () => readProductName(db, config)),
    portalUrl: () => config.publicUrl ?? localUrl(),
    secret() {
      secret ??= storedSecret(config.dataFolder);
      return secret;
    },
  };
}

export async function closePlatform({ db, outbound }: Platform): Promise<void> {
  await outbound.close();
  await db.destroy();
}
