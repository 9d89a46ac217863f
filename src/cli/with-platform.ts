import { readConfig } from '#server/platform/config/config.ts';
import { closePlatform, openPlatform, type Platform } from '#server/platform/platform.ts';

/** Commands work on the database directly, so they work whether or not a server is running on it. */
export async function withPlatform(work: (platform: Platform) => Promise<void>): Promise<void> {
  const platform = await openPlatform(readConfig());
  try {
    await work(platform);
  } finally {
    await closePlatform(platform);
  }
}
