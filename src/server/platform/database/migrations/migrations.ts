import type { Db } from '../engine.ts';
import { createAccounts } from './001-accounts.ts';
import { createArticles } from './002-articles.ts';
import { createFeeds } from './003-feeds.ts';
import { createAdvice } from './004-advice.ts';
import { createWriting } from './005-writing.ts';
import { createReference } from './006-reference.ts';
import { createMentions } from './007-mentions.ts';
import { createWatchlist } from './008-watchlist.ts';
import { createDelivery } from './009-delivery.ts';
import { createOversight } from './010-oversight.ts';
import { createMovingIn } from './011-moving-in.ts';
import { createEdits } from './012-edits.ts';
import { reviseAlerts } from './013-alerts.ts';
import { createBriefs } from './014-briefs.ts';
import { reviseAccounts } from './015-accounts.ts';
import { matchWatchesAgain } from './016-match-again.ts';
import { createExclusions } from './017-exclusions.ts';
import { indexCountries } from './018-countries.ts';
import { reviseCollection } from './019-collection.ts';
import { reviseServices } from './020-services.ts';
import { reviseSearch } from './022-search.ts';
import { reviseArticles } from './023-articles.ts';
import { countFeeds } from './024-feed-counts.ts';
import { logWatchChanges } from './025-watch-changes.ts';
import { createNeedToKnow } from './026-need-to-know.ts';
import { createIndex } from './027-index.ts';
import { createSummaries } from './028-summaries.ts';
import { createStories } from './029-stories.ts';
import { createPassages } from './030-passages.ts';
import { createPartnerReports } from './031-partner-reports.ts';
import { createSharing } from './032-sharing.ts';
import { createAttachmentTexts } from './033-attachment-texts.ts';
import { createArticleOrigins } from './034-article-origins.ts';
import { createPartnerSources } from './035-partner-sources.ts';
import { createIncidents } from './036-incidents.ts';
import { createRouting } from './037-routing.ts';
import { createFlaws } from './038-flaws.ts';
import { createTripBriefs } from './039-trip-briefs.ts';
import { createBriefIssues } from './040-brief-issues.ts';
import { createMailingList } from './041-mailing-list.ts';
import { createIssuedArticles } from './042-issued-articles.ts';

/** In order. A released migration is never edited: add another. */
export const MIGRATIONS: Readonly<Record<string, (trx: Db) => Promise<void>>> = {
  '001-accounts': createAccounts,
  '002-articles': createArticles,
  '003-feeds': createFeeds,
  '004-advice': createAdvice,
  '005-writing': createWriting,
  '006-reference': createReference,
  '007-mentions': createMentions,
  '008-watchlist': createWatchlist,
  '009-delivery': createDelivery,
  '010-oversight': createOversight,
  '011-moving-in': createMovingIn,
  '012-edits': createEdits,
  '013-alerts': reviseAlerts,
  '014-briefs': createBriefs,
  '015-accounts': reviseAccounts,
  '016-match-again': matchWatchesAgain,
  '017-exclusions': createExclusions,
  '018-countries': indexCountries,
  '019-collection': reviseCollection,
  '020-services': reviseServices,
  '022-search': reviseSearch,
  '023-articles': reviseArticles,
  '024-feed-counts': countFeeds,
  '025-watch-changes': logWatchChanges,
  '026-need-to-know': createNeedToKnow,
  '027-index': createIndex,
  '028-summaries': createSummaries,
  '029-stories': createStories,
  '030-passages': createPassages,
  '031-partner-reports': createPartnerReports,
  '032-sharing': createSharing,
  '033-attachment-texts': createAttachmentTexts,
  '034-article-origins': createArticleOrigins,
  '035-partner-sources': createPartnerSources,
  '036-incidents': createIncidents,
  '037-routing': createRouting,
  '038-flaws': createFlaws,
  '039-trip-briefs': createTripBriefs,
  '040-brief-issues': createBriefIssues,
  '041-mailing-list': createMailingList,
  '042-issued-articles': createIssuedArticles,
};
