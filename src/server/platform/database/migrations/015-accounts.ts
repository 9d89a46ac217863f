import type { Db } from '../engine.ts';

export async function reviseAccounts(_db: Db): Promise<void> {}
