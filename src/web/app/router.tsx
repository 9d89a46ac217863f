import { useWindowEvent } from '@mantine/hooks';
import type { ComponentType, ReactNode } from 'react';
import { createBrowserRouter, Navigate, Outlet, type RouteObject, useBlocker } from 'react-router';
import { ARTICLE_KINDS, type ArticleKind, hasSubSections } from '#shared/articles/kinds.ts';
import { ADVICE, DEFAULT_NEWS, FEED_KINDS, VICTIMS } from '#shared/feeds/kinds.ts';
import { Guard } from '#web/features/auth/guard.tsx';
import { LoginPage } from '#web/features/auth/login-page.tsx';
import { costOfLeaving } from '#web/lib/forms/unsaved.ts';
import { LeaveQuestion } from '#web/ui/dialog.tsx';
import { lazyPart } from '#web/ui/lazy-part.tsx';
import { LoadingScreen } from '#web/ui/lone-card.tsx';
import { AdminGuard, AppError, NotFoundPage, PageError, WriterGuard } from './error-pages.tsx';
import { Layout } from './layout/layout.tsx';

/** Asks before any changed form is left, inside the app or out of it. The router allows only one blocker. */
function LeaveGuard(): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      currentLocation.pathname !== nextLocation.pathname && Boolean(costOfLeaving()),
  );
  useWindowEvent('beforeunload', (event) => {
    if (costOfLeaving()) event.preventDefault();
  });

  return (
    <>
      <Outlet />
      {blocker.state === 'blocked' && (
        <LeaveQuestion cost={costOfLeaving()} onLeave={blocker.proceed} onStay={blocker.reset} />
      )}
    </>
  );
}

const EnrolmentPage = lazyPart(async () => (await import('./enrolment-page.tsx')).EnrolmentPage, {
  name: 'This page',
  loading: <LoadingScreen />,
  frame: (failure) => <AppError>{failure}</AppError>,
});

/** A route whose code is fetched when it is first visited. */
function page(path: string, load: () => Promise<ComponentType>): RouteObject {
  // The router never retries, and would show a blank page if the fetch failed.
  const retrying = (): ComponentType =>
    lazyPart(load, { name: 'This page', frame: (failure) => <PageError>{failure}</PageError> });
  return { path, lazy: { Component: () => load().catch(retrying) } };
}

function articleRoutes(kind: ArticleKind): RouteObject[] {
  const listPath = hasSubSections(kind) ? `${kind.basePath}/:subSection` : kind.basePath;
  const screen = (path: string, load: () => Promise<ComponentType<{ kind: ArticleKind }>>): RouteObject =>
    page(listPath + path, async () => {
      const Screen = await load();
      return () => <Screen kind={kind} />;
    });

  return [
    screen('', async () => (await import('#web/features/articles/list-page.tsx')).ListPage),
    screen('/view/:docId', async () => {
      const [{ ViewPage }, { MentionsPanel }] = await Promise.all([
        import('#web/features/reading/view-page.tsx'),
        import('#web/features/mentions/mentions-panel.tsx'),
      ]);
      return ({ kind }) => <ViewPage kind={kind} Beside={MentionsPanel} />;
    }),
    {
      Component: WriterGuard,
      children: [
        screen('/create', async () => (await import('#web/features/articles/form-pages.tsx')).CreatePage),
        screen(
          '/view/:docId/history',
          async () => (await import('#web/features/reading/history-page.tsx')).HistoryPage,
        ),
        screen('/edit/:docId', async () => (await import('#web/features/articles/form-pages.tsx')).EditPage),
      ],
    },
  ];
}

const adminRoutes: RouteObject[] = [
  { index: true, element: <Navigate to="sources" replace /> },
  page('users', async () => (await import('#web/features/users/users-page.tsx')).UsersPage),
  page('audit', async () => (await import('#web/features/audit/audit-page.tsx')).AuditPage),
  page('channels', async () => (await import('#web/features/delivery/channels-page.tsx')).ChannelsPage),
  page('moving-in', async () => (await import('#web/features/moving-in/moving-in-page.tsx')).MovingInPage),
  page('settings', async () => {
    const [{ SettingsPage }, { ModelCard }, { RetentionCard }] = await Promise.all([
      import('#web/features/settings/settings-page.tsx'),
      import('#web/features/settings/model-card.tsx'),
      import('#web/features/sources/retention-card.tsx'),
    ]);
    return () => (
      <SettingsPage>
        <RetentionCard />
        <ModelCard />
      </SettingsPage>
    );
  }),
  page('sources', async () => (await import('#web/features/sources/sources-page.tsx')).SourcesPage),
  page('sources/add', async () => (await import('#web/features/sources/form-pages.tsx')).AddPage),
  page('sources/import', async () => (await import('#web/features/sources/import-page.tsx')).ImportPage),
  page('sources/:id', async () => (await import('#web/features/sources/source-page.tsx')).SourcePage),
  page('sources/:id/edit', async () => (await import('#web/features/sources/form-pages.tsx')).EditPage),
];

const writerRoutes: RouteObject[] = [
  page('/my-work', async () => (await import('#web/features/my-work/my-work-page.tsx')).MyWorkPage),
  page(
    '/trips/:id/brief',
    async () => (await import('#web/features/countries/trip-brief/trip-brief-page.tsx')).TripBriefPage,
  ),
  page(
    '/trip-briefs',
    async () =>
      (await import('#web/features/countries/trip-brief/issued-list-page.tsx')).IssuedTripBriefsPage,
  ),
  page(
    '/trip-briefs/:id',
    async () => (await import('#web/features/countries/trip-brief/issued-page.tsx')).IssuedTripBriefPage,
  ),
  page('/briefs/draft', async () => (await import('#web/features/briefs/draft/draft-page.tsx')).DraftPage),
  page('/desk', async () => (await import('#web/features/desk/desk-page.tsx')).DeskPage),
  page('/alerts', async () => (await import('#web/features/alerts/alerts-page.tsx')).AlertsPage),
  page('/alerts/:id', async () => (await import('#web/features/alerts/incident-page.tsx')).IncidentPage),
  page(
    '/alerts/vulnerabilities',
    async () => (await import('#web/features/alerts/flaws/flaws-page.tsx')).FlawsPage,
  ),
  page(
    '/watchlist/:collection?',
    async () => (await import('#web/features/watchlist/watchlist-page.tsx')).WatchlistPage,
  ),
  page('/brief', async () => (await import('#web/features/briefs/brief-page.tsx')).BriefPage),
  page(
    '/briefs/mailing-list',
    async () => (await import('#web/features/briefs/issue/mailing-list-page.tsx')).MailingListPage,
  ),
  page('/intake', async () => (await import('#web/features/intake/intake-page.tsx')).IntakePage),
  page('/intake/:id', async () => (await import('#web/features/intake/report-page.tsx')).ReportPage),
  page(
    '/indicators',
    async () => (await import('#web/features/indicators/indicators-page.tsx')).IndicatorsPage,
  ),
  page('/trash', async () => (await import('#web/features/reading/trash-page.tsx')).TrashPage),
];

const signedInRoutes: RouteObject[] = [
  page('/', async () => (await import('./home-page.tsx')).HomePage),
  ...Object.values(ARTICLE_KINDS).flatMap(articleRoutes),
  page(FEED_KINDS[ADVICE].path, async () => (await import('./travel-advice-page.tsx')).TravelAdvicePage),
  page(
    '/countries/:code',
    async () => (await import('#web/features/countries/country-page.tsx')).CountryPage,
  ),
  page(
    FEED_KINDS[DEFAULT_NEWS].path,
    async () => (await import('#web/features/feeds/news-page.tsx')).NewsPage,
  ),
  page(
    FEED_KINDS[VICTIMS].path,
    async () => (await import('#web/features/feeds/victims-page.tsx')).VictimsPage,
  ),
  page(
    '/notifications',
    async () => (await import('#web/features/delivery/notifications-page.tsx')).NotificationsPage,
  ),
  page('/entities/:type/:value', async () => {
    const [{ EntityPage }, { FlawStatus }] = await Promise.all([
      import('#web/features/entities/entity-page.tsx'),
      import('#web/features/alerts/flaws/flaw-status.tsx'),
    ]);
    return () => <EntityPage FlawStatus={FlawStatus} />;
  }),
  page('/briefs/:number', async () => (await import('#web/features/briefs/issue/issue-page.tsx')).IssuePage),
  page('/look-up', async () => (await import('#web/features/entities/look-up-page.tsx')).LookUpPage),
  page('/briefs', async () => (await import('#web/features/briefs/issues-page.tsx')).IssuesPage),
  page('/account', async () => (await import('#web/features/account/account-page.tsx')).AccountPage),
  page('/search', async () => (await import('#web/features/search/search-page.tsx')).SearchPage),
  { Component: WriterGuard, children: writerRoutes },
  { path: '/admin', Component: AdminGuard, children: adminRoutes },
  { path: '*', Component: NotFoundPage },
];

export const router = createBrowserRouter([
  {
    Component: LeaveGuard,
    ErrorBoundary: AppError,
    HydrateFallback: LoadingScreen,
    children: [
      { path: '/login', Component: LoginPage },
      page('/set-up', async () => (await import('#web/features/auth/link-pages.tsx')).SetUpPage),
      ...['/invitation', '/reset-password'].map((path) =>
        page(path, async () => (await import('#web/features/auth/link-pages.tsx')).LinkPage),
      ),
      {
        element: (
          <Guard enrolment={<EnrolmentPage />}>
            <Layout />
          </Guard>
        ),
        children: [{ ErrorBoundary: PageError, children: signedInRoutes }],
      },
    ],
  },
]);
