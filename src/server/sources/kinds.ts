import { gdacs } from './gdacs.ts';
import { govuk } from './govuk.ts';
import { ransomlook } from './ransomlook.ts';
import { rss } from './rss.ts';
import type { SourceKind } from './source-kind.ts';
import { usgs } from './usgs.ts';

export const SOURCE_KINDS = { rss, gdacs, usgs, govuk, ransomlook } satisfies Record<string, SourceKind>;
export type SourceKindName = keyof typeof SOURCE_KINDS;
