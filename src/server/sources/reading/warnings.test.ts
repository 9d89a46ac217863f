import { expect, it } from 'vitest';
import { warningsIn } from './warnings.ts';

it.each([
  ['FCDO now advises against travel to Chiapas, including Tapachula', ['new 3 Chiapas, including Tapachula']],
  ['FCDO advises against all travel to Sofala due to fighting in Manica.', ['stated 4 Sofala']],
  [
    'FCDO now advises against all travel to Sofala and all but essential travel to Manica (‘Regional risks’ page).',
    ['new 4 Sofala', 'new 3 Manica'],
  ],
  ['FCDO no longer advises against all but essential travel to Sofala', ['lifted 3 Sofala']],
  ['Removal of advice against all travel to Sofala; new information on Tete', ['lifted 4 Sofala']],
  ['The advice against all travel to Sofala has now been lifted.', ['lifted 4 Sofala']],
  ['Advice against all travel to Sofala lifted', ['lifted 4 Sofala']],
  ['Advice against all travel to Sofala remains in place', ['standing 4 Sofala']],
  [
    'FCDO no longer advises against all travel to Sofala but now advises against all travel to Tete',
    ['lifted 4 Sofala', 'new 4 Tete'],
  ],
  [
    'FCDO continues to advise against all travel to Sofala, and now also to Tete',
    ['standing 4 Sofala', 'new 4 Tete'],
  ],
  ['Removal of visa information; FCDO advises against all travel to Tete', ['stated 4 Tete']],
  [
    'FCDO now advises against all travel to: Sofala; Tete. Flights to Maputo run.',
    ['new 4 Sofala', 'new 4 Tete'],
  ],
  [
    'Fighting in Tete. We now advise against all travel to the province.',
    ['new 4 Fighting in Tete We now advise'],
  ],
  [
    'Do Not Travel To: Sofala due to crime. Tete (except Moatize) due to unrest. Reconsider Travel To: Gaza due to crime. Maputo is calm.',
    ['stated 4 Sofala', 'stated 4 Tete but Moatize', 'stated 3 Gaza'],
  ],
  ['We now advise do not travel to Tete, except the city of Tete.', ['new 4 Tete but the city of Tete']],
  ['Avoid all travel to Tete. This does not include Moatize.', ['stated 4 Tete but Moatize']],
  ['After the truce ended, FCDO advises against all travel to Şırnak', ['stated 4 Şırnak']],
  ['We advise against all travel to Tete and have lifted the warning for Gaza', ['stated 4 Tete']],
  ['Tete raised to Level 4: Do Not Travel.', ['new 4 Tete raised to']],
  ['The Advisories tab was updated - removal of Advisory for Tete', ['lifted 3 Tete']],
  ['Travel to Chiapas is now advised against.', ['new 3 Chiapas']],
  ['All travel to Tete and Sofala is advised against, except Beira.', ['stated 4 Tete and Sofala but Beira']],
  ['All travel to Tete is no longer advised against', ['lifted 4 Tete']],
  ['All but essential travel to Tete continues to be advised against', ['standing 3 Tete']],
  ['Non-essential travel to Tete should be avoided due to floods in Sofala', ['stated 3 Tete']],
  ['Travel to Maputo is normal, but travel to Tete is not recommended', ['stated 3 Tete']],
  ['Travel to Tete is now possible but swimming is not advised', []],
  ['If you travel to Tete, driving at night is not recommended', []],
  ['FCDO advises against travel to Lamu and you should fly out via Nairobi.', ['stated 3 Lamu']],
  [
    'FCDO advises against travel to Lamu and Garissa, but Nairobi remains open',
    ['stated 3 Lamu and Garissa'],
  ],
  ['We advise against travel to Lamu and the curfew in Nairobi has been lifted.', ['stated 3 Lamu']],
  ['Do not travel to Lamu or Garissa as flights from Nairobi are halted', ['stated 4 Lamu or Garissa']],
  ['Avoid all travel to Lamu and contact the embassy in Nairobi', ['stated 4 Lamu']],
  [
    'FCDO advises against travel to Lamu, areas that are near Wajir, as well as Garissa',
    ['stated 3 Lamu, areas that are near Wajir, as well as Garissa'],
  ],
  [
    'Advice against travel to Lamu and the county of Wajir has been lifted',
    ['lifted 3 Lamu and the county of Wajir'],
  ],
  ['We now advise exercise a high degree of caution in Tete', []],
  ['New information on protests in Tete', []],
])('%s', (note, expected) => {
  const written = warningsIn(note).map(({ stance, level, places, except }) =>
    [stance, level, places, except && `but ${except.trim()}`].filter(Boolean).join(' '),
  );
  expect(written).toEqual(expected);
});
