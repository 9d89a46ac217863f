import { Refusal } from '#server/platform/refusal.ts';
import { DEFAULT_SOURCES } from '#server/sources/default-sources.ts';
import { REFERENCE_KINDS, SOURCE_KINDS } from '#server/sources/kinds.ts';
import type { ReferenceSourceKind, SourceKind } from '#server/sources/source-kind.ts';
import type { SourceKindInfo } from '#shared/api/sources.ts';

type AnyKind = SourceKind | ReferenceSourceKind;

const KINDS = new Map<string, AnyKind>(Object.entries({ ...SOURCE_KINDS, ...REFERENCE_KINDS }));

export function kindOf(source: { kind: string }): AnyKind {
  const kind = KINDS.get(source.kind);
  if (kind) return kind;
  throw new Refusal('invalid', `kind: "${source.kind}" is not one of ${[...KINDS.keys()].join(', ')}`);
}

export function intervalOf(source: { kind: string; intervalMinutes?: number | null }): number {
  return source.intervalMinutes ?? kindOf(source).intervalMinutes;
}

export function describeKinds(): SourceKindInfo[] {
  return [...KINDS].map(([kind, { label, collection, intervalMinutes, credit }]) => {
    // A kind without a credit of its own is a format, which many publishers use.
    const usual = credit ? DEFAULT_SOURCES.find((source) => source.kind === kind) : undefined;
    return { kind, label, collection, intervalMinutes, usualUrl: usual?.url ?? null };
  });
}
