import { z } from 'zod';

export interface Page<Item> {
  items: Item[];
  total: number;
}

export function pageOf<Item extends z.ZodType>(item: Item): z.ZodType<Page<z.infer<Item>>> {
  return z.object({ items: z.array(item), total: z.number() });
}

/** A refusal's `problems` lists these. `field` is a path, such as `legs.0.to`. */
export interface FieldProblem {
  field: string;
  message: string;
}

export const errorReply = z.object({ error: z.looseObject({ code: z.string(), message: z.string() }) });
export type ErrorReply = z.infer<typeof errorReply>;

export function wholePage<Item>(items: Item[]): Page<Item> {
  return { items, total: items.length };
}
