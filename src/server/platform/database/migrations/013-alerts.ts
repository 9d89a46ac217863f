import type { Db } from '../engine.ts';

export async function reviseAlerts(_db: Db): Promise<void> {}
