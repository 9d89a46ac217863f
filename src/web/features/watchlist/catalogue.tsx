import { Button } from '@mantine/core';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { AskedProduct, ProductAnswer, ProductAnswers } from '#shared/api/product-answers.ts';
import { otherNamesOf } from '#shared/watches/fields.ts';
import { MOST_PRODUCTS_ASKED } from '#shared/watches/kinds.ts';
import { api, useSteadyQuery } from '#web/lib/api.ts';
import { counted } from '#web/lib/format.ts';
import classes from './product-answer.module.css';

export const NO_CATALOGUE: string =
  'The catalogue of exploited vulnerabilities has not been collected yet, so no product can match it. An admin can run it under Sources.';

let gathering: { products: AskedProduct[]; reply: Promise<ProductAnswers> } | undefined;

/** Batches the products of all a table's rows into one request. Null while there is no catalogue. */
async function askWithOthers(product: AskedProduct): Promise<ProductAnswer | null> {
  if (!gathering || gathering.products.length === MOST_PRODUCTS_ASKED) {
    const products: AskedProduct[] = [];
    const reply = new Promise((resolve) => setTimeout(resolve)).then(() => {
      if (gathering?.products === products) gathering = undefined;
      return api.previewProducts(products);
    });
    gathering = { products, reply };
  }
  const place = gathering.products.push(product) - 1;
  const { catalogueSize, items } = await gathering.reply;
  return (catalogueSize > 0 && items[place]) || null;
}

export function useProductAnswer(product: AskedProduct): UseQueryResult<ProductAnswer | null> {
  const asked = {
    id: product.id,
    vendor: product.vendor,
    name: product.name,
    otherNames: otherNamesOf(product),
  };
  return useSteadyQuery(['watchlist', 'products', 'answer', asked], () => askWithOthers(asked));
}

/** How many of the stored products match no entry. Null while there is no catalogue. */
function useCountWithoutEntry(): number | null | undefined {
  async function read(): Promise<number | null> {
    const [{ catalogueSize }, { total }] = await Promise.all([
      api.previewProducts([]),
      api.watches('products', { catalogueEntries: 'none', limit: 0 }),
    ]);
    return catalogueSize > 0 ? total : null;
  }
  return useQuery({ queryKey: ['watchlist', 'products', 'without entry'], queryFn: read }).data;
}

/** Says how many products match nothing in the catalogue. `count` is null while there is no catalogue. */
export function NoEntryNotice({
  count,
  children,
}: {
  count: number | null;
  children?: ReactNode;
}): ReactNode {
  if (count === 0 && !children) return null;
  const subject = counted(count ?? 0, 'product matches', 'products match');
  return (
    <div role="note" className={classes.notice}>
      <p>
        {count === null ? NO_CATALOGUE : `${subject} no entry in the catalogue of exploited vulnerabilities.`}
      </p>
      {children}
    </div>
  );
}

/** The notice for the stored products, with the switch that lists only those. */
export function NoEntryFilter({
  isOn,
  onChange,
}: {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): ReactNode {
  const count = useCountWithoutEntry();
  if (count === undefined) return null;
  const hasSwitch = isOn || (count ?? 0) > 0;
  return (
    <NoEntryNotice count={count}>
      {hasSwitch && (
        <Button variant="default" size="compact-xs" onClick={() => onChange(!isOn)}>
          {isOn ? 'Show all products' : 'Show only these'}
        </Button>
      )}
    </NoEntryNotice>
  );
}
