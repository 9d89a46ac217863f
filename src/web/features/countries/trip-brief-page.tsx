import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { CountryReport, TripBrief } from '#shared/api/countries.ts';
import type { Leg } from '#shared/api/watches.ts';
import { countryName } from '#shared/countries/countries.ts';
import { writtenDate, writtenRange, writtenUtc } from '#shared/written-dates.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { counted, formatTitle, reasonUnderTitle } from '#web/lib/format.ts';
import { LevelBadge, TlpLabel } from '#web/ui/badges.tsx';
import { TextLink } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { nearestLongitude } from '#web/ui/map/map-view.ts';
import { Page } from '#web/ui/page.tsx';
import { PrintButton, PrintFrame } from '#web/ui/print-frame.tsx';
import { Failure, Loaded } from '#web/ui/states.tsx';
import { GovernmentAdvice } from './advice.tsx';
import { ArticleRow, EventRow, linesOf, SiteRow } from './item-rows.tsx';
import { PlaceMap } from './place-map.tsx';
import { Note, Row, Rows } from './rows.tsx';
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
          <ul className={classes.traveller}>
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

function TripBriefSections({ brief }: TripBriefSectionsProps): ReactNode {
  const { trip, alerts, quietAlerts, sites, articles, recentDays } = brief;
  return (
    <div className={classes.brief}>
      <Itinerary brief={brief} />
      {brief.countries.map(({ code, advice }) => (
        <Card key={code} title={`Advice for ${countryName(code)}`}>
          <GovernmentAdvice advice={advice} />
        </Card>
      ))}
      <Card title="Open alerts">
        <Rows empty="This trip has no open alerts." total={alerts.total}>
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
        <Rows empty="No published article is about these countries.">
          {articles.map((article) => (
            <ArticleRow key={`${article.collection} ${article.id}`} article={article} />
          ))}
        </Rows>
      </Card>
      <Note>
        Prepared {writtenUtc(brief.preparedAt)} from what had been collected by then. Advice levels run from 1
        (normal precautions) to 4 (do not travel). Check again before leaving.
      </Note>
    </div>
  );
}

const BACK = { label: 'Back to Trips', to: '/watchlist/trips' };

export function TripBriefPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery({ queryKey: ['trip-brief', id], queryFn: () => api.tripBrief(id) });

  if (hasStatus(query.error, 404)) {
    return (
      <Page title="Trip Brief" back={BACK}>
        <Card>
          <Failure message="Trip not found." />
        </Card>
      </Page>
    );
  }
  return (
    <Page
      title={query.data ? `Trip Brief: ${query.data.trip.traveller}` : 'Trip Brief'}
      back={BACK}
      actions={
        query.data && (
          <>
            <TlpLabel tlp={query.data.tlp} />
            <PrintButton />
          </>
        )
      }
    >
      <Loaded query={query} loading="Loading trip brief..." failed="Failed to load the trip brief.">
        {(brief) => (
          <PrintFrame label="Trip Brief" tlp={brief.tlp}>
            <TripBriefSections brief={brief} />
          </PrintFrame>
        )}
      </Loaded>
    </Page>
  );
}
