import type { SeverityLevel } from '#shared/feeds/events.ts';

/** Those of the printed sheet, for the Word file and the mail. */
export const COLOURS = {
  text: '#111c2e',
  ink: '#12305c',
  accent: '#1456a8',
  dimmed: '#55637a',
  line: '#dde3ec',
  panel: '#eef3fb',
  column: '#b4c8e6',
  urgent: '#c92a2a',
} as const;

export const LEVEL_COLOURS: Record<SeverityLevel, { text: string; fill: string }> = {
  minor: { text: COLOURS.dimmed, fill: '#f3f5f9' },
  moderate: { text: COLOURS.accent, fill: '#e5eefc' },
  severe: { text: '#7a4a00', fill: '#fdf0d5' },
  extreme: { text: '#ffffff', fill: COLOURS.urgent },
};
