import type { Db } from '../engine.ts';

export async function createBriefs(_db: Db): Promise<void> {}
