import { Refusal } from '#server/platform/refusal.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';
import { SOURCE_KINDS } from '#server/sources/kinds.ts';
import type { SourceKind } from '#server/sources/source-kind.ts';

const KINDS = new Map<string, SourceKind>(Object.entries(SOURCE_KINDS));

export const KIND_NAMES: string[] = [...KINDS.keys()];

export function kindOf(source: { kind: string }): SourceKind {
  const kind = KINDS.get(source.kind);
  if (!kind) throw new Refusal('invalid', `There is no source kind "${source.kind}".`);
  return kind;
}

export function oneIntervalFromNow(source: { kind: string }): string {
  return timestamp(kindOf(source).intervalMinutes * MINUTE);
}
