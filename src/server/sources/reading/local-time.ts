import { fromEpoch, parseDate } from './dates.ts';
import { zoneOffset } from './time-zones.ts';

const ENDS_IN_CLOCK = /(?:^|[ t])\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?(?: ?[ap]m)?$/i;

/** Reads times that are on the clocks of a place, such as 'Australia/Sydney', unless they name a zone. */
export function localTimeReader(timeZone: string): (text: string) => string | null {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });

  function offsetAt(moment: number): number {
    const name = format.formatToParts(moment).find(({ type }) => type === 'timeZoneName');
    return (zoneOffset(name?.value.toLowerCase() ?? '') ?? 0) * 60_000;
  }

  return (text) => {
    const asUtc = parseDate(text);
    if (!asUtc || !ENDS_IN_CLOCK.test(text)) return asUtc;
    const clock = Date.parse(asUtc);
    // Twice, since the first guess can fall on the wrong side of a change of the clocks.
    return fromEpoch(clock - offsetAt(clock - offsetAt(clock)));
  };
}
