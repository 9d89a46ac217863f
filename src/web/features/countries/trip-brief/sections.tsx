import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { CountryReport } from '#shared/api/countries.ts';
import type { TripBrief } from '#shared/api/trip-briefs.ts';
import type { Leg } from '#shared/api/watches.ts';
import { countryName } from '#shared/countries/countries.ts';
import { writtenDate, writtenRange, writtenUtc } from '#shared/written-dates.ts';
import { counted, formatTitle, reasonUnderTitle } from '#web/lib/format.ts';
import { LevelBadge } from '#web/ui/badges.tsx';
import { TextLink } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { nearestLongitude } from '#web/ui/map/map-view.ts';
import { ArticleRow, EventRow, linesOf, SiteRow } from '../item-rows.tsx';
import { PlaceMap } from '../place-map.tsx';
import { Note, Row, Rows } from '../rows.tsx';
import { Grounds } from './grounds.tsx';
import classes from './trip-brief.module.css';

type TripBriefSectionsProps = { brief: TripBrief };

/** Takes the shorter way round the globe between legs, so a trip may cross the antimeridian. */
function boundsOf(legs: Leg[]): CountryReport['bounds'] {
  const latitudes = legs.map(({ latitude }) => latitude);
  const longitudes: number[] = [];
  for (const { longitude } of legs)
    longitudes.push(nearestLongitude(longitude, longitudes.at(-1) ?? longitude));
  return {
    south: Math.min(...latitudes),
    north: Math.max(...latitudes),
    west: Math.min(...longitudes),
    east: Math.max(...longitudes),
  };
}

function numberedLegs({ legs }: TripBrief): (TripBrief['legs'][number] & { name: string })[] {
  return legs.map((each, index) => ({ ...each, name: `${index + 1}. ${each.leg.place}` }));
}

function Itinerary({ brief }: TripBriefSectionsProps): ReactNode {
  const { traveller, contact, legs } = brief.trip;
  const events = brief.legs.flatMap((leg) => leg.events.items);
  return (
    <Card title="Traveller and itinerary">
      <div className={classes.opening}>
        <div>
          <ul className={classes.bare}>
            <Row title={traveller} facts={linesOf(contact || 'No contact details are recorded.')} />
          </ul>
          <ol className={classes.legs}>
            {numberedLegs(brief).map(({ name, leg }) => (
              <Row
                key={name}
                title={name}
                facts={[leg.country && countryName(leg.country), writtenRange(leg)]}
              />
            ))}
          </ol>
        </div>
        <PlaceMap
          label="Map of the trip"
          height={220}
          bounds={boundsOf(legs)}
          events={events}
          sites={brief.sites.items}
          legs={legs}
          isRoute
        />
      </div>
    </Card>
  );
}

/** `children` come first, and say how the brief stands. The alerts come before the long texts, to be on the first page. */
export function TripBriefSections({
  brief,
  children,
}: TripBriefSectionsProps & { children: ReactNode }): ReactNode {
  const { trip, alerts, quietAlerts, sites, articles, recentDays } = brief;
  const further = articles.filter(({ quoted }) => !quoted);
  const unassessed = brief.countries.filter(
    ({ code }) => !articles.some(({ quoted }) => quoted?.countries.includes(code)),
  );
  return (
    <div className={classes.brief}>
      {children}
      <Itinerary brief={brief} />
      <Card title="Alerts">
        <Rows empty="This trip has no open or confirmed alerts." total={alerts.total}>
          {alerts.items.map(({ id, title, reason, date, source, level, condition }) => (
            <Row
              key={id}
              title={<Link to={`/alerts?${new URLSearchParams({ alert: id })}`}>{formatTitle(title)}</Link>}
              facts={[
                date && writtenDate(date),
                source,
                reasonUnderTitle(reason, title),
                condition && `Now ${condition}`,
              ]}
              aside={<LevelBadge level={level} />}
            />
          ))}
        </Rows>
        {quietAlerts > 0 && (
          <Note>
            Not listed:{' '}
            <TextLink
              inherit
              underline="always"
              to={`/alerts?${new URLSearchParams({ status: 'quiet', watchId: trip.id })}`}
            >
              {counted(quietAlerts, 'quiet alert')}
            </TextLink>
            .
          </Note>
        )}
      </Card>
      <Grounds brief={brief} />
      {numberedLegs(brief).map(({ name, leg, events }) => (
        <Card key={name} title={`${name}: recent events`}>
          <Rows
            empty={`None collected within ${leg.radiusKm} km in the last ${recentDays} days.`}
            total={events.total}
          >
            {events.items.map((event) => (
              <EventRow key={event.id} event={event} where={`${event.distanceKm} km away`} />
            ))}
          </Rows>
        </Card>
      ))}
      <Card title="Our sites there">
        <Rows empty="The watchlist has no site in these countries." total={sites.total}>
          {sites.items.map((site) => (
            <SiteRow key={site.id} site={site} />
          ))}
        </Rows>
      </Card>
      <Card title="Further reading">
        <Rows empty="No other published article is about these countries.">
          {further.map((article) => (
            <ArticleRow key={`${article.collection} ${article.id}`} article={article} />
          ))}
        </Rows>
        {unassessed.length > 0 && (
          <Note>
            This brief has no assessment of ours for{' '}
            {unassessed.map(({ code }) => countryName(code)).join(' or ')}.
          </Note>
        )}
      </Card>
      <Note>
        Prepared {writtenUtc(brief.preparedAt)} from what had been collected by then. Advice levels run from 1
        (normal precautions) to 4 (do not travel). Check again before leaving.
      </Note>
    </div>
  );
}
