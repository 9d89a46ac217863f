import type { Mention } from '#shared/api/mentions.ts';

export type MentionOf<Type extends 'cve' | 'technique' | 'actor'> = Extract<Mention, { type: Type }>;
export type Indicator = Extract<Mention, { defanged: string }>;
