import type { Tlp } from '#shared/tlp.ts';

export interface TripBriefTables {
  /** It records an approval, so it outlives its trip. `data` is the brief without its articles. */
  trip_briefs: {
    id: string;
    tripId: string;
    number: number;
    name: string;
    issuedAt: string;
    issuedBy: string;
    approvedBy: string;
    conditions: string;
    tlp: Tlp;
    data: string;
  };
  /** What a brief took from an article. It is kept apart, so that it goes when the article is purged. */
  trip_brief_articles: { briefId: string; position: number; articleSeq: number; frozen: string };
}
