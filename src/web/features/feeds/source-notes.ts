import type { SourceStatus } from '#shared/api/feeds.ts';
import type { Portal } from '#shared/api/portal.ts';

/** With the network down every source fails, and their reasons would push the feed off the screen. */
const MOST_EXPLAINED = 3;

/** Sentences that say why a feed may be missing items. Empty if its sources are healthy. */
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

const ANSWERING: SourceStatus['state'][] = ['ok', 'unchanged', 'empty'];
const names = new Intl.ListFormat('en-GB');

/** Sentences that say why a feed is empty. `sourceWarnings` covers failing and stale sources. */
export function emptyReasons(
  sources: SourceStatus[],
  { offline, demo }: Pick<Portal, 'offline' | 'demo'>,
): string[] {
  if (demo) return ['The demo collects nothing.'];

  const reasons: string[] = [];
  if (offline)
    reasons.push(
      'This portal runs offline, so it collects only from hosts that an administrator has allowed.',
    );
  if (sources.length === 0) reasons.push('No source is set up for this feed.');

  const waiting = sources.filter(({ state }) => state === 'waiting').map(({ name }) => name);
  if (waiting.length > 0) {
    reasons.push(
      `Waiting for the first collection from ${names.format(waiting)}. This page fills by itself.`,
    );
  }

  if (sources.some(({ state }) => ANSWERING.includes(state)))
    reasons.push('The last collection brought no items.');
  return reasons;
}
