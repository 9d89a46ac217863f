import type { Config } from './config/config.ts';
import type { Db } from './database/engine.ts';
import { openDatabase } from './database/open.ts';
import { createLog, type Log } from './log.ts';
import { createOutbound, type Outbound } from './outbound/outbound.ts';

/** What features are given to work with. The server and each command open one. */
export interface Platform {
  config: Config;
  db: Db;
  log: Log;
  outbound: Outbound;
}

export async function openPlatform(config: Config): Promise<Platform> {
  const log = createLog(config.logLevel);
  return { config, log, db: await openDatabase(config, log), outbound: createOutbound(config) };
}

export async function closePlatform({ db, outbound }: Platform): Promise<void> {
  await outbound.close();
  await db.destroy();
}
