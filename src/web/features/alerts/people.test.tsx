import { MantineProvider } from '@mantine/core';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { renderToStaticMarkup } from 'react-dom/server';
import { MemoryRouter } from 'react-router';
import { expect, test } from 'vitest';
import { People } from './people.tsx';

const TRAVELLER = {
  watchId: 'trip',
  watchCollection: 'trips',
  name: 'Auditor',
  leg: { place: 'Lagos', from: '2031-03-01', to: '2031-03-03' },
  km: null,
  headcount: null,
  contact: '',
  phones: [],
};
const SAFE = { state: 'safe', by: 'ana@example.com', at: '2031-02-01T09:00:00.000Z', isOutdated: false };

test.each([
  { kind: 'advice', presence: 'coming', rollCall: null, isAsked: false },
  { kind: 'advice', presence: 'coming', rollCall: SAFE, isAsked: true },
  { kind: 'advice', presence: 'there', rollCall: null, isAsked: true },
  { kind: 'event', presence: 'coming', rollCall: null, isAsked: true },
])(
  'the roll call is hidden only from a warning about a coming trip, case %#',
  ({ kind, isAsked, ...person }) => {
    const incident = { id: 'incident', kind, people: [{ ...TRAVELLER, ...person }] };
    for (const isCompact of [false, true]) {
      const html = renderToStaticMarkup(
        <MantineProvider>
          <QueryClientProvider client={new QueryClient()}>
            <MemoryRouter>
              <People incident={incident} now={Date.parse(SAFE.at)} isCompact={isCompact} />
            </MemoryRouter>
          </QueryClientProvider>
        </MantineProvider>,
      );
      expect(html).toContain('Lagos');
      expect(/aria-label="(Roll call|Safe): Auditor"/.test(html)).toBe(isAsked);
    }
  },
);
