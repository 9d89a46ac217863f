import type { SourceStatus } from '#shared/api/feeds.ts';

/** With the network down every source fails, and their reasons would push the feed off the screen. */
const MOST_EXPLAINED = 3;

/** Why a feed may be missing items, in sentences. None means that it can be trusted. */
export function sourceWarnings(sources: SourceStatus[]): string[] {
  if (sources.length > 0 && sources.every(({ state }) => state === 'paused')) {
    return ['Every source of this feed is paused.'];
  }
  const troubled = sources.filter(({ problem }) => problem !== null);
  const warnings = troubled
    .slice(0, MOST_EXPLAINED)
    .map(({ name, state, problem }) => `${name} is ${state}. ${problem}`);
  const others = troubled.slice(MOST_EXPLAINED).map(({ name }) => name);
  return others.length > 0 ? [...warnings, `Also not updating: ${others.join(', ')}.`] : warnings;
}
