import type { AnyWatch } from '#shared/api/watches.ts';
import { countryName } from '#shared/countries/countries.ts';
import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';
import { otherNamesOf, watchName } from '#shared/watch-name.ts';

/** Whether each text is in the watch's name, other names, domain, people or countries, whatever its case and accents. */
export function holdsTexts(any: AnyWatch, texts: readonly string[]): boolean {
  const held = fold([watchName(any), ...detailsOf(any)].join('\n'));
  return texts.every((text) => held.includes(fold(refang(text).trim())));
}

function detailsOf({ collection, watch }: AnyWatch): (string | null | undefined)[] {
  switch (collection) {
    case 'sites':
      return [watch.people, watch.country && countryName(watch.country)];
    case 'trips':
      return [watch.contact, ...watch.legs.map(({ country }) => country && countryName(country))];
    case 'suppliers':
      return [watch.domain, ...watch.otherNames];
    case 'products':
      return otherNamesOf(watch);
    default:
      return [];
  }
}
