import { Switch } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { CountryReport } from '#shared/api/countries.ts';
import type { Leg, Watch } from '#shared/api/watches.ts';
import { countryByCodeOrName } from '#shared/countries/countries.ts';
import { writtenDate, writtenRange } from '#shared/written-dates.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useEntity } from '#web/lib/entities.ts';
import { formatTitle } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useMayWrite } from '#web/lib/session.ts';
import { AddToBrief } from '#web/ui/add-to-brief.tsx';
import { OpenButton, RowButton } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { AppearsWith, MentionsChart } from '#web/ui/entities/activity.tsx';
import { ExposureList } from '#web/ui/entities/overview.tsx';
import { Timeline } from '#web/ui/entities/timeline.tsx';
import { ConfirmDialog, useQuestion } from '#web/ui/form.tsx';
import { noticeFailure } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { Failure, Loaded } from '#web/ui/states.tsx';
import { GovernmentAdvice } from './advice.tsx';
import { ArticleRow, ChangeRow, EventRow, SiteRow } from './item-rows.tsx';
import { PlaceMap } from './place-map.tsx';
import classes from './rows.module.css';
import { Row, Rows } from './rows.tsx';

function WatchSwitch({ country: { code, name, ours } }: { country: CountryReport }): ReactNode {
  const [ask, question] = useQuestion();
  const watchId = ours?.watchId;
  const reread = useReread('countries', 'watchlist', 'alerts', ['articles', 'entity']);
  const start = useAction({
    send: (country: string, key) => api.addWatch('countries', { country }, key),
    onSuccess: reread,
    // The watch may have been added, with only the reply lost.
    onError: noticeFailure(`Failed to watch ${name}.`, reread),
  });
  const stop = useAction({
    send: async () => watchId && api.deleteWatch('countries', watchId),
    onSuccess: () => reread().then(question.onClose),
  });

  function change(): void {
    if (watchId) ask();
    else start.mutate(code);
  }

  return (
    <>
      <Switch label="Watch this country" checked={Boolean(watchId) || start.isPending} onChange={change} />
      <ConfirmDialog {...question} title={`Stop watching ${name}?`} action="Stop watching" mutation={stop}>
        The watch is removed for everyone, along with the alerts that it raised.
      </ConfirmDialog>
    </>
  );
}

const BACK = { label: 'Back to Travel Advice', to: '/travel-advice' };

function Report({ report }: { report: CountryReport }): ReactNode {
  const { code, name, bounds, events } = report;
  const { sites = [], trips = [] } = report.ours ?? {};
  const legsHere = ({ legs }: Watch<'trips'>): Leg[] => legs.filter(({ country }) => country === code);

  return (
    <>
      <Card title="Government advice">
        <GovernmentAdvice advice={report.advice} />
      </Card>
      <div className={classes.columns}>
        <div>
          <Card title="Events here and nearby">
            <PlaceMap
              label={`Map of ${name}`}
              height={400}
              bounds={bounds}
              events={events}
              sites={sites}
              legs={trips.flatMap(legsHere)}
            />
            <Rows empty={`No events have been collected in ${name}, or within ${report.nearKm} km of it.`}>
              {events.map((event) => (
                <EventRow
                  key={event.id}
                  event={event}
                  where={event.distanceKm > 0 && `About ${event.distanceKm} km outside`}
                />
              ))}
            </Rows>
          </Card>
        </div>
        <div>
          {report.ours && (
            <Card title="Our sites and trips">
              <Rows empty="The watchlist has no site here, and no current or planned trip.">
                {[
                  ...trips.map((trip) => (
                    <Row
                      key={`trip ${trip.id}`}
                      title={trip.traveller}
                      facts={legsHere(trip).map((leg) => `${leg.place}, ${writtenRange(leg)}`)}
                      aside={
                        <RowButton to={`/trips/${encodeURIComponent(trip.id)}/brief`}>Trip brief</RowButton>
                      }
                    />
                  )),
                  ...sites.map((site) => <SiteRow key={site.id} site={site} />),
                ]}
              </Rows>
            </Card>
          )}
          <Card title="Recent advice changes">
            <Rows empty="No change of level has been recorded.">
              {report.adviceChanges.map((change) => (
                <ChangeRow
                  key={`${change.government} ${change.changedAt} ${change.toWording}`}
                  change={change}
                />
              ))}
            </Rows>
          </Card>
          <Card title="Our articles">
            <Rows empty="No article is tagged with this country or names it in its title.">
              {report.articles.map((article) => (
                <ArticleRow key={`${article.collection} ${article.id}`} article={article} />
              ))}
            </Rows>
          </Card>
          <Card title="In the news">
            <Rows empty="No recent story names this country.">
              {report.news.map(({ collection, id, title, date, source, link }) => (
                <Row
                  key={`${collection} ${id}`}
                  title={formatTitle(title)}
                  facts={[writtenDate(date), source]}
                  aside={link && <OpenButton addresses={[link]} />}
                />
              ))}
            </Rows>
          </Card>
        </div>
      </div>
    </>
  );
}

function KnownCountry({ code, name }: { code: string; name: string }): ReactNode {
  const report = useQuery({ queryKey: ['countries', code], queryFn: () => api.country(code) });
  const view = useEntity({ type: 'country', value: code });
  const exposure = view.query.data?.exposure ?? [];
  return (
    <Page
      title={name}
      subtitle={`Official advice, events, news and our ${useMayWrite() ? 'presence' : 'articles'}. Times are in UTC.`}
      back={BACK}
      actions={
        report.data?.ours && (
          <>
            <WatchSwitch country={report.data} />
            <AddToBrief subject={{ kind: 'entity', type: 'country', value: code }} />
          </>
        )
      }
    >
      <Loaded query={report} loading="Loading country..." failed="Failed to load this country.">
        {(loaded) => (
          <>
            {exposure.length > 0 && (
              <Card title="What this means for us">
                <CardBody>
                  <ExposureList exposure={exposure} />
                </CardBody>
              </Card>
            )}
            <Report report={loaded} />
            <Loaded query={view.query} what="the timeline">
              {(page) => (
                <>
                  <div className={classes.columns}>
                    <MentionsChart page={page} />
                    <AppearsWith page={page} />
                  </div>
                  <Timeline page={page} view={view} />
                </>
              )}
            </Loaded>
          </>
        )}
      </Loaded>
    </Page>
  );
}

export function CountryPage(): ReactNode {
  const country = countryByCodeOrName(useParams().code ?? '');
  if (country) return <KnownCountry key={country.code} code={country.code} name={country.name} />;
  return (
    <Page title="Unknown Country" back={BACK}>
      <Card>
        <Failure message="No country has that code." />
      </Card>
    </Page>
  );
}
