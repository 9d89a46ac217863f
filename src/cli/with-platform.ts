import { actingAs } from '#server/platform/audit.ts';
import { readConfig } from '#server/platform/config/config.ts';
import { closePlatform, openPlatform } from '#server/platform/platform.ts';
import type { Portal } from '#server/platform/portal.ts';
import { withReactions } from '#server/reactions.ts';

/** Commands work on the database directly, so they work whether or not a server is running on it. */
export async function withPlatform(work: (platform: Portal) => Promise<void>): Promise<void> {
  const platform = await openPlatform(readConfig());
  try {
    await fromCommandLine(() => work(withReactions(platform)));
  } finally {
    await closePlatform(platform);
  }
}

/** The audit record attributes what `work` does to the command line. */
export function fromCommandLine<Result>(work: () => Result): Result {
  return actingAs({ who: 'command line', address: '' }, work);
}
