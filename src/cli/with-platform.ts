import { readConfig } from '#server/platform/config/config.ts';
import { closePlatform, openPlatform } from '#server/platform/platform.ts';
import type { Portal } from '#server/platform/portal.ts';
import { withReactions } from '#server/reactions.ts';
import { fromCommandLine } from './command-line.ts';

/** Commands work on the database directly, so they work whether or not a server is running on it. */
export async function withPlatform(work: (platform: Portal) => Promise<void>): Promise<void> {
  const platform = await openPlatform(readConfig());
  try {
    await fromCommandLine(() => work(withReactions(platform)));
  } finally {
    await closePlatform(platform);
  }
}
