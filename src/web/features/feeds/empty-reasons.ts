import type { SourceStatus } from '#shared/api/feeds.ts';
import type { Portal } from '#shared/api/portal.ts';

const names = new Intl.ListFormat('en-GB');

/** Why a feed holds nothing, in sentences. */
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

  const failing = sources.filter(({ state }) => state === 'failing');
  reasons.push(
    ...failing.map(({ name, lastError }) => `${name} is failing: ${lastError ?? 'no reason was given.'}`),
  );

  if (sources.length > waiting.length + failing.length) reasons.push('The last collection brought no items.');
  return reasons;
}
