import type { ParsedItem } from '../source-kind.ts';

/** Until it is named, a storm goes by its number. */
const NUMBER =
  /^(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|.+teen|twenty.*|thirty.*|invest)$/;

/** Every service knows a tropical storm by its name and year, so their reports become one event. */
export function stormKey(name: string, year: string): string | null {
  const letters = name.toLowerCase().replaceAll('-', '');
  const isNamed =
    /^[a-z]{2,}$/.test(letters) &&
    !NUMBER.test(letters.replace(/(?<=.{3})[ec]$/, '')) &&
    !NUMBER.test(letters);
  return isNamed && year ? `storm:${letters}-${year.slice(-2)}` : null;
}

/** The same in GDACS's RSS, JSON and CAP feeds. A cyclone's `name` is written 'FAUSTO-26'. */
export function gdacsIdentity(type: string, id: string, name: string): Pick<ParsedItem, 'key' | 'aliases'> {
  const key = type && id ? `gdacs:${type}${id}` : '';
  const [, storm = '', year = ''] = /^(.+)-(\d\d)$/.exec(name) ?? [];
  const shared = key && type === 'TC' ? stormKey(storm, year) : null;
  return shared ? { key: shared, aliases: [key] } : { key };
}
