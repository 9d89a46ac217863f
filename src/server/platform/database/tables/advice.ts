import type { Generated } from 'kysely';
import type { Government } from '#shared/api/advice.ts';

export interface AdviceTables {
  /** What each government advises now. */
  advice: {
    country: string;
    government: Government;
    /** A part of the country that has advice of its own, or '' for the whole. */
    area: string;
    level: number;
    wording: string;
    regional: number;
    updatedAt: string | null;
    link: string | null;
    /** The key and fields of the news item that stands for this level. */
    item: string;
    /** The places that it last warned against. Null until its notes have been read. */
    warnings: string | null;
  };
  advice_changes: {
    seq: Generated<number>;
    country: string;
    government: Government;
    area: string;
    from: number;
    to: number;
    fromWording: string;
    toWording: string;
    changedAt: string;
    link: string | null;
  };
}
