import { accountApi } from './api/account.ts';
import { alertsApi } from './api/alerts.ts';
import { articlesApi } from './api/articles.ts';
import { auditApi } from './api/audit.ts';
import { baseMapApi } from './api/base-map.ts';
import { briefsApi } from './api/briefs.ts';
import { countriesApi } from './api/countries.ts';
import { deliveryApi } from './api/delivery.ts';
import { downloadsApi } from './api/downloads.ts';
import { eventsApi } from './api/events.ts';
import { feedsApi } from './api/feeds.ts';
import { mentionsApi } from './api/mentions.ts';
import { movingInApi } from './api/moving-in.ts';
import { readingApi } from './api/reading.ts';
import { sessionApi } from './api/session.ts';
import { settingsApi } from './api/settings.ts';
import { sourcesApi } from './api/sources.ts';
import { usersApi } from './api/users.ts';
import { watchlistApi } from './api/watchlist.ts';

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
