import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { randomId } from '../platform/ids.ts';

const POSTGRES = process.env.TEST_DATABASE_URL;

export const ON_POSTGRES: boolean = Boolean(POSTGRES);

export interface Storage {
  /** The settings that point the product at it. */
  environment: { WATCHFLOOR_DATA: string; DATABASE_URL: string };
  remove(): Promise<void>;
}

interface Wanted {
  /** A storage that no server has open. Without one, the new storage is empty. */
  copyOf?: Storage['environment'] | undefined;
  /** The PostgreSQL server, or an empty text for SQLite. */
  postgres?: string | undefined;
}

/** A data folder, and a database of its own when the tests run on PostgreSQL. */
export async function createStorage({ copyOf, postgres = POSTGRES }: Wanted = {}): Promise<Storage> {
  async function run(statement: string): Promise<void> {
    if (!postgres) return;
    const client = new pg.Client(postgres);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }

  const folder = await mkdtemp(join(tmpdir(), 'watchfloor-test-'));
  if (copyOf) await cp(copyOf.WATCHFLOOR_DATA, folder, { recursive: true });
  const name = `watchfloor_test_${randomId()}`;
  const template = copyOf?.DATABASE_URL ? `template ${new URL(copyOf.DATABASE_URL).pathname.slice(1)}` : '';
  await run(`create database ${name} ${template}`);
  return {
    environment: { WATCHFLOOR_DATA: folder, DATABASE_URL: postgres ? addressOf(postgres, name) : '' },
    async remove() {
      // Only a superuser may force autovacuum out, and a plain drop asks it to leave.
      await run(`drop database ${name} with (force)`).catch(() => run(`drop database ${name}`));
      await rm(folder, { recursive: true });
    },
  };
}

function addressOf(server: string, database: string): string {
  const url = new URL(server);
  url.pathname = database;
  return url.href;
}
