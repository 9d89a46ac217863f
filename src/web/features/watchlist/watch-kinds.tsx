import type { ReactNode } from 'react';
import type { Leg, Watch } from '#shared/api/watches.ts';
import { countryName } from '#shared/countries/countries.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { titleCase } from '#shared/text.ts';
import { otherNamesOf, ownerOf } from '#shared/watches/fields.ts';
import { DAYS_BEFORE_LEG, DEFAULT_THRESHOLD, type WatchCollection } from '#shared/watches/kinds.ts';
import { TIERS, tierOf, USUAL_TIER } from '#shared/watches/tiers.ts';
import { writtenRange } from '#shared/written-dates.ts';
import { COUNTRY_OPTIONS } from '#web/lib/country-names.ts';
import { formatCount } from '#web/lib/format.ts';
import { Badge } from '#web/ui/badges.tsx';
import { TextLink } from '#web/ui/buttons.tsx';
import { CellDetail, type Column } from '#web/ui/data-table.tsx';
import { EntityLink } from '#web/ui/entity-link.tsx';
import type { FormField } from './form-values.ts';
import { WatchedProductAnswer } from './product-answer.tsx';
import classes from './watchlist.module.css';

interface Trip {
  legs: Pick<Leg, 'from' | 'to'>[];
}

const STAGES = ['Travelling', 'Upcoming', 'Ended'] as const;
type Stage = (typeof STAGES)[number];

function spanOf({ legs }: Trip): { first: string; last: string } {
  const days = legs.flatMap(({ from, to }) => [from, to]).sort();
  return { first: days[0] ?? '', last: days.at(-1) ?? '' };
}

/** By the day in UTC. Someone between two legs is still travelling. */
function stageOf(trip: Trip): Stage {
  const today = new Date().toISOString().slice(0, 10);
  const { first, last } = spanOf(trip);
  if (today < first) return 'Upcoming';
  return today > last ? 'Ended' : 'Travelling';
}

/** Current trips, then upcoming ones from the soonest, then ended ones from the latest. */
function byNearness(one: Trip, other: Trip): number {
  const stage = stageOf(one);
  const apart = STAGES.indexOf(stage) - STAGES.indexOf(stageOf(other));
  if (apart !== 0) return apart;
  if (stage === 'Ended') return spanOf(other).last.localeCompare(spanOf(one).last);
  return spanOf(one).first.localeCompare(spanOf(other).first);
}

const TONES = { Travelling: 'success', Upcoming: 'accent', Ended: undefined } as const;

function TripBadge({ trip }: { trip: Trip }): ReactNode {
  const stage = stageOf(trip);
  return <Badge tone={TONES[stage]}>{stage}</Badge>;
}

function Itinerary({ legs }: { legs: Leg[] }): ReactNode {
  return (
    <ol className={classes.itinerary} dir="ltr">
      {legs.map(({ place, from, to }) => (
        <li key={[place, from, to].join()}>
          <bdi>{place}</bdi> <span>{writtenRange({ from, to })}</span>
        </li>
      ))}
    </ol>
  );
}

/** What a kind of watch adds to its shared definition: its table, its form and its help texts. */
export interface WatchScreen<Name extends WatchCollection> {
  /** Says which items raise an alert for it. */
  purpose: string;
  /** The headings that a spreadsheet of them usually has. */
  spreadsheet: string;
  columns: Column<Watch<Name>>[];
  fields: FormField[];
  /** Whether it has one place on the map, or one for each leg. */
  places?: 'one' | 'legs';
  /** The list's order. By default it is by name. */
  order?: (one: Watch<Name>, other: Watch<Name>) => number;
  /** A page of its own, beside its alerts. */
  page?: { label: string; address: (id: string) => string };
}

const THRESHOLDS = SEVERITY_LEVELS.map((value) => ({
  value,
  label: value === 'extreme' ? 'Extreme only' : `${titleCase(value)} or worse`,
}));

const OWNER: FormField = {
  name: 'owner',
  label: 'Owner’s email',
  hint: 'Its alerts are sent there.',
  stored: { read: ({ owner }) => (typeof owner === 'object' ? '' : owner), write: String },
  doubtOf: (owner) =>
    owner.trim() && !ownerOf({ owner }) ? 'Nobody is told until this is one email address.' : undefined,
};

const TIER: FormField = {
  name: 'tier',
  label: 'Tier',
  hint: 'Sets the level of the alert when a ransomware group claims it.',
  options: [
    { value: '', label: `None: a claim is ${USUAL_TIER.level}` },
    ...TIERS.map(({ tier, word, level }) => ({
      value: String(tier),
      label: `${tier} (${word}): a claim is ${level}`,
    })),
  ],
  stored: { read: (supplier) => tierOf(supplier)?.tier, write: Number },
};

function tierBadge(supplier: Watch<'suppliers'>): ReactNode {
  const { tier } = tierOf(supplier) ?? {};
  return tier && <Badge tone={tier === 1 ? 'accent' : undefined}>Tier {tier}</Badge>;
}

function countryLink(code: string): ReactNode {
  return (
    <TextLink inherit to={`/countries/${code}`}>
      {countryName(code)}
    </TextLink>
  );
}

/** Keeps its line breaks, or a telephone number would run into the address below it. */
function asTyped(text: string | undefined): ReactNode {
  return text && <span className={classes.lines}>{text}</span>;
}

function productNames(product: Watch<'products'>): ReactNode {
  const others = otherNamesOf(product).join('; ');
  return (
    <>
      <EntityLink entity={{ type: 'product', value: product.id, name: product.name }} />
      {others && <CellDetail>Also {others}</CellDetail>}
    </>
  );
}

export const WATCH_SCREENS: { [Name in WatchCollection]: WatchScreen<Name> } = {
  sites: {
    purpose:
      'An event within a site’s radius raises an alert, and so does new travel advice for its country.',
    spreadsheet: 'Name, and either City or Latitude and Longitude',
    places: 'one',
    columns: [
      { heading: 'Site', look: 'title', cell: ({ name }) => name },
      { heading: 'Country', look: 'dimmed', cell: ({ country }) => country && countryLink(country) },
      {
        heading: 'Radius',
        width: '6.5rem',
        look: 'dimmed',
        cell: ({ radiusKm }) => `${formatCount(radiusKm)} km`,
      },
      {
        heading: 'Notifies',
        width: '10rem',
        look: 'dimmed',
        cell: ({ threshold }) => THRESHOLDS.find(({ value }) => value === threshold)?.label,
      },
      { heading: 'Who is there', width: '22%', look: 'dimmed', cell: ({ people }) => asTyped(people) },
    ],
    fields: [
      { name: 'name', label: 'Name', required: true },
      {
        name: 'threshold',
        label: 'Notify about',
        hint: 'Lesser events are listed, but notify nobody.',
        options: THRESHOLDS,
        initial: DEFAULT_THRESHOLD,
      },
      { name: 'people', label: 'Who is there', hint: 'And how to reach them.', shape: 'text' },
      OWNER,
    ],
  },
  trips: {
    purpose: `An event near a leg raises an alert, from ${DAYS_BEFORE_LEG} days before it until it ends.`,
    spreadsheet: 'Traveller, City, From and To, with one row for each leg',
    places: 'legs',
    order: byNearness,
    page: { label: 'Brief', address: (id) => `/trips/${encodeURIComponent(id)}/brief` },
    columns: [
      { heading: 'Traveller', width: '18%', look: 'title', cell: ({ traveller }) => traveller },
      { heading: 'Status', width: '8rem', cell: (trip) => <TripBadge trip={trip} /> },
      { heading: 'Legs', cell: ({ legs }) => <Itinerary legs={legs} /> },
      { heading: 'Contact', width: '22%', look: 'dimmed', cell: ({ contact }) => asTyped(contact) },
    ],
    fields: [
      { name: 'traveller', label: 'Traveller', required: true },
      { name: 'contact', label: 'How to reach them', shape: 'text' },
      OWNER,
    ],
  },
  suppliers: {
    purpose: 'A supplier raises an alert when a ransomware group lists it, or the news names it.',
    spreadsheet: 'Name, and Domain if you have it',
    columns: [
      {
        heading: 'Supplier',
        look: 'title',
        cell: ({ id, name }) => <EntityLink entity={{ type: 'supplier', value: id, name }} />,
      },
      { heading: 'Tier', width: '5.5rem', cell: tierBadge },
      { heading: 'Domain', look: 'dimmed', cell: ({ domain }) => domain },
      { heading: 'Other names', look: 'dimmed', cell: ({ otherNames }) => otherNames.join('; ') },
    ],
    fields: [
      { name: 'name', label: 'Name', required: true },
      {
        name: 'domain',
        label: 'Domain',
        hint: 'Such as example.com. Victims are often listed by domain alone.',
      },
      {
        name: 'otherNames',
        label: 'Other names',
        hint: 'Brands and former names, one on each line.',
        shape: 'list',
      },
      TIER,
      OWNER,
    ],
  },
  products: {
    purpose: 'A product raises an alert when a flaw in it is known to be exploited, or the news names it.',
    spreadsheet: 'Product, and Vendor if you have it',
    columns: [
      { heading: 'Product', look: 'title', cell: productNames },
      { heading: 'Vendor', width: '16%', look: 'dimmed', cell: ({ vendor }) => vendor },
      {
        heading: 'Known exploited flaws',
        width: '34%',
        cell: (product) => <WatchedProductAnswer product={product} />,
      },
    ],
    fields: [
      { name: 'vendor', label: 'Vendor', hint: 'Such as Fortinet.' },
      {
        name: 'name',
        label: 'Product',
        hint: 'As written in your inventory. The version is ignored when matching.',
        required: true,
      },
      {
        name: 'otherNames',
        label: 'Other names',
        hint: 'Former names and its operating system, one on each line.',
        shape: 'list',
      },
      OWNER,
    ],
  },
  countries: {
    purpose: 'A country raises an alert when its travel advice changes, or a severe event happens in it.',
    spreadsheet: 'Country, as a name or a two-letter code',
    columns: [{ heading: 'Country', look: 'title', cell: ({ country }) => countryLink(country) }],
    fields: [
      {
        name: 'country',
        label: 'Country',
        required: true,
        options: [{ value: '', label: 'Choose a country' }, ...COUNTRY_OPTIONS],
      },
      OWNER,
    ],
  },
  keywords: {
    purpose: 'A keyword raises an alert when a headline contains it as whole words.',
    spreadsheet: 'Keyword',
    columns: [{ heading: 'Keyword', look: 'title', cell: ({ keyword }) => keyword }],
    fields: [{ name: 'keyword', label: 'Keyword', hint: 'A word or a phrase.', required: true }, OWNER],
  },
};
