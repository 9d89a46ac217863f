import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';

/** The query as typed and with its indicators refanged, both folded. The index holds each text in both ways too. */
export function needlesOf(query: string): string[] {
  return [...new Set([fold(query).trim(), fold(refang(query)).trim()])].filter(Boolean);
}
