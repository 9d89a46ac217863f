import { z } from 'zod';
import { additions } from '#shared/api/articles.ts';
import { type ArticleKind, hasSubSections } from '#shared/articles/kinds.ts';

/** Short enough for PostgreSQL to index. */
const label = z.string().max(200);

const day = z.union([z.iso.date(), z.literal('')], { error: 'must be a date as YYYY-MM-DD, or empty' });

/** Types only. As specified, no field is required and no text has a format. */
export function articleFields(kind: ArticleKind): z.ZodObject {
  const shape: Record<string, z.ZodType> = {};
  const sections: Record<string, Record<string, z.ZodType>> = {};
  for (const { path, input } of kind.fields) {
    const [name = '', section] = path.split('.');
    if (section === undefined) shape[name] = input === 'date' ? day : z.string();
    else sections[name] = { ...sections[name], [section]: z.string() };
  }
  for (const [name, parts] of Object.entries(sections)) shape[name] = z.looseObject(parts).partial();

  return z
    .looseObject({
      ...shape,
      ...additions.shape,
      ...(hasSubSections(kind) && { subSection: label }),
      tags: z.array(label).max(100),
      draft: z.boolean(),
      version: z.int32().positive().describe('In a PATCH: the version that the changes were made to'),
      createdAt: z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
        error: 'must be an ISO 8601 time',
      }),
      author: z.string(),
    })
    .partial();
}
