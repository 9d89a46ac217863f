import { type Example, exampleIdentity, exampleLink, hoursBefore, scatter } from './example.ts';

const SPAN_HOURS = 12 * 7 * 24;

/** Most active first. */
const GROUPS = [
  'paper moth',
  'cinder lock',
  'hollow tide',
  'gravel fox',
  'ninth ledger',
  'pale orchard',
  'tin viper',
];

const NAMES = [
  'Alderquay',
  'Brindlemere',
  'Calvenna',
  'Dunmarrow',
  'Elsterwick',
  'Farrowdene',
  'Glenvarry',
  'Harrowmede',
  'Istrelle',
  'Kestermoor',
  'Lorrowby',
  'Marnovale',
  'Norrabeck',
  'Orvendale',
  'Pellamarsh',
  'Quillhaven',
  'Rothenmere',
  'Selvarra',
  'Tarnwhistle',
];

const TRADES = [
  'Freight',
  'Legal',
  'Precision Tools',
  'Foods',
  'Clinics',
  'Credit Union',
  'Plastics',
  'Builders',
];

export function exampleVictims(now: Date): Example<'ransomlook_news'>[] {
  // The lists' lengths share no factor, so stepping through both gives every pair once.
  const count = NAMES.length * TRADES.length;
  return Array.from({ length: count }, (_, index) => {
    const place = (index + scatter(index)) / count;
    // Claims come in waves, and have been growing.
    const age = place ** 1.2 + 0.025 * Math.sin(place * Math.PI * 6);
    return {
      ...exampleIdentity('victim', index),
      victim: `${NAMES[(index * 7) % NAMES.length]} ${TRADES[index % TRADES.length]} (example)`,
      group: GROUPS[Math.floor(scatter(index) ** 2 * GROUPS.length)],
      date: hoursBefore(now, age * SPAN_HOURS),
      source: 'Example Leak Tracker',
      link: exampleLink('claims', index),
    };
  });
}
