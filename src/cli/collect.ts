import { Command } from 'commander';
import {
  createDefaultSources,
  isScheduled,
  listSources,
  runSourceNow,
} from '#server/features/collector/index.ts';
import type { Portal } from '#server/platform/portal.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { oneLine } from '#shared/text.ts';
import { withPlatform } from './with-platform.ts';

export function collectCommand(): Command {
  return new Command('collect')
    .description('collect the sources now; fails if any of them does')
    .argument('[source]', 'only the sources with this name, id or kind')
    .action((wanted: string | undefined) => withPlatform((platform) => collectNow(platform, wanted)));
}

async function collectNow(platform: Portal, wanted: string | undefined): Promise<void> {
  await createDefaultSources(platform);
  const all = await listSources(platform.db);
  const chosen = wanted
    ? all.filter(({ id, name, kind }) => [id, name.toLowerCase(), kind].includes(wanted.toLowerCase()))
    : all.filter(isScheduled);
  if (wanted && chosen.length === 0) {
    throw new Error(
      `There is no source "${wanted}". There are: ${all.map(({ name }) => name).join(', ') || 'none'}.`,
    );
  }
  if (chosen.length === 0) console.log('There are no sources.');

  let failures = 0;
  for (const source of chosen) {
    try {
      const { status, read, added, updated, skipped, error, warnings } = await runSourceNow(platform, source);
      const outcome = error ?? `${read} read, ${added} added, ${updated} updated, ${skipped} skipped`;
      // `oneLine` removes control characters, which a publisher could use to take over the terminal.
      console.log([`${source.name}: ${status}. ${outcome}`, ...warnings].map(oneLine).join('\n  '));
      if (error) failures++;
    } catch (error) {
      // The server is collecting it at this moment, which is what was asked for.
      if (!(error instanceof Refusal && error.code === 'conflict')) throw error;
      console.log(error.message);
    }
  }
  if (failures > 0) throw new Error(`${failures} of ${chosen.length} sources failed.`);
}
