import type { IndicatorType } from '#shared/api/mentions.ts';
import { titleCase } from '#shared/text.ts';

export const INDICATOR_LABELS: Record<IndicatorType, string> = {
  ipv4: 'IPv4',
  ipv6: 'IPv6',
  domain: 'Domain',
  url: 'URL',
  email: 'Email',
  md5: 'MD5',
  sha1: 'SHA-1',
  sha256: 'SHA-256',
};

/** Cut, not rounded: a score below 1 must not read as a certainty. */
export const percent = new Intl.NumberFormat('en-GB', {
  style: 'percent',
  maximumSignificantDigits: 3,
  roundingMode: 'trunc',
});

export function tacticName(tactic: string): string {
  return titleCase(tactic).replace(' And ', ' and ');
}
