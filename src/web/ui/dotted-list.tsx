import { Fragment, type ReactNode } from 'react';

/** Short facts on one line. Each is isolated, or a right-to-left one would reorder the date beside it. */
export function DottedList({ items }: { items: (string | false | null | undefined)[] }): ReactNode {
  return [...new Set(items.filter(Boolean))].map((item, index) => (
    <Fragment key={String(item)}>
      {index > 0 && ' · '}
      <bdi>{item}</bdi>
    </Fragment>
  ));
}
