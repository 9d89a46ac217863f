import type { ComponentType } from 'react';
import { createBrowserRouter, Navigate, type RouteObject } from 'react-router';
import { ARTICLE_KINDS, type ArticleKind, hasSubSections } from '#shared/articles/kinds.ts';
import { Guard } from '#web/features/auth/guard.tsx';
import { LoginPage } from '#web/features/auth/login-page.tsx';
import { lazyPart } from '#web/ui/lazy-part.tsx';
import { LoadingScreen } from '#web/ui/lone-card.tsx';
import { AdminGuard } from './admin-guard.tsx';
import { AppError, NotFoundPage, PageError } from './error-pages.tsx';
import { Layout } from './layout/layout.tsx';
import { LeaveGuard } from './leave-guard.tsx';

const EnrolmentPage = lazyPart(async () => (await import('./enrolment-page.tsx')).EnrolmentPage, {
  name: 'This page',
  loading: <LoadingScreen />,
  frame: (failure) => <AppError>{failure}</AppError>,
});

/** A route whose code is fetched when it is first visited. */
function page(path: string, load: () => Promise<ComponentType>): RouteObject {
  // The router asks only once, and would answer a failed fetch with a blank page.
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
    screen('/create', async () => (await import('#web/features/articles/create-page.tsx')).CreatePage),
    screen('/view/:docId', async () => (await import('./article-page.tsx')).ArticlePage),
    screen(
      '/view/:docId/history',
      async () => (await import('#web/features/reading/history-page.tsx')).HistoryPage,
    ),
    screen('/edit/:docId', async () => (await import('#web/features/articles/edit-page.tsx')).EditPage),
  ];
}

const adminRoutes: RouteObject[] = [
  { index: true, element: <Navigate to="sources" replace /> },
  page('users', async () => (await import('#web/features/users/users-page.tsx')).UsersPage),
  page('audit', async () => (await import('#web/features/audit/audit-page.tsx')).AuditPage),
  page('channels', async () => (await import('#web/features/delivery/channels-page.tsx')).ChannelsPage),
  page('moving-in', async () => (await import('#web/features/moving-in/moving-in-page.tsx')).MovingInPage),
  page('settings', async () => {
    const { SettingsPage } = await import('#web/features/settings/settings-page.tsx');
    const { RetentionCard } = await import('#web/features/sources/retention-card.tsx');
    const { ModelCard } = await import('#web/features/settings/model-card.tsx');
    return () => (
      <SettingsPage>
        <RetentionCard />
        <ModelCard />
      </SettingsPage>
    );
  }),
  page('sources', async () => (await import('#web/features/sources/sources-page.tsx')).SourcesPage),
  page('sources/add', async () => (await import('#web/features/sources/add-page.tsx')).AddPage),
  page('sources/import', async () => (await import('#web/features/sources/import-page.tsx')).ImportPage),
  page('sources/:id', async () => (await import('#web/features/sources/source-page.tsx')).SourcePage),
  page('sources/:id/edit', async () => (await import('#web/features/sources/edit-page.tsx')).EditPage),
];

const signedInRoutes: RouteObject[] = [
  page('/', async () => (await import('./home-page.tsx')).HomePage),
  ...Object.values(ARTICLE_KINDS).flatMap(articleRoutes),
  page('/travel-advice', async () => (await import('./travel-advice-page.tsx')).TravelAdvicePage),
  page(
    '/countries/:code',
    async () => (await import('#web/features/countries/country-page.tsx')).CountryPage,
  ),
  page(
    '/trips/:id/brief',
    async () => (await import('#web/features/countries/trip-brief-page.tsx')).TripBriefPage,
  ),
  page('/news', async () => (await import('#web/features/feeds/news-page.tsx')).NewsPage),
  page('/ransom-victims', async () => (await import('#web/features/feeds/victims-page.tsx')).VictimsPage),
  page('/alerts', async () => (await import('#web/features/alerts/alerts-page.tsx')).AlertsPage),
  page(
    '/watchlist/:collection?',
    async () => (await import('#web/features/watchlist/watchlist-page.tsx')).WatchlistPage,
  ),
  page('/brief', async () => (await import('#web/features/briefs/brief-page.tsx')).BriefPage),
  page(
    '/notifications',
    async () => (await import('#web/features/delivery/notifications-page.tsx')).NotificationsPage,
  ),
  page('/account', async () => (await import('#web/features/account/account-page.tsx')).AccountPage),
  page('/search', async () => (await import('#web/features/search/search-page.tsx')).SearchPage),
  page('/trash', async () => (await import('#web/features/reading/trash-page.tsx')).TrashPage),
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
      page('/set-up', async () => (await import('#web/features/auth/set-up-page.tsx')).SetUpPage),
      ...['/invitation', '/reset-password'].map((path) =>
        page(path, async () => (await import('#web/features/auth/link-page.tsx')).LinkPage),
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
