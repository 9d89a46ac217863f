import { Refusal } from '#server/platform/refusal.ts';
import { countryAt, standingOf } from '#shared/countries/country-at.ts';
import { stateOf } from '#shared/countries/read-country.ts';
import { distanceKm, type Position } from '#shared/distance.ts';
import type { Fields } from '#shared/fields.ts';
import { nameKey } from '../../stored-form.ts';
import { checkPosition } from '../layouts/area.ts';
import type { Draft } from '../layouts/layout.ts';
import { byName, gatherBy, hasMistypedName, type Identity } from './identity.ts';
import type { Circumstances, Likeness, Stored } from './pairing.ts';

/** Further off than this, a site of the same name may be another branch. */
const SAME_SITE_KM = 0.5;
const SAME_TOWN_KM = 25;

function positionOf({ latitude, longitude }: Fields): Position | undefined {
  return typeof latitude === 'number' && typeof longitude === 'number' ? { latitude, longitude } : undefined;
}

/** Sites of one name, which agree in something about their positions. */
function byNameAnd(partsOf: (position: Position) => unknown[]): Likeness['keysOf'] {
  return (site) => {
    const position = positionOf(site);
    return position ? partsOf(position).map((part) => `${nameKey(site.name)}\n${part}`) : [];
  };
}

const exactly = byNameAnd(({ latitude, longitude }) => [[latitude, longitude]]);

function isWithin(km: number, position: Position | undefined, stored: Stored): boolean {
  const other = positionOf(stored);
  return position !== undefined && other !== undefined && distanceKm(position, other) <= km;
}

const isSameSite = ({ fields }: Draft, stored: Stored): boolean =>
  isWithin(SAME_SITE_KM, positionOf(fields), stored);
const isInOtherTown = ({ fields }: Draft, stored: Stored): boolean =>
  !isWithin(SAME_TOWN_KM, positionOf(fields), stored);

/** London, Canada for London, UK: the stored site is at a city of the name that the row gives. */
function isAtNamesake(draft: Draft, stored: Stored, { gazetteer }: Circumstances): boolean {
  const city = draft.cells.city?.split(/[,(]/)[0];
  return (
    city !== undefined &&
    isInOtherTown(draft, stored) &&
    gazetteer.named(city).some((place) => isWithin(SAME_TOWN_KM, place, stored))
  );
}

/** The API, and release 0.1.0's import, take a position that is not in the site's country. */
function isMisplaced(stored: Stored): boolean {
  const position = positionOf(stored);
  const isMeant = (code: string): boolean => stored.country === code || stored.country === stateOf(code);
  return Boolean(stored.country && position && !standingOf(position, isMeant));
}

function countryOf(site: Fields): unknown {
  const position = positionOf(site);
  return site.country ?? (position && countryAt(position));
}

export const siteIdentity: Identity = {
  namedBy: ['name'],
  gather: ({ drafts }, stored) =>
    gatherBy(
      drafts,
      stored,
      ['name'],
      ({ fields }) => exactly(fields)[0] ?? `${byName(fields)}\n${fields.country}`,
    ),

  likenesses: [
    { keysOf: exactly, takesFirst: true },
    // Tells the branches of a chain apart, which all have one name.
    {
      keysOf: byNameAnd(({ latitude, longitude }) => [[latitude.toFixed(1), longitude.toFixed(1)]]),
      holds: isSameSite,
      warns: true,
    },
    // A sign or the order was mended, and then one of the two numbers.
    { keysOf: byNameAnd(({ latitude, longitude }) => [[Math.abs(latitude), Math.abs(longitude)].sort()]) },
    {
      keysOf: byNameAnd(({ latitude, longitude }) => [`north ${latitude}`, `east ${longitude}`]),
      holds: isInOtherTown,
      warns: true,
    },
    { keysOf: byName, holds: isSameSite, warns: true },
    { keysOf: byName, holds: isAtNamesake, warns: true },
    {
      keysOf: byName,
      holds: ({ fields }, stored) => fields.country === stored.country && isMisplaced(stored),
    },
    // A row without a place changes the other details.
    {
      keysOf: byName,
      holds: ({ fields }, stored) => !positionOf(fields) && fields.country === stored.country,
    },
    { keysOf: byName, holds: ({ fields }) => !positionOf(fields) },
    {
      keysOf: ({ latitude, longitude }) => [`${latitude} ${longitude}`],
      holds: hasMistypedName,
      renames: true,
      warns: true,
    },
    {
      keysOf: byName,
      doubt: ({ fields }, stored) => ({
        reason: 'It has the same name, at another place.',
        // Firms have a "Head office" in each country, but within one it is as likely to have moved.
        unanswered: countryOf(fields) === stored.country ? 'skip' : 'add',
      }),
    },
  ],

  revise({ fields }, before) {
    const [position, stored] = [positionOf(fields), before && positionOf(before)];
    if (position) return stored && distanceKm(position, stored) > 0 ? { country: null, ...fields } : fields;
    if (!stored) throw new Refusal('invalid', 'A site needs a city, or a latitude and a longitude.');
    if (typeof fields.country === 'string') checkPosition(stored, fields.country);
    return fields;
  },
};
