import type { IndicatorType } from '#shared/api/mentions.ts';
import { titleCase } from '#shared/text.ts';

const INDICATOR_LABELS: Record<IndicatorType, string> = {
  ipv4: 'IPv4',
  ipv6: 'IPv6',
  domain: 'Domain',
  url: 'URL',
  email: 'Email',
  md5: 'MD5',
  sha1: 'SHA-1',
  sha256: 'SHA-256',
};

export function indicatorLabel({ type, value }: { type: IndicatorType; value: string }): string {
  const isNetwork = type.startsWith('ip') && value.includes('/');
  return isNetwork ? `${INDICATOR_LABELS[type]} network` : INDICATOR_LABELS[type];
}

/** Cut, not rounded: a score below 1 must not read as a certainty. */
export const percent = new Intl.NumberFormat('en-GB', {
  style: 'percent',
  maximumSignificantDigits: 3,
  roundingMode: 'trunc',
});

export function tacticName(tactic: string): string {
  return titleCase(tactic).replace(' And ', ' and ');
}
