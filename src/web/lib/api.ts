import { accountApi, sessionApi, usersApi } from './api/accounts.ts';
import { auditApi, movingInApi, settingsApi } from './api/admin.ts';
import { articlesApi, mentionsApi, readingApi } from './api/articles.ts';
import { briefsApi, deliveryApi } from './api/delivery.ts';
import { baseMapApi, countriesApi, eventsApi, feedsApi, sourcesApi } from './api/feeds.ts';
import { downloadsApi } from './api/request.ts';
import { alertsApi, watchlistApi } from './api/watchlist.ts';

/** Every call to the server. A new area is a file in `api/` and an entry here. */
export const api = {
  ...sessionApi,
  ...accountApi,
  ...usersApi,
  ...auditApi,
  ...feedsApi,
  ...eventsApi,
  ...articlesApi,
  ...baseMapApi,
  ...sourcesApi,
  ...readingApi,
  ...mentionsApi,
  ...settingsApi,
  ...watchlistApi,
  ...alertsApi,
  ...briefsApi,
  ...countriesApi,
  ...deliveryApi,
  ...movingInApi,
  ...downloadsApi,
};
